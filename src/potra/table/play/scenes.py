"""Making scenes, and changing their settings and their order."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from potra.names import alphabetical
from potra.table.core.command import command
from potra.table.core.conflicts import merge
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_name
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Game, Scene, Turn


@command(Game, masters=True)
def create_scene(recorder: Recorder, game: Game, title: str, cast: Sequence[str] | None = None) -> Scene:
    """Add a scene after the others. With a `cast`, it exists only for those characters and the masters."""
    last = game.scenes.aggregate(last=Max("position"))["last"] or 0
    scene = Scene.objects.create(game=game, title=clean_name(title), position=last + 1, limited=cast is not None)
    scene.cast.set(recorder.viewer.cast(cast or ()))
    recorder.notify(scene)
    return scene


@command(Scene, masters=True)
def change_scene(
    recorder: Recorder,
    scene: Scene,
    *,
    title: str | None = None,
    closed: bool | None = None,
    limited: bool | None = None,
    cast: Sequence[str] | None = None,
    opened: Mapping[str, Any] | None = None,
) -> Scene:
    """Change a scene's settings. What is None stays as it is, but a `cast` makes the scene limited.

    Whoever joins a scene can read its past. A form sends all of `settings_of`, with those that it `opened` with: only
    what differs from them is changed.
    """
    if opened is not None:
        mine = {"title": clean_name(title or ""), "closed": closed, "cast": None if cast is None else sorted(cast)}
        kept = _merged_settings(opened, mine, settings_of(scene))
        title, closed, cast, limited = kept["title"], kept["closed"], kept["cast"], kept["cast"] is not None
    recorder.notify(scene)  # those who are about to lose it
    if title is not None:
        scene.title = clean_name(title)
    if closed is not None:
        scene.closed = closed
    if cast is not None:
        scene.cast.set(recorder.viewer.cast(cast))
    scene.limited = (scene.limited or cast is not None) if limited is None else limited
    if not scene.limited:
        scene.cast.clear()
    scene.save()
    _must_keep_awaited_in_cast(scene)
    recorder.notify(scene)
    return scene


def settings_of(scene: Scene) -> dict[str, Any]:
    """Return what a scene's settings form edits. No cast is everyone."""
    cast = sorted(scene.cast.values_list("id", flat=True)) if scene.limited else None
    return {"title": scene.title, "closed": scene.closed, "cast": cast}


def _merged_settings(opened: Mapping[str, Any], mine: dict[str, Any], current: dict[str, Any]) -> dict[str, Any]:
    """Merge a form's settings with the scene's current ones.

    Two masters may each add or take out characters. Only opening the scene, or limiting it, clashes with that.
    """
    before, wanted, now = (each.get("cast") for each in (opened, mine, current))
    if isinstance(before, list) and wanted is not None and now is not None:
        cast = [each for each in sorted({*wanted, *now}) if each not in before or (each in wanted and each in now)]
        mine, current = mine | {"cast": cast}, current | {"cast": cast}
    return merge(opened, mine, current)


@command(Scene, masters=True)
def move_scene(recorder: Recorder, scene: Scene, before: str | None) -> Scene:
    """Put the scene just before another, or with None at the end."""
    if before != scene.id:
        order = [each for each in recorder.viewer.scenes() if each != scene]
        order.insert(order.index(recorder.viewer.get(Scene, before)) if before else len(order), scene)
        for position, each in enumerate(order):
            each.position = position
        Scene.objects.bulk_update(order, ["position"])
        recorder.notify(scene)
    return scene


def cast_of(viewer: Viewer, scene: Scene) -> list[Character] | None:
    """Return the characters that the scene is limited to, or None if it is for everyone."""
    if not scene.limited:
        return None
    return sorted(viewer.characters().filter(scenes=scene), key=lambda each: alphabetical(each.name))


def _must_keep_awaited_in_cast(scene: Scene) -> None:
    """Refuse a cast without someone whom a request awaits, since it would wait for ever."""
    if scene.limited:
        waiting = Turn.objects.filter(game=scene.game_id, request__scene=scene)
        for character in Character.objects.filter(turns__in=waiting, npc=False).exclude(scenes=scene):
            raise bad_input(
                _("%(name)s has something pending in this scene. Settle it or cancel it before taking them out.")
                % {"name": character.name}
            )
