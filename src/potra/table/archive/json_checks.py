"""Checking the parts of an archive's JSON that pages read and that `verify` does not look at."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from potra.limits import MAX_DICE, MAX_NUMBER
from potra.table.models import Content, Entry, Turn
from potra.table.models.story import StoryRelease


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class _Trait(_Strict):
    name: str
    level: int


class _Modifier(_Strict):
    name: str
    value: int


class _Weapon(_Strict):
    name: str
    modifier: int
    multiplier: int


class _WeaponWithDice(_Strict):
    name: str
    damage: str
    kind: Literal["ranged", "short", "long", "huge"] | None


class _Amendment(_Strict):
    part: str
    name: str | None
    namesakes: int
    before: _Trait | _Modifier | _Weapon | _WeaponWithDice | int | None
    after: _Trait | _Modifier | _Weapon | _WeaponWithDice | int | None


class _Facts(_Strict):
    """The keys of `Entry.facts` to check. Each means the same in every kind that has it."""

    cast: list[Annotated[str, Field(min_length=1)]] = []
    changes: list[_Amendment] = []
    modifier: int = 0


class _ThrowDue(_Strict):
    key: Annotated[str, Field(pattern=r"^[a-z]+-[0-9]{1,6}$")]
    purpose: str
    dice: Annotated[int, Field(ge=1, le=MAX_DICE)]
    sides: Annotated[int, Field(ge=1, le=MAX_NUMBER)]
    exploding: bool
    target: str | None


_MORE = TypeAdapter(dict[str, str | bool], config=ConfigDict(strict=True))
_NAMES = TypeAdapter(list[list[str]], config=ConfigDict(strict=True))


def must_fit(row: Any) -> None:
    """Raise a ValueError if the row has JSON of the wrong shape."""
    if isinstance(row, Entry):
        _Facts.model_validate(row.facts)
    elif isinstance(row, Content):
        _MORE.validate_python(row.more)
    elif isinstance(row, Turn):
        due = None if row.throw_due is None else _ThrowDue.model_validate(row.throw_due)
        if row.thrown != [] or (due and due.exploding and due.sides != 6):
            raise ValueError("turn")
    elif isinstance(row, StoryRelease):
        _NAMES.validate_python([row.shut_headers, row.shut_characters, row.shut_secrets])
