"""A fight's declarations, and the master's hand on the fight."""

from collections.abc import Sequence
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from potra.fanhunter import WeaponKind
from potra.outputs.styled_text import Span
from potra.table.core.entry_kind import EntryView, Named
from potra.table.core.errors import AlreadyResolved, Forbidden, bad_input
from potra.table.core.viewer import Viewer, find_visible
from potra.table.fanhunter import choices as fighters_choices
from potra.table.fanhunter import declarations, declared_rounds, fight_views, other_actions, rounds, weapons, wounds
from potra.table.fanhunter.declarations import Aim
from potra.table.fanhunter.fight_state import Action, Choice
from potra.table.fanhunter.fight_views import Fighter, FightView
from potra.table.models import Character, Entry, Scene
from potra.table.news.digest import News
from potra.table.reads import timeline
from potra.table.systems.registry import FANHUNTER
from potra.telegram.buttons import Button, button
from potra.telegram.conversation import Conversation, Draft
from potra.telegram.fanhunter import choices
from potra.telegram.registry import Controls, action, command, controls_for, reply_to
from potra.wording.fanhunter import kind_name, pupas_label, range_name, weapon_label

# A button has no room for whole ids, and this much of one tells a fight's fighters apart.
SHORT = 6
SPREAD = "spread"
Line = Sequence[Fighter]
"""A fighter, or those of a group who are not out, who all choose at once."""


def _who(line: Line) -> Named:
    return (line[0]["group"] if len(line) > 1 else None) or line[0]["character"]


def _own_lines(viewer: Viewer, fight: FightView) -> list[list[Fighter]]:
    """Return the lines that the viewer may choose for just now. Turn by turn, that is whoever acts."""
    able = [each for each in fight["order"] if each["condition"] != "out" and (fight["declared"] or each["acting"])]
    found = Character.objects.in_bulk([each["character"]["id"] for each in able])
    return fight_views.lines(each for each in able if viewer.controls(found[each["character"]["id"]]))


def _targets(fight: FightView, line: Line) -> list[Fighter]:
    """Return whom a line can attack, the other side first."""
    others = [each for each in fight["order"] if each not in line and each["condition"] != "out"]
    return sorted(others, key=lambda each: each["npc"] == line[0]["npc"])


def _stamp(fight: FightView) -> str:
    """Return what tells this round from any other, so that a late button does nothing."""
    return (fight["request"] or str(fight["round"]))[:SHORT]


def _moves(scene_id: str, fight: FightView, line: Line) -> tuple[list[Button], list[Button]]:
    """Return the buttons that attack each enemy, and the rest."""

    def move_button(label: str, what: str, target: str = "") -> Button:
        return button(label, "move", scene_id, _stamp(fight), _who(line)["id"][:SHORT], what, target[:SHORT])

    enemies = [each["character"] for each in _targets(fight, line) if each["npc"] != line[0]["npc"]]
    rest = [move_button(f"🛡 {_('Dodge')}", "dodge"), move_button(_("Something else"), "other")]
    rest.append(move_button(f"⚔ {pgettext('verb', 'Attack')}…", "attack"))
    if _last_attack(fight, line):
        rest.insert(0, move_button(f"↻ {_('The same again')}", "again"))
    return [move_button(f"⚔ {each['name']}", "attack", each["id"]) for each in enemies], rest


def _last_attack(fight: FightView, line: Line) -> declared_rounds.ChoiceView | None:
    """Return the line's last choice, if it was an attack on someone who is still in the fight."""
    last, targets = line[0]["last_choice"], [each["character"]["id"] for each in _targets(fight, line)]
    return last if last and last["action"] == "attack" and last["target"] in targets else None


def _condition(line: Line) -> str:
    name = _who(line)["name"]
    if len(line) > 1 or line[0]["pupas"] is None:
        return f"{name} × {len(line)}" if len(line) > 1 else name
    return f"{name} ({pupas_label(line[0]['pupas'], line[0]['full_pupas'])})"


