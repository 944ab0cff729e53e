"""The one way to write: lock, authorise, look up the idempotency key, do it, commit, notify."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from django.apps import apps
from django.db.models import Model
from django.utils.translation import gettext as _

from potra.table.core import tokens
from potra.table.core.errors import KeyReused, NotFound
from potra.table.core.events import announce
from potra.table.core.locking import locked
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer, game_of, viewer_at, viewer_of
from potra.table.models import Account, Entry, Receipt, Seat

P = ParamSpec("P")
R = TypeVar("R", bound=Model)
S = TypeVar("S", bound=Model)
S_co = TypeVar("S_co", covariant=True)


@dataclass(frozen=True)
class Caller:
    """Who is writing. A write repeated under the same `key` takes effect once."""

    account: Account
    key: str | None = None


@dataclass(frozen=True)
class CommandResult(Generic[R]):
    """A write's result. `upto` is the last entry's number just then, so that a retry can give the same response."""

    viewer: Viewer
    value: R
    upto: int


class Idempotency:
    """Remembers what one caller's key did on one route. With no key it remembers nothing."""

    def __init__(self, key: str | None, route: tuple[str, ...], body: object) -> None:
        """`route` starts with the caller's id."""
        self._sender = _sender(route[0], key) if key else ""
        self._key = tokens.fingerprint("receipt", json.dumps([*route, key])) if key else None
        self._body = tokens.fingerprint("body", json.dumps(body, sort_keys=True, default=repr)) if key else ""

    def earlier_result(self) -> tuple[Any, int] | None:
        """Return what the first call made and its `upto` if this is a repeat, or else None."""
        receipt = Receipt.objects.filter(key=self._key).first() if self._key else None
        if receipt is None:
            return None
        if receipt.body != self._body:
            raise KeyReused(_("That was already sent once, with other values. Look at what it did before resending."))
        made = apps.get_model("table", receipt.model).objects.filter(pk=receipt.result).first()
        if made is None:
            raise NotFound
        if receipt.version:
            made.content.version = receipt.version
        return made, receipt.upto

    def save_receipt(self, recorder: Recorder, made: Model) -> None:
        """Store the receipt for what this call made."""
        if self._key:
            what = {"model": type(made).__name__, "result": made.pk, "upto": recorder.last_number}
            what["version"] = made.content.version if isinstance(made, Entry) else None
            Receipt.objects.create(
                key=self._key, sender=self._sender, game_id=recorder.game.id, body=self._body, **what
            )


def has_arrived(caller: Caller) -> bool:
    """Return whether a write has been made under the caller's key, on any route."""
    return bool(caller.key) and Receipt.objects.filter(sender=_sender(caller.account.id, caller.key)).exists()


def _sender(caller_id: str, key: str | None) -> str:
    return tokens.fingerprint("sender", json.dumps([caller_id, key]))


@contextmanager
def system_write(game_id: str) -> Iterator[Recorder]:
    """Lock a game and yield a recorder, for a write that nobody asked for just now, such as a deadline's."""
    with locked(game_id):
        masters = Seat.objects.filter(game=game_id, role=Seat.Role.MASTER).select_related("game")
        recorder = Recorder(viewer_at(masters.earliest("created")), automatic=True)
        yield recorder
        change = recorder.change()
    if change:
        announce(change)


class _Decorator(Protocol[S_co]):
    def __call__(
        self, write: Callable[Concatenate[Recorder, S_co, P], R], /
    ) -> Callable[Concatenate[Caller, str, P], CommandResult[R]]: ...


def command(model: type[S], *, masters: bool = False, system: str | None = None) -> _Decorator[S]:
    """Turn `write(recorder, subject, ...)` into `write(caller, subject_id, ...)`.

    The subject is loaded as the caller may see it, under the game's lock. If `write` raises, nothing has changed.
    Its other arguments must have a stable repr, since a repeat is compared with the first call by them.
    """

    def decorate(
        write: Callable[Concatenate[Recorder, S, P], R], /
    ) -> Callable[Concatenate[Caller, str, P], CommandResult[R]]:
        @wraps(write)
        def run(caller: Caller, subject_id: str, /, *args: P.args, **kwargs: P.kwargs) -> CommandResult[R]:
            game_id = game_of(model, subject_id)
            idempotency = Idempotency(caller.key, (caller.account.id, write.__name__, subject_id), (args, kwargs))
            with locked(game_id):
                viewer = viewer_of(caller.account, game_id)
                subject = viewer.get(model, subject_id)
                if masters:
                    viewer.must_be_master()
                if system:
                    viewer.must_use_system(system)
                if repeat := idempotency.earlier_result():
                    return CommandResult(viewer, *repeat)
                recorder = Recorder(viewer)
                made = write(recorder, subject, *args, **kwargs)
                idempotency.save_receipt(recorder, made)
                done, change = CommandResult(viewer, made, recorder.last_number), recorder.change()
            if change:
                announce(change)
            return done

        return run

    return decorate
