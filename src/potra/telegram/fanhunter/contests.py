"""Calling a contest, and sealing its potra."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from potra.fanhunter import Adjustments
from potra.outputs.styled_text import Span
from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import attempts, contests
from potra.table.models import Character
from potra.telegram.buttons import button
from potra.telegram.conversation import Conversation
from potra.telegram.fanhunter import choices
from potra.telegram.registry import Controls, action, command, controls_for


@command("contest", "competicion", gettext_lazy("Call a contest between two characters"), masters=True)
def call(talk: Conversation) -> None:
    """Call a contest. What follows the command is the reason."""
    viewer = talk.scene()[0]
    viewer.must_be_master()
    viewer.must_use_system("fanhunter")
    where, sides = talk.destination(), list[contests.Entrant]()
    for place, question in enumerate((_("Who rolls?"), _("Against whom?"))):
        left = [each for each in viewer.present(where.scene) if not sides or each.id != sides[0].character]
        who = talk.choose_character(f"side {place}", question, viewer, left)
        trait = talk.choose(f"trait {place}", f"{who.name}: {_('Which trait?')}", choices.traits([who]))
        sides.append(contests.Entrant(who.id, trait))
    contests.call_contest(talk.caller, where.scene.id, sides, reason=talk.draft.typed, recipients=where.recipients)


@controls_for(contests.CONTEST)
def _contest_controls(viewer: Viewer, contest: EntryView) -> Controls:
    """Offer the potra of the viewer's next side to choose. Once that is sealed, the message moves on to their next."""
    own = [each["character"]["id"] for each in contest["awaiting"] if each["yours"] and each["character"]]
    if not own:
        waiting = [each["character"] for each in contest["awaiting"] if each["character"] and viewer.is_master]
        label = _("Choose for %(name)s")
        return Controls([], [button(label % {"name": e["name"]}, "seal", contest["id"], e["id"], "") for e in waiting])
    side = next(each for each in contests.CONTEST.details(contest)["sides"] if each["character"]["id"] == own[0])
    assert side["adjustments"] is not None
    terms = attempts.roll_terms(
        viewer, viewer.get(Character, own[0]), side["trait"], Adjustments(**side["adjustments"])
    )
    said = f"{side['character']['name']}: {choices.how_much(terms)} {_('Nobody sees it until all have chosen.')}"
    return Controls([Span(said)], [button(say, "seal", contest["id"], own[0], n) for say, n in choices.potra(terms)])


@action
def seal(talk: Conversation, contest: str, character: str, luck: str) -> str:
    """Seal a side's potra, or with none named what its standing order says."""
    contests.seal_luck(talk.caller, contest, int(luck) if luck else None, character=character)
    return _("Sealed.")


@controls_for(contests.CONTEST_ROLL)
def _result_controls(viewer: Viewer, result: EntryView) -> Controls:
    again = contests.CONTEST_ROLL.details(result)["may_go_again"] and result["status"] == "resolved"
    return Controls(others=[button(_("Another round"), "another_round", result["id"])] if again else [])


@action
def another_round(talk: Conversation, result: str) -> None:
    """Go on after a tie."""
    contests.another_round(talk.caller, result)