@controls_for(declared_rounds.DECLARED_ROUND)
def _round_controls(viewer: Viewer, request: EntryView) -> Controls:
    """Offer the moves of the viewer's next fighter to choose. Once all have, offer to change a choice."""
    scene_id = request["scene"] or ""
    fight = fight_views.view_fight(viewer, viewer.get(Scene, scene_id)) if request["awaiting"] else None
    if fight is None or fight["request"] != request["id"]:
        return Controls()
    resolve = [button(_("Resolve it now"), "resolve", scene_id, _stamp(fight))] if viewer.is_master else []
    lines = _own_lines(viewer, fight)
    for line in lines:
        if not all(each["sealed"] for each in line):
            attacks, rest = _moves(scene_id, fight, line)
            said = f"{_condition(line)}: {_('What do you do?')} {_('Nobody sees it until all have chosen.')}"
            return Controls([Span(said)], attacks, [*rest, *resolve])
    label = _("Change: %(name)s")
    changes = [
        button(label % _who(each), "move", scene_id, _stamp(fight), _who(each)["id"][:SHORT], "change", "")
        for each in lines
    ]
    return Controls([Span(said)] if (said := _sealed(request, fight, lines)) else [], changes, resolve)


def _sealed(request: EntryView, fight: FightView, lines: Sequence[Line]) -> str:
    """Return what those lines have chosen, as far as the viewer may see it."""
    declared = declared_rounds.DECLARED_ROUND.details(request)["declarations"]
    chosen = {each["character"]["id"]: each["choice"] for each in declared}
    names, said = {each["character"]["id"]: each["character"]["name"] for each in fight["order"]}, []
    for line in lines:
        if not (made := [choice for each in line if (choice := chosen.get(each["character"]["id"]))]):
            continue
        first = made[0]
        what = {"dodge": _("Dodge"), "nothing": _("Sit this round out")}.get(first["action"], first["words"])
        if first["action"] == "attack":
            targets = dict.fromkeys(names[each["target"]] for each in made if each["target"] in names)
            what = f"{first['weapon']} → {', '.join(targets)}"
        luck = " · " + _("%(luck)s potra") % first if first["luck"] else ""
        said.append(f"✓ {_who(line)['name']}: {what or _('Something else')}{luck}")
    return "\n".join(said)


def turn_buttons(news: News) -> list[Button]:
    """Return the moves of whoever acts, when a fight goes turn by turn."""
    fight = news.scene and fight_views.view_fight(news.viewer, news.scene)
    if not (news.scene and fight) or fight["declared"]:
        return []
    for line in _own_lines(news.viewer, fight):
        attacks, rest = _moves(news.scene.id, fight, line)
        end = button(_("End the turn"), "move", news.scene.id, _stamp(fight), _who(line)["id"][:SHORT], "end", "")
        return [*attacks[:12], *rest, end]
    return []


@action
def move(talk: Conversation, scene: str, stamp: str, who: str, what: str, target: str) -> None:
    """Begin a fighter's choice for a round. Whatever else it needs is asked."""
    answers: dict[str, object] = {"scene": scene, "stamp": stamp, "who": who, "changing": what == "change"}
    answers |= {"move": what} if what != "change" else {}
    talk.run(Draft(command="declare", answers=answers | ({"target": target} if target else {})))


@command("other", "otra", gettext_lazy("In a fight, do something else: /other I cut the rope"))
def other(talk: Conversation) -> None:
    """Declare something that is neither an attack nor a dodge."""
    talk.draft.answers |= {"move": "other", "changing": True}
    declare(talk)


