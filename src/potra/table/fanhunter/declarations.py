"""What a fighter does with a round, sealed or at once, and the master's attack outside any round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from django.utils import timezone
from django.utils.translation import gettext as _

from potra.fanhunter import WeaponKind
from potra.limits import check_whole
from potra.table.core import notices
from potra.table.core.command import CommandResult, command
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.recorder import Recorder
from potra.table.core.text import clean_line, clean_prose
from potra.table.fanhunter import attacks, choices, declared_rounds, other_actions, rounds, weapons
from potra.table.fanhunter.announced_attacks import ANNOUNCED_ATTACK, throw_or_announce
from potra.table.fanhunter.fight_state import (
    NOTHING_OVERRULED,
    Action,
    Choice,
    Dodge,
    Fight,
    Overruled,
    fight_in,
    fight_or_refuse,
)
from potra.table.fanhunter.real_dice import is_being_thrown, must_be_allowed
from potra.table.models import Character, Entry, Scene
from potra.table.play import bookmarks, posts
from potra.table.reads.entries import view_entries


@dataclass(frozen=True)
class Aim:
    """How to attack. A group shares its attacks out among several `targets`, in turn.

    `weapon_kind` is for a weapon whose sheet does not say it, and is kept there. Only a master can overrule.
    """

    targets: tuple[str, ...] = ()
    weapon: str | None = None
    range: str = "within"
    weapon_kind: WeaponKind | None = None
    overruled: Overruled = NOTHING_OVERRULED


NO_AIM = Aim()


@command(Scene, system="fanhunter")
def declare(
    recorder: Recorder,
    scene: Scene,
    action: Action,
    aim: Aim = NO_AIM,
    *,
    character: str | None = None,
    group: str | None = None,
    luck: int | None = None,
    words: str = "",
    text: str = "",
    recipients: Sequence[str] | None = None,
    round: int | None = None,
    request: str | None = None,
    real_dice: bool = False,
) -> Entry:
    """Say what a character, or each of a group, does this round. `words` are for "other", and `text` is a post.

    In a declared round the choice is sealed, in place of any earlier one, and the round's entry is returned. Turn by
    turn it is carried out at once. `round`, or that entry's id as `request`, refuses a choice meant for another round.
    With `real_dice` its attack, dodge and damage each wait for their faces, when their moment comes.
    """
    fight = fight_or_refuse(scene)
    rounds.must_be_round(fight, round)
    if request is not None and request != (fight.request and fight.request.id):
        raise AlreadyResolved(_("That round is over. Nothing has changed."))
    actors = _actors(recorder, fight, character, group)
    targets = [choices.fighter(recorder.viewer, fight, each) for each in aim.targets] if action == "attack" else []
    if len(targets) > len(actors):
        raise bad_input(_("There are more targets than attackers: each attacks only one."))
    if check_whole(luck or 0, "luck", least=0) and action not in ("attack", "dodge"):
        raise bad_input(_("Potra goes only into an attack or a dodge. The master may ask you for a check."))
    recorder.address(scene, recipients, [*actors, *targets])
    _release(recorder, fight, actors, action)
    choice = _choice(recorder, actors, action, aim if action == "attack" else NO_AIM, recipients, real_dice)
    if action == "other":
        choice = replace(choice, words=clean_line(words), seat=recorder.viewer.seat.id)
    chosen = [
        (actor, choices.checked(recorder, actor, choice, target, luck))
        for actor, target in zip(actors, cycle(targets or [None]))
    ]
    if action == "other":  # a group does it together
        chosen[1:] = [(actor, Choice("nothing", hand=its.hand)) for actor, its in chosen[1:]]
    _post(recorder, scene, actors[0], text, recipients)
    _count_as_reply(recorder, scene)
    made = _seal_all(recorder, fight, fight.request, chosen) if fight.request else _act_now(recorder, fight, chosen)
    rounds.settle(recorder, fight)
    return made


@command(Scene, masters=True, system="fanhunter")
def attack_now(
    recorder: Recorder,
    scene: Scene,
    character: str,
    aim: Aim,
    *,
    luck: int | None = None,
    dodge: int | None = None,
    text: str = "",
    recipients: Sequence[str] | None = None,
    real_dice: bool = False,
) -> Entry:
    """Throw one attack for anyone, in a fight or not, using up nobody's turn. `dodge` is the potra of a dodge.

    For a player's character, either amount of potra must be one that `attempts.roll_terms` allows.
    With `real_dice` it is only announced, and waits for the faces of both sides.
    """
    if len(aim.targets) != 1:
        raise bad_input(_("Choose whom to attack."))
    attacker, target = recorder.viewer.cast([character, *aim.targets])
    recorder.address(scene, recipients, [attacker, target])
    fight = fight_in(scene)
    for each in (attacker, target):
        if fight and each.id in fight.fighters:
            choices.fighter(recorder.viewer, fight, each.id)
    choice = _choice(recorder, [attacker], "attack", aim, recipients, real_dice)
    choice = choices.checked(recorder, attacker, choice, target, luck)
    dodging = fight.state.dodges.get(target.id) if fight else None
    if dodge is not None and dodging is None:
        checked = choices.checked(recorder, target, Choice("dodge", overruled=aim.overruled), None, dodge)
        dodging = Dodge(checked.luck, real_dice=real_dice)
    _post(recorder, scene, attacker, text, recipients)
    entry = throw_or_announce(recorder, scene, fight, attacks.Blow(attacker, target, choice, dodging))
    if fight:
        fight.save()
    rounds.follow_pupas(recorder)
    return entry


def attacks_made(done: CommandResult[Entry]) -> list[EntryView] | None:
    """Return the attacks that a declaration set off, in acting order, or None while choices or dice are awaited."""
    made, viewer = done.value, done.viewer
    if made.kind == ANNOUNCED_ATTACK.name and not Entry.objects.filter(follows=made, number__lte=done.upto).exists():
        return None
    if made.kind != declared_rounds.DECLARED_ROUND.name:
        found = Entry.objects.filter(scene=made.scene_id, number__range=(made.number, done.upto))
    elif Entry.objects.filter(answers=made, number__lte=done.upto).exists():
        found = Entry.objects.filter(part_of=made)
    else:
        return None
    visible = viewer.among(list(found.filter(kind=attacks.ATTACK.name).values_list("id", flat=True)))
    return view_entries(sorted(visible, key=lambda each: each.number), viewer, upto=done.upto)


def _actors(recorder: Recorder, fight: Fight, character: str | None, group: str | None) -> list[Character]:
    """Return who the choice is for: the character or the group named, or else the caller's only fighter."""
    viewer = recorder.viewer
    if character and group:
        raise bad_input(_("Name a character or a group, not both."))
    if group:
        viewer.must_be_master()
        return choices.members(fight, group)
    if not character:
        own = [each.id for each in fight.fighters.values() if viewer.controls(each)]
        if not own and not viewer.is_master:
            raise Forbidden(_("This is not waiting for any character of yours."))
        if len(own) != 1:
            raise bad_input(_("Several characters have yet to choose: say which one this is for."))
        (character,) = own
    if character not in fight.fighters:
        viewer.cast([character])
    viewer.must_see_sheet(character)
    return [choices.fighter(viewer, fight, character)]


