"""Asking for a check, rolling it, rolling unasked and judging that."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from potra.errors import BadInput
from potra.fanhunter.attempts import UNADJUSTED
from potra.fanhunter.checks import difficulty_number
from potra.outputs.styled_text import Span
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import bad_input
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import attempts, check_odds, checks, volunteering
from potra.table.reads import timeline
from potra.telegram.buttons import button
from potra.telegram.conversation import Conversation, Destination
from potra.telegram.fanhunter import choices
from potra.telegram.registry import Controls, action, command, controls_for
from potra.wording.phrases import suggestion

EVERYONE = "everyone"


@command("check", "chequeo", gettext_lazy("Ask for a check: /check Sigilo 10 # the reason"), masters=True)
def ask(talk: Conversation) -> None:
    """Ask for a check. The trait and the difficulty may be typed, and whatever is missing is asked."""
    viewer = talk.scene()[0]
    viewer.must_be_master()
    viewer.must_use_system("fanhunter")
    where = talk.destination()
    typed, _hash, reason = talk.draft.typed.partition("#")
    trait, difficulty = _trait_and_difficulty(typed)
    present = viewer.present(where.scene)
    party = [each for each in present if not each.npc]
    options = [(_("The whole party"), EVERYONE)] * (len(party) > 1) + [(each.name, each.id) for each in present]
    who = talk.choose("who", _("Who rolls?"), options)
    throwers = party if who == EVERYONE else viewer.cast([who])
    checks.ask_check(
        talk.caller,
        where.scene.id,
        [each.id for each in throwers],
        trait or talk.choose("trait", _("Which trait?"), choices.traits(throwers)),
        difficulty or talk.choose("difficulty", _("How hard is it?"), choices.difficulties()),
        reason=reason,
        recipients=where.recipients,
    )


def _trait_and_difficulty(typed: str) -> tuple[str, int | None]:
    """Split what was typed into a trait and the difficulty that it may end with, such as 12 or “muy chungo”."""
    words = typed.split()
    for start in range(max(len(words) - 2, 0), len(words)):
        ending = " ".join(words[start:])
        try:
            return " ".join(words[:start]), difficulty_number(int(ending) if ending.isdecimal() else ending)
        except BadInput:
            continue
    return " ".join(words), None


@controls_for(checks.CHECK)
def _check_controls(viewer: Viewer, check: EntryView) -> Controls:
    if not timeline.owed(check):
        stand_in = viewer.is_master and check["awaiting"]
        return Controls(others=[button(_("Roll for them"), "roll", check["id"], "")] if stand_in else [])
    found = check_odds.odds_for(viewer, check)
    if not found.terms.dice:
        said = _("%(trait)s comes to no dice, so it fails automatically.") % {"trait": found.terms.trait}
        return Controls([Span(said)], [button(f"0 · {_('Take the failure')}", "roll", check["id"], 0)])
    amounts = choices.potra(found.terms, found.by_luck)
    return Controls([Span(choices.how_much(found.terms))], [button(say, "roll", check["id"], n) for say, n in amounts])


@action
def roll(talk: Conversation, check: str, luck: str) -> None:
    """Roll a check with that much potra, or with none named as the standing order says."""
    checks.roll_check(talk.caller, check, int(luck) if luck else None)


def volunteer(talk: Conversation, where: Destination, typed: str) -> None:
    """Roll a trait unasked. What follows a # is the reason."""
    viewer = where.viewer
    own = [each for each in viewer.present(where.scene) if viewer.controls(each)]
    thrower = talk.choose_character("who", _("Who rolls?"), viewer, own)
    trait, _hash, reason = typed.partition("#")
    trait = trait.strip() or talk.choose("trait", _("Which trait?"), choices.traits([thrower]))
    terms = attempts.roll_terms(viewer, thrower, trait, UNADJUSTED)
    if not terms.dice:
        message = _("%(name)s has no dice in %(trait)s, so there is no roll to volunteer.")
        raise bad_input(f"{message % {'name': thrower.name, 'trait': terms.trait}} {suggestion(terms.hint).strip()}")
    luck = talk.choose("luck", f"{terms.trait}: {choices.how_much(terms)}", choices.potra(terms))
    volunteering.volunteer_roll(
        talk.caller, where.scene.id, trait, luck=luck, reason=reason, character=thrower.id, recipients=where.recipients
    )


@controls_for(volunteering.VOLUNTEERED_ROLL)
def _judging_controls(viewer: Viewer, thrown: EntryView) -> Controls:
    if not timeline.owed(thrown):
        return Controls()
    offered = [button(label, "judge", thrown["id"], each) for label, each in choices.difficulties()]
    return Controls([Span(_("How hard is it?"))], offered)


@action
def judge(talk: Conversation, thrown: str, difficulty: str) -> None:
    """Give a volunteered roll its difficulty."""
    volunteering.judge(talk.caller, thrown, int(difficulty))