@command("declare", "declarar")
def declare(talk: Conversation) -> None:
    """Choose what one of the person's fighters, or groups, does this round."""
    (viewer, scene), answers = talk.scene(), talk.draft.answers
    fight = _fight_as_it_was(talk, viewer, scene)
    lines = {_who(each)["id"][:SHORT]: each for each in _own_lines(viewer, fight)}
    if not lines:
        raise Forbidden(_("This is not waiting for any character of yours."))
    line = lines.get(talk.choose("who", _("Who acts?"), [(_who(each)["name"], key) for key, each in lines.items()]))
    if line is None:
        raise AlreadyResolved(_("That turn is already over."))
    if all(each["sealed"] for each in line) and not answers.get("changing"):
        raise AlreadyResolved(_("That choice is sealed already. Nothing has changed."))
    moves = [(pgettext("verb", "Attack"), "attack"), (_("Dodge"), "dodge"), (_("Something else"), "other")]
    what, actor = talk.choose("move", _("What do you do?"), moves), viewer.get(Character, line[0]["character"]["id"])
    aim, luck, recipients = Aim(), 0, None
    if what == "end":
        rounds.next_turn(talk.caller, scene.id, character=actor.id, round=fight["round"])
        return
    if what == "other" and not talk.draft.typed:
        raise bad_input(_("Write what you do after the command: /other I cut the rope."))
    if what == "again" and (last := _last_attack(fight, line)):
        answers |= {"target": (last["target"] or "")[:SHORT], "weapon": last["weapon"], "range": last["range"]}
        recipients = last["recipients"]
    if what in ("attack", "again"):
        what, (aim, luck) = "attack", _attack(talk, viewer, fight, line, actor)
    elif what == "dodge":
        terms = fighters_choices.luck_terms(viewer, actor, FANHUNTER.sheet_of(actor).defence, _held(actor, fight))
        luck = talk.choose(
            "luck", f"{_('Dodge')}: {choices.how_much(terms)}", choices.potra(terms), always=not terms.dice
        )
    named = {"group" if len(line) > 1 else "character": _who(line)["id"]}
    declarations.declare(
        talk.caller,
        scene.id,
        cast(Action, what),
        aim,
        character=named.get("character"),
        group=named.get("group"),
        luck=luck,
        words=talk.draft.typed,
        recipients=recipients,
        round=fight["round"],
    )


def _fight_as_it_was(talk: Conversation, viewer: Viewer, scene: Scene) -> FightView:
    """Return the scene's fight, or refuse if it is no longer in the round that the command began in."""
    fight = fight_views.view_fight(viewer, scene)
    if fight is None:
        raise AlreadyResolved(_("There is no fight in this scene just now."))
    if talk.draft.answers.setdefault("stamp", _stamp(fight)) != _stamp(fight):
        raise AlreadyResolved(_("That round is over. Nothing has changed."))
    return fight


def _held(actor: Character, fight: FightView) -> int:
    """Return the potra in the sealed choice that a new one would replace."""
    return sum(actor.turns.filter(request=fight["request"] or "").values_list("held", flat=True))


def _attack(talk: Conversation, viewer: Viewer, fight: FightView, line: Line, actor: Character) -> tuple[Aim, int]:
    """Ask for an attack's target, weapon, distance and potra, as far as there is a choice."""
    others = _targets(fight, line)
    enemies = [each["character"]["id"] for each in others if each["npc"] != line[0]["npc"]][: len(line)]
    options = [(each["character"]["name"], each["character"]["id"][:SHORT]) for each in others]
    spread = [(_("Spread over all of them"), SPREAD)] if len(enemies) > 1 else []
    chosen = talk.choose("target", _("Against whom?"), spread + options)
    everyone = [each["character"]["id"] for each in fight["order"]]
    targets = enemies if chosen == SPREAD else [each for each in everyone if each.startswith(chosen)][:1]
    if not targets:
        raise bad_input(_("Choose whom to attack."))
    sheet = FANHUNTER.sheet_of(actor)
    carried = [(weapon_label(each), each.name) for each in (*sheet.weapons, sheet.weapon())]
    weapon = sheet.weapon(talk.choose("weapon", _("With what?"), carried))
    kinds = [(kind_name(each).capitalize(), each.value) for each in WeaponKind]
    kind = weapon.kind or WeaponKind(talk.choose("kind", _("What kind of weapon is it?"), kinds))
    ranges = [(range_name(each), each) for each in ("below", "within", "beyond")]
    distance = talk.choose("range", _("How far is the target?"), ranges) if kind == WeaponKind.RANGED else "within"
    if weapon.kind is None:
        # The odds need it. Like all else, it is kept only if the command comes to its end.
        for each in line:
            weapons.set_weapon_kind(talk.caller, each["character"]["id"], weapon.name, kind)
        actor.refresh_from_db()
    target, choice = Character.objects.get(pk=targets[0]), Choice("attack", None, weapon.name, distance)
    odds = fight_views.attack_odds(viewer, actor, target, choice, _held(actor, fight))
    question = f"{weapon.name} → {target.name}: {choices.how_much(odds.terms)}"
    luck = talk.choose("luck", question, choices.potra(odds.terms, odds.by_luck), always=not odds.terms.dice)
    return Aim(tuple(targets), weapon.name, distance), luck


