"""Deadlines, in games of either system."""

from typing import Any

from ninja import Router
from pydantic import Field

from potra.api.common.calls import Body, Call, Written, caller, view_as_written
from potra.table import expiry

router = Router(tags=["scenes"])


class Timed(Body):
    deadline_in: int | None = Field(None, description="Seconds after which it goes ahead without the missing answers.")


class DeadlineIn(Body):
    deadline_in: int | None = Field(description="Seconds from now. Null takes the deadline away.")


@router.post("/entries/{id}/deadline", response=Written)
def set_deadline(request: Call, id: str, body: DeadlineIn) -> Any:
    """The master sets or moves a pending request's deadline. The entry's `deadline` says when it falls."""
    return view_as_written(expiry.set_deadline(caller(request), id, body.deadline_in))
