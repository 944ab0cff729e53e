"""The sealed choices of a fight: attack, defence and bid."""

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.gominolas import Kind
from potra.table.core.entry_kind import EntryView
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.gominolas import action_totals, bids, blows
from potra.table.gominolas.fight_state import Standing, standing_of
from potra.table.models import Character, Entry
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.errors import go
from potra.web.common.forms import Chips, Number, Values, caller, named, serve
from potra.web.gominolas.forms import DefenceForm, EffortForm, SweetsForm
from potra.web.gominolas.opposed import choices_open
from potra.web.gominolas.redirects import to_live_entry

SEALING = "gominolas/sealing.html"


class AttackForm(EffortForm):
    body = "gominolas/attack_form.html"
    button = _("Seal the attack")
    kind = Kind.ATTACK

    turn = Number(_("Turn"), widget=forms.HiddenInput)
    target = Chips(label=_("Aimed at"))
    attackers = Number(
        _("Attackers on this target"), least=1, help_text=_("Empty counts those who have struck it or named it.")
    )
    target_modifier = Number(_("An unconscious target's modifiers"), help_text=_("Armour, cover and the like."))

    def __init__(self, request: Visit, viewer: Viewer, standing: Standing, key: str, again: Entry | None = None):
        """`again` is an attack that has to be chosen once more, whose target stays."""
        super().__init__(request.path, request)
        self.standing, self.again, self.quick = standing, again, viewer.is_master
        self.fit(viewer, standing.character(key))
        self.start_with_usual_traits()
        if last := blows.last_attack(viewer, standing, key):
            self.start_as(last)
        fight = standing.fight
        targets = [again.facts["target"]] if again else fight.targets(key)
        # A form that is sent again must reach the table, though its first sending killed the target.
        sent = [each for each in standing.characters if each == self.data.get("target") and not again]
        self.offer("target", named(standing.characters[each] for each in dict.fromkeys([*targets, *sent])))
        aimed = fight.fighter(key).target
        chosen = aimed if aimed in targets else targets[0] if len(targets) == 1 else None
        self.initial.update(turn=fight.turn, target=chosen)
        self.some_down = any(not each.health.can_act for each in fight.fighters if each.key in targets)
        if again or not viewer.is_master:
            del self.fields["attackers"], self.fields["target_modifier"]

    def prospect(self) -> action_totals.Prospect:
        attackers = self.again.facts["attackers"] if self.again else self.values.get("attackers")
        target = self.values["target"] or ""
        return blows.attack_prospect(self.viewer, self.standing, self.character.id, target, self.effort, attackers)


class BidForm(SweetsForm):
    body = "gominolas/bid_form.html"
    button = _("Seal the bid")

    def prospect(self) -> action_totals.Prospect:
        return bids.bid_prospect(self.viewer, self.character, self.effort)


def _next(viewer: Viewer, request: Entry) -> str:
    """A master who is running it alone goes straight on to the next choice."""
    route = "choose_bid" if request.kind == "bidding" else "choose_in_strike"
    own = (each["url"] for each in choices_open(viewer, view_entry(request, viewer), route) if each["yours"])
    return next(own, to_live_entry(request))


def attack(request: Visit, id: str, character: str) -> HttpResponse:
    viewer, entry = find(request, Entry, id)
    form = AttackForm(request, viewer, standing_of(entry), character)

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
        return _next(viewer, done.value)

    return serve(request, form, seal, SEALING, viewer=viewer, title=_("Attack"), back=reverse("fight", args=[id]))


def choose_in_strike(request: Visit, id: str, character: str) -> HttpResponse:
    viewer, strike = find(request, Entry, id)
    must_be(strike, "strike")
    form: EffortForm
    title: object
    if character == strike.character_id:
        standing = standing_of(viewer.get(Entry, strike.facts["fight"]))
        form, title = AttackForm(request, viewer, standing, character, strike), _("Attack")
    else:
        form = DefenceForm(request.path, request, viewer, viewer.get(Character, character))
        form.quick, form.button = viewer.is_master, _("Seal the defence")
        title = _("Defence against %(name)s") % {"name": view_entry(strike, viewer)["character"]["name"]}

    def seal(values: Values) -> str:
        return _next(viewer, blows.choose(caller(request), id, form.effort, character=character).value)

    return serve(request, form, seal, SEALING, viewer=viewer, title=title, back=to_live_entry(strike))


def choose_bid(request: Visit, id: str, character: str) -> HttpResponse:
    viewer, bidding = find(request, Entry, id)
    must_be(bidding, "bidding")
    form = BidForm(request.path, request)
    form.quick = viewer.is_master
    form.fit(viewer, viewer.get(Character, character))

    def seal(values: Values) -> str:
        return _next(viewer, bids.choose(caller(request), id, form.effort, character=character).value)

    return serve(
        request, form, seal, SEALING, viewer=viewer, title=_("Bid for initiative"), back=to_live_entry(bidding)
    )


@require_POST
def close_bidding(request: Visit, id: str) -> HttpResponse:
    return go(request, to_live_entry(bids.close(caller(request), id).value))


def _strike(viewer: Viewer, request: EntryView) -> Values:
    defending = request["awaiting"][0]["character"] == request["target"]
    decline = _("Defend without eating") if defending else _("Withdraw the attack")
    return {"choices": choices_open(viewer, request, "choose_in_strike"), "decline": decline}


def _bidding(viewer: Viewer, request: EntryView) -> Values:
    return {"choices": choices_open(viewer, request, "choose_bid"), "decline": _("Bid nothing")}


ANSWERS = {"strike": _strike, "bidding": _bidding}

urlpatterns = [
    path("fights/<id>/attack/<character>", attack, name="attack"),
    path("strikes/<id>/choice/<character>", choose_in_strike, name="choose_in_strike"),
    path("biddings/<id>/choice/<character>", choose_bid, name="choose_bid"),
    path("biddings/<id>/close", close_bidding, name="close_bidding"),
]