@action
def resolve(talk: Conversation, scene: str, stamp: str) -> None:
    """Resolve a declared round without waiting for the rest."""
    talk.draft.answers["stamp"] = stamp
    fight = _fight_as_it_was(talk, *find_visible(talk.account, Scene, scene))
    rounds.resolve_now(talk.caller, scene, round=fight["round"])


@command("fight", "combate", gettext_lazy("Start a fight, or end it"), masters=True)
def fight(talk: Conversation) -> None:
    """Start a fight of declared rounds between the party and those picked. In one, rule on a fighter or end it."""
    viewer, scene = talk.scene()
    viewer.must_be_master()
    viewer.must_use_system("fanhunter")
    going_on = fight_views.view_fight(viewer, scene)
    if talk.draft.answers.setdefault("going on", bool(going_on)):
        _rule(talk, scene, going_on["order"] if going_on else [])
        return
    present = viewer.present(scene)
    fighters, left = [each for each in present if not each.npc], [each for each in present if each.npc]
    while left:
        options = list(dict.fromkeys(((each.group or each).name, (each.group or each).id) for each in left))
        begin = [(f"⚔ {_('Begin')}", "")] if len(fighters) > 1 else []
        question = _("In the fight: %(names)s. Who else?") % {"names": ", ".join(each.name for each in fighters)}
        if not (chosen := talk.choose(f"fighter {len(fighters)}", question, begin + options)):
            break
        if not (joining := [each for each in left if chosen in (each.id, each.group_id)]):
            break
        fighters, left = fighters + joining, [each for each in left if each not in joining]
    rounds.start_rounds(talk.caller, scene.id, [each.id for each in fighters], declared=True)


def _rule(talk: Conversation, scene: Scene, order: Sequence[Fighter]) -> None:
    options = [(_("End the fight"), "end:")]
    for each in (each["character"] for each in order if each["needs_ruling"]):
        options.append((_("%(name)s is out of the fight.") % each, f"out:{each['id']}"))
        options.append((_("%(name)s fights on.") % each, f"on:{each['id']}"))
    standing = "\n".join(_condition([each]) + (" 🚫" if each["condition"] == "out" else "") for each in order)
    what, who = talk.choose("ruling", standing, options, always=True).split(":")
    if what == "end":
        rounds.end_rounds(talk.caller, scene.id)
    else:
        wounds.put_out(talk.caller, scene.id, who, what == "out")


@controls_for(other_actions.OTHER_ACTION)
def _other_controls(viewer: Viewer, request: EntryView) -> Controls:
    if not timeline.owed(request):
        return Controls()
    said = _("Reply to this message to say what comes of it.")
    return Controls([Span(said)], [button(_("Dealt with"), "dealt_with", request["id"])])


@reply_to(other_actions.OTHER_ACTION)
def _answer_other(talk: Conversation, request: Entry) -> None:
    other_actions.answer(talk.caller, request.id, talk.draft.text)


@action
def dealt_with(talk: Conversation, request: str) -> None:
    """Mark a fighter's other action as answered."""
    other_actions.answer(talk.caller, request)
