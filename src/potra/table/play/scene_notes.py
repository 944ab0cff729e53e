"""The masters' private notes on a scene."""

from collections.abc import Mapping
from typing import Any

from potra.table.core import authorship
from potra.table.core.command import command
from potra.table.core.conflicts import merge, must_be_current, version_of
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_prose
from potra.table.models import Scene


@command(Scene, masters=True)
def write_notes(
    recorder: Recorder,
    scene: Scene,
    master_notes: str,
    *,
    opened: Mapping[str, Any] | None = None,
    version: int | None = None,
) -> Scene:
    """Replace the notes. `opened` has them as a form began, and `version` is their `version_of` as last read."""
    must_be_current(version, version_of(scene.master_notes))
    current = {"master_notes": scene.master_notes}
    text = merge(opened or current, {"master_notes": clean_prose(master_notes)}, current)["master_notes"]
    authorship.record(recorder.viewer.seat, scene, master_notes=text)
    scene.master_notes = text
    scene.save(update_fields=["master_notes"])
    recorder.notify(scene, frozenset())
    return scene
