"""How a game throws its dice. Every change is announced in the record."""

from collections.abc import Mapping
from typing import Any, TypedDict

from potra.table.core.command import CommandResult, command
from potra.table.core.conflicts import merge
from potra.table.core.entry_kind import EntryContext, EntryKind, keys_only_if
from potra.table.core.recorder import Recorder
from potra.table.models import Game


class Settings(TypedDict):
    """A game's settings."""

    real_dice: bool
    exploding_damage: bool


class SettingsFacts(Settings):
    """The settings after a change, and the names of those that changed."""

    changed: list[str]


@command(Game, masters=True, system="fanhunter")
def change_settings(
    recorder: Recorder,
    game: Game,
    *,
    real_dice: bool | None = None,
    exploding_damage: bool | None = None,
    opened: Mapping[str, Any] | None = None,
) -> Game:
    """Change the settings that are not None, and say so in each open scene. `opened` has them as a form began."""
    current: dict[str, Any] = dict(settings_of(game))
    given = {"real_dice": real_dice, "exploding_damage": exploding_damage}
    wanted = merge(opened or current, current | {name: on for name, on in given.items() if on is not None}, current)
    if changed := [name for name in current if wanted[name] != current[name]]:
        game.real_dice, game.exploding_damage = wanted["real_dice"], wanted["exploding_damage"]
        game.save(update_fields=changed)
        facts: SettingsFacts = {**settings_of(game), "changed": changed}
        # A scene with nobody in it is still being prepared.
        for scene in game.scenes.filter(closed=False).exclude(limited=True, cast=None) or [None]:
            recorder.append(SETTINGS, facts, scene=scene)
        recorder.notify()
    return game


def settings_of(game: Game) -> Settings:
    """Return the game's settings as they are."""
    return {"real_dice": game.real_dice, "exploding_damage": game.exploding_damage}


def settings_after(done: CommandResult[Game]) -> Settings:
    """Return the settings as a command left them, so that a repeated call gets the same answer."""
    last = done.value.entries.filter(kind=SETTINGS.name, number__lte=done.upto).order_by("number").last()
    facts = SETTINGS.facts(last) if last else settings_of(Game())
    return {"real_dice": facts["real_dice"], "exploding_damage": facts["exploding_damage"]}


def _view_settings(context: EntryContext[SettingsFacts]) -> dict[str, object]:
    return keys_only_if(SettingsFacts, context.facts)


SETTINGS = EntryKind("settings", SettingsFacts, _view_settings)
