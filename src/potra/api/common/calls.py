"""What every route shares: who is calling, strict bodies and the common shapes of an answer."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict, Field

from potra.api.common.parsing import json_object
from potra.table.accounts import logins
from potra.table.core.command import Caller, CommandResult
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Subject, Viewer, find_visible
from potra.table.models import Entry, Token
from potra.table.reads.entries import view_entry


class Call(HttpRequest):
    """A request whose bearer token has been checked."""

    auth: Token


class Bearer(HttpBearer):
    """Authenticates a request by its API token."""

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        return logins.token_from(token.strip(), Token.Purpose.API)


class ObjectsOnly(Parser):
    """Parses a body, which must be a JSON object of a bounded size."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return json_object(request)


def key_of(request: HttpRequest) -> str | None:
    """Return the request's idempotency key, if it has one."""
    return request.headers.get("Idempotency-Key")


def origin(request: HttpRequest) -> str:
    """Return the scheme and host that the request came by."""
    return request.build_absolute_uri("/").rstrip("/")


def caller(request: Call) -> Caller:
    """Return who is calling, with their idempotency key, for a command."""
    return Caller(request.auth.account, key_of(request))


def find(request: Call, model: type[Subject], subject_id: str) -> tuple[Viewer, Subject]:
    """Return the caller's viewer and the row with that id, or raise NotFound if it is missing or hidden."""
    return find_visible(request.auth.account, model, subject_id)


def view_as_written(done: CommandResult[Entry]) -> EntryView:
    """Return the view of a command's entry as it was when written, so that a repeated call gets the same answer."""
    return view_entry(done.value, done.viewer, upto=done.upto)


class Body(BaseModel):
    """A misspelt key or a number in quotes is an error, never a default."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Nothing(Body):
    pass


NOTHING = Nothing()


class Addressed(Body):
    recipients: list[str] | None = Field(
        None, description="Ids of the characters who may see it, besides the masters. Absent means the whole scene."
    )


class Named(BaseModel):
    id: str
    name: str


class Written(BaseModel):
    id: str
    kind: str
    status: str = Field(description="`pending`, `resolved`, `cancelled`, `declined` or `annulled`.")


class Awaited(BaseModel):
    character: Named | None = Field(description="Null is the masters.")
    yours: bool
    throwing: bool = Field(description="Its choice is made, and it waits for the faces of real dice.")


class Author(Named):
    role: str


class EntryOut(Written):
    """Each kind adds keys of its own. Ignore kinds that you do not know. What is hidden from you is null."""

    model_config = ConfigDict(extra="allow")

    scene: str | None
    at: datetime
    author: Author | None
    character: Named | None
    text: str
    notes: str
    edited: datetime | None
    recipients: list[Named] | None
    request: str | None = Field(description="The entry that this one answers or annuls.")
    resolved_by: str | None = Field(description="The roll or verdict that answered this request.")
    annulled_because: str | None
    awaiting: list[Awaited]
    deadline: datetime | None
    portrait: str | None = Field(description="The id of a picture.")
    pictures: list[dict[str, Any]]
    edited_by_master: bool
    editable: bool
    widenable: bool
    annullable: bool
