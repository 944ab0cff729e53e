"""The master's hand on the tracker: wounding, healing, putting out, and overruling an attack's damage (F31)."""

from typing import TypedDict

from django.utils.translation import gettext as _

from potra.limits import check_whole
from potra.table.core import notices
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryContext, EntryKind, only_if
from potra.table.core.errors import AlreadyResolved, bad_input
from potra.table.core.recorder import Audience, Recorder, audience_of
from potra.table.core.replay import Replay
from potra.table.core.text import clean_line
from potra.table.core.turns import must_be
from potra.table.fanhunter import choices, rounds
from potra.table.fanhunter.attacks import ATTACK
from potra.table.fanhunter.fight_state import Ruling, fight_or_refuse
from potra.table.fanhunter.pupas import move_pupas, pupas_kind, pupas_of
from potra.table.models import Character, Entry, Scene


class WoundFacts(TypedDict):
    """Pupas that the master takes, or with a positive `change` gives back. `counter` is their kind in the ledger.

    One that overrules an attack follows it, and `overruled_to` is the damage that the attack then comes to.
    """

    change: int
    counter: str
    pupas_left: int
    full_pupas: int | None
    overruled_to: int | None


class WoundView(TypedDict):
    """What a viewer sees of a wound. The numbers are for those who may see the sheet."""

    heals: bool
    overrules: bool
    wounds_you: bool
    change: int | None
    pupas_left: int | None
    full_pupas: int | None
    overruled_to: int | None


@command(Scene, masters=True, system="fanhunter")
def wound(recorder: Recorder, scene: Scene, character: str, change: int, *, reason: str = "") -> Entry:
    """Take pupas from a character, or with a positive `change` heal them, though never past their total."""
    (who,) = recorder.viewer.cast([character])
    recorder.address(scene, None, [who])
    if not check_whole(change, "amount"):
        raise bad_input(_("Say how many pupas: a negative number wounds, and a positive one heals."))
    pupas = pupas_of([who])[who.id]
    if change > 0:
        if not pupas.hurt:
            raise bad_input(_("%(name)s is unhurt, so there is nothing to heal.") % {"name": who.name})
        change = min(change, (pupas.full or 0) - pupas.left)
    return _record(recorder, scene, who, change, reason)


@command(Entry, masters=True)
def overrule(recorder: Recorder, attack: Entry, damage: int, *, reason: str = "") -> Entry:
    """State the damage that an attack does after all, hit or miss. Its dice and its potra stay as they are."""
    must_be(attack, ATTACK.name)
    if Entry.objects.filter(annuls=attack).exists():
        raise AlreadyResolved(_("That has already been annulled, cancelled or declined."))
    last, done = attack, ATTACK.facts(attack)["damage"]
    while later := Entry.objects.filter(follows=last).first():
        last = later
        if not Entry.objects.filter(annuls=later).exists():
            done -= WOUND.facts(later)["change"]
    if check_whole(damage, "amount", least=0) == done:
        raise bad_input(_("That is the damage that it does already."))
    assert attack.scene is not None
    (target,) = recorder.viewer.cast(ATTACK.facts(attack)["cast"])
    recorder.address(attack.scene, None, [])
    return _record(recorder, attack.scene, target, done - damage, reason, audience_of(attack), last, damage)


@command(Scene, masters=True, system="fanhunter")
def put_out(recorder: Recorder, scene: Scene, character: str, out: bool = True) -> Entry:
    """Put a fighter out, whatever their pupas, or have them go on: until their next wound, if they have none left."""
    fight, (who,) = fight_or_refuse(scene), recorder.viewer.cast([character])
    if who.id not in fight.fighters:
        raise bad_input(_("%(name)s is not in this fight.") % {"name": who.name})
    if fight.is_out(who.id) == out and not fight.needs_ruling(who.id):
        raise AlreadyResolved(_("That is so already. Nothing has changed."))
    recorder.address(scene, None, [])
    fight.state.rulings[who.id] = Ruling(out, fight.pupas[who.id].left)
    fight.drop_lapsed_rulings()
    entry = choices.note(recorder, scene, "out" if out else "goes_on", [who])
    rounds.settle(recorder, fight)
    return entry


def _record(
    recorder: Recorder,
    scene: Scene,
    who: Character,
    change: int,
    reason: str,
    audience: Audience = None,
    follows: Entry | None = None,
    overruled_to: int | None = None,
) -> Entry:
    pupas = pupas_of([who])[who.id]
    facts: WoundFacts = {
        "change": change,
        "counter": pupas_kind(who),
        "pupas_left": pupas.left + change,
        "full_pupas": pupas.full,
        "overruled_to": overruled_to,
    }
    entry = recorder.append(
        WOUND, facts, scene=scene, character=who, audience=audience, text=clean_line(reason), follows=follows
    )
    move_pupas(recorder, entry, who, facts["counter"], change)
    notices.tell(who, entry)
    rounds.follow_pupas(recorder)
    return entry


def _view_wound(context: EntryContext[WoundFacts]) -> WoundView:
    facts, own = context.facts, context.sees_sheet
    return {
        "heals": facts["change"] > 0,
        "overrules": facts["overruled_to"] is not None,
        "wounds_you": context.entry.character_id in context.viewer.plays and facts["change"] < 0,
        "change": only_if(own, facts["change"]),
        "pupas_left": only_if(own, facts["pupas_left"]),
        "full_pupas": only_if(own, facts["full_pupas"]),
        "overruled_to": only_if(own, facts["overruled_to"]),
    }


def _replay_wound(replay: Replay[WoundFacts]) -> None:
    replay.spends(replay.character, replay.facts["counter"], -replay.facts["change"], replay.facts["pupas_left"])


WOUND = EntryKind("wound", WoundFacts, _view_wound, annullable=True, replay=_replay_wound)
