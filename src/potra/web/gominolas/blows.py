"""The pages for a fight's sealed choices: attack, defence and bid."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from potra.gominolas import Kind
from potra.table.core.entry_kind import EntryView
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, bids, blows
from potra.table.gominolas.fight_state import FightState, state_of
from potra.table.models import Character, Entry
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Chips, Number, Values, caller, character_choices, serve
from potra.web.common.registry import answer_forms_for
from potra.web.gominolas.forms import DefenceForm, EffortForm, SweetsForm
from potra.web.gominolas.redirects import to_live_entry
from potra.web.gominolas.sealed_choices import SEALING, choice_links, serve_choice


class AttackForm(EffortForm):
    """Asks for an attack in a fight."""

    body = "gominolas/attack_form.html"
    button = _("Seal the attack")
    kind = Kind.ATTACK

    turn = Number(_("Turn"), widget=forms.HiddenInput)
    target = Chips(label=_("Aimed at"))
    attackers = Number(
        _("Attackers on this target"), least=1, help_text=_("Empty counts those who have struck it or named it.")
    )
    target_modifier = Number(_("An unconscious target's modifiers"), help_text=_("Armour, cover and the like."))

    def __init__(
        self, request: Visit, viewer: Viewer, state: FightState, key: str, again: blows.StrikeFacts | None = None
    ) -> None:
        """`again` is an attack that has to be chosen once more, whose target stays."""
        super().__init__(request.path, request)
        self.state, self.again, self.quick = state, again, viewer.is_master
        self.fit(viewer, state.character(key))
        self.start_with_usual_traits()
        if last := blows.last_attack(viewer, state, key):
            self.start_from(last)
        fight = state.fight
        targets = [again["target"]] if again else fight.targets(key)
        # A form that is sent again must reach the table, though its first sending killed the target.
        sent = [each for each in state.characters if each == self.data.get("target") and not again]
        self.offer("target", character_choices(state.characters[each] for each in dict.fromkeys([*targets, *sent])))
        aimed = fight.fighter(key).target
        chosen = aimed if aimed in targets else targets[0] if len(targets) == 1 else None
        self.initial.update(turn=fight.turn, target=chosen)
        self.some_down = any(not each.health.can_act for each in fight.fighters if each.key in targets)
        if again or not viewer.is_master:
            del self.fields["attackers"], self.fields["target_modifier"]

    def prepare(self) -> action_totals.PreparedEffort:
        attackers = self.again["attackers"] if self.again else self.values.get("attackers")
        target = self.values["target"] or ""
        return blows.prepare_attack(self.viewer, self.state, self.character.id, target, self.effort, attackers)


class BidForm(SweetsForm):
    """Asks for a bid for initiative."""

    body = "gominolas/bid_form.html"
    button = _("Seal the bid")

    def prepare(self) -> action_totals.PreparedEffort:
        return bids.prepare_bid(self.viewer, self.character, self.effort)


def _to_next_choice(viewer: Viewer, request: Entry) -> str:
    """Return the address of the viewer's next choice, for a master who runs both sides, or else of the fight."""
    route = "choose_bid" if request.kind == bids.BIDDING.name else "choose_in_strike"
    own = (each["url"] for each in choice_links(viewer, view_entry(request, viewer), route) if each["yours"])
    return next(own, to_live_entry(request))


@never_cache
def attack(request: Visit, id: str, character: str) -> HttpResponse:
    """Serve the form that seals an attack."""
    viewer, entry = find(request, Entry, id)
    form = AttackForm(request, viewer, state_of(entry), character)
    if not form.is_bound and (pending := form.state.pending) and pending.character_id == character:
        return redirect("fight", id)  # this attack is already sealed

    def seal(values: Values) -> str:
        done = blows.strike(
            caller(request),
            id,
            character,
            values["target"],
            form.effort,
            attackers=values.get("attackers"),
            target_modifiers=tuple(filter(None, [values.get("target_modifier")])),
            turn=values["turn"],
        )
        return _to_next_choice(viewer, done.value)

    return serve(request, form, seal, SEALING, viewer=viewer, title=_("Attack"), back=reverse("fight", args=[id]))


def choose_in_strike(request: Visit, id: str, character: str) -> HttpResponse:
    """Serve the form that seals the defence, or the attack again if a recount undid it."""
    viewer, strike = find(request, Entry, id)
    must_be(strike, blows.STRIKE.name)
    form: EffortForm
    title: object
    if character == strike.character_id:
        facts = blows.STRIKE.facts(strike)
        state = state_of(viewer.get(Entry, facts["fight"]))
        form, title = AttackForm(request, viewer, state, character, facts), _("Attack")
    else:
        form = DefenceForm(request.path, request, viewer, viewer.get(Character, character))
        form.quick, form.button = viewer.is_master, _("Seal the defence")
        title = _("Defence against %(name)s") % {"name": strike.character and strike.character.name}

    def seal(values: Values) -> str:
        return _to_next_choice(viewer, blows.choose(caller(request), id, form.effort, character=character).value)

    return serve_choice(request, strike, form, seal, viewer=viewer, title=title)


def choose_bid(request: Visit, id: str, character: str) -> HttpResponse:
    """Serve the form that seals a bid."""
    viewer, bidding = find(request, Entry, id)
    must_be(bidding, bids.BIDDING.name)
    form = BidForm(request.path, request)
    form.quick = viewer.is_master
    form.fit(viewer, viewer.get(Character, character))

    def seal(values: Values) -> str:
        return _to_next_choice(viewer, bids.choose(caller(request), id, form.effort, character=character).value)

    return serve_choice(request, bidding, form, seal, viewer=viewer, title=_("Bid for initiative"))


@require_POST
def close_bidding(request: Visit, id: str) -> HttpResponse:
    """Reveal the bids now."""
    return redirect_after_form(request, to_live_entry(bids.close(caller(request), id).value))


@answer_forms_for(blows.STRIKE)
def _strike_forms(viewer: Viewer, request: EntryView) -> Values:
    defending = request["awaiting"][0]["character"] == blows.STRIKE.details(request)["target"]
    decline = _("Defend without eating") if defending else _("Withdraw the attack")
    return {"choices": choice_links(viewer, request, "choose_in_strike"), "decline": decline}


@answer_forms_for(bids.BIDDING)
def _bidding_forms(viewer: Viewer, request: EntryView) -> Values:
    return {"choices": choice_links(viewer, request, "choose_bid"), "decline": _("Bid nothing")}


urlpatterns = [
    path("fights/<id>/attack/<character>", attack, name="attack"),
    path("strikes/<id>/choice/<character>", choose_in_strike, name="choose_in_strike"),
    path("biddings/<id>/choice/<character>", choose_bid, name="choose_bid"),
    path("biddings/<id>/close", close_bidding, name="close_bidding"),
]