def _release(recorder: Recorder, fight: Fight, actors: list[Character], action: Action) -> None:
    """Refuse a choice that is not the caller's to make now, and free the potra of any that it replaces."""
    viewer, tracker = recorder.viewer, fight.tracker
    if fight.request:
        turns = fight.request.turns.filter(character__in=actors)
        if is_being_thrown(fight.request) and any(turn.sealed is not None for turn in turns):
            raise AlreadyResolved(_("The dice of this round are being thrown, so its choices can no longer change."))
        for turn in turns:
            earlier, character = declared_rounds.choice_in(turn), fight.fighters[turn.character_id or ""]
            if earlier and not earlier.hand and not viewer.controls(character):
                raise AlreadyResolved(
                    _("%(name)s has chosen already. Only their player can change it.") % vars(character)
                )
        turns.update(sealed=None, held_kind="", held=0)
    elif all(each.id != tracker.acting_id for each in actors):
        to_come = set(tracker.order[tracker.order.index(tracker.acting_id) :]).difference(fight.state.acted)
        if any(each.id not in to_come for each in actors):
            raise AlreadyResolved(_("%(name)s has already acted this round.") % vars(actors[0]))
        if action != "dodge" and not viewer.is_master:
            raise Forbidden(_("It is not your turn yet. Until it is, you can only give it up to dodge."))


def _choice(
    recorder: Recorder, actors: list[Character], action: Action, aim: Aim, recipients: Sequence[str] | None, real: bool
) -> Choice:
    if real:
        must_be_allowed(recorder.game)
    if aim.weapon_kind:
        for each in actors:
            weapons.settle_kind(recorder, each, aim.weapon or "", aim.weapon_kind)
    secret = None if recipients is None else tuple(recipients)
    return Choice(
        action, weapon=aim.weapon, range=aim.range, overruled=aim.overruled, recipients=secret, real_dice=real
    )


def _post(recorder: Recorder, scene: Scene, actor: Character, text: str, recipients: Sequence[str] | None) -> None:
    if clean_prose(text):
        speaker = actor if recorder.viewer.controls(actor) else None
        posts.append_post(recorder, scene, text, speaker=speaker, audience=recorder.address(scene, recipients, [actor]))


def _count_as_reply(recorder: Recorder, scene: Scene) -> None:
    """Note that whoever chooses has answered the scene so far, and knows of their wounds in it."""
    bookmark = bookmarks.bookmark_of(recorder.viewer, scene)
    bookmark.passed, bookmark.passed_at = bookmarks.number_of(recorder.viewer, scene, None), timezone.now()
    bookmark.save()
    notices.drop_in(recorder.viewer, scene)


def _seal_all(recorder: Recorder, fight: Fight, request: Entry, chosen: list[tuple[Character, Choice]]) -> Entry:
    turns = {turn.character_id: turn for turn in request.turns.all()}
    for actor, choice in chosen:
        declared_rounds.seal(recorder, turns.get(actor.id) or recorder.ask(request, [actor])[0], choice)
    declared_rounds.note_attendance(recorder, fight, request)
    return request


def _act_now(recorder: Recorder, fight: Fight, chosen: list[tuple[Character, Choice]]) -> Entry:
    """Carry out the choices of a fight that goes turn by turn, and return the first entry made."""
    (first, choice), actors = chosen[0], [actor for actor, _its in chosen]
    made: list[Entry | None] = []
    for actor, its in chosen:
        choices.remember(fight, actor, its)
        if its.action == "dodge":
            fight.state.dodges.setdefault(actor.id, Dodge(its.luck, real_dice=its.real_dice))
        elif its.action == "attack" and not fight.is_out(actor.id):
            made.append(choices.attack(recorder, fight, actor, its))
    if choice.action == "other":
        made.append(other_actions.put_to_master(recorder, fight.scene, first, choice))
    what: choices.What = "dodges" if choice.action == "dodge" else "lapses"
    entry = next(filter(None, made), None) or choices.note(recorder, fight.scene, what, actors, choice.recipients)
    fight.state.acted += [each.id for each in actors]
    if fight.fighters[fight.tracker.acting_id] in actors:
        rounds.pass_turn(recorder, fight)
    return entry
