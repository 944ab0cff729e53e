"""Saying which kind a weapon is, when its sheet does not."""

from dataclasses import replace

from django.utils.translation import gettext as _

from potra.fanhunter import Weapon, WeaponKind
from potra.table.core.command import command
from potra.table.core.errors import bad_input
from potra.table.core.recorder import Recorder
from potra.table.models import Character
from potra.table.play.sheets import update_sheet
from potra.table.systems.registry import FANHUNTER


@command(Character, system=FANHUNTER.key)
def set_weapon_kind(recorder: Recorder, character: Character, weapon: str, kind: WeaponKind) -> Character:
    """Give a weapon the kind that it lacks, as its player or a master."""
    settle_kind(recorder, character, weapon, kind)
    return character


def settle_kind(recorder: Recorder, character: Character, name: str, kind: WeaponKind) -> Weapon:
    """Store the kind of a weapon that has none, and return the weapon.

    A player needs no approval for this one answer, which is logged. Changing it later is an edit like any other.
    """
    recorder.viewer.must_see_sheet(character.id)
    sheet = FANHUNTER.sheet_of(character)
    asked = sheet.weapon(name)
    settled = replace(asked, kind=kind)
    if asked.kind is None:
        weapons = tuple(settled if each is asked else each for each in sheet.weapons)
        update_sheet(recorder, character, replace(sheet, weapons=weapons))
    elif asked != settled:
        raise bad_input(_("“%(name)s” already has another kind. Edit the sheet to change it.") % {"name": asked.name})
    return settled
