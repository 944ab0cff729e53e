"""Giving, taking and correcting: potra, sweets and counters, for one character or for all."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.names import fold
from potra.table import awards, profiles
from potra.table.access import Viewer
from potra.table.models import Character, Game
from potra.table.systems import system_of
from potra.web.forms import Chips, Form, Line, ManyChips, Number, Values, caller, named, reason_field, serve
from potra.web.tags import resource
from potra.web.visits import Visit, find

# The table's own word for each, in either language.
USUAL_COUNTERS = {"fanhunter": ["Pupas", "Pasta", "PX"], "gominolas": ["Pequis"]}


class AmountForm(Form):
    button = _("Write it down")
    how = Chips(
        label=_("What to do"),
        choices=[("give", _("Give")), ("take", _("Take")), ("set", _("Set it to"))],
        initial="give",
    )
    amount = Number(_("How many"), least=0, required=True, initial=1)
    reason = reason_field()


class BalanceForm(AmountForm):
    def __init__(self, character_id: str, request: Visit | None = None) -> None:
        super().__init__(reverse("balance", args=[character_id]), request)


class CountedForm(AmountForm):
    """One of the counters offered, or a new one."""

    body = "characters/counted_form.html"

    counter = Chips(label=_("Which one"), required=False)
    other = Line(_("Name of the new counter"), required=False)

    def offer_counters(self, viewer: Viewer, known: list[str], *first: tuple[str, str]) -> None:
        names = {fold(each): each for each in (*USUAL_COUNTERS[viewer.game.system], *known)}
        ordered = sorted(names.values(), key=lambda each: each not in known)
        choices = [*first, *((each, each) for each in ordered if awards.may_move(viewer, each))]
        self.offer("counter", choices)
        self.fields["counter"].initial = choices[0][0] if choices else None

    @property
    def chosen(self) -> str:
        return str(self.cleaned_data["other"] or self.cleaned_data["counter"])


class CounterForm(CountedForm):
    def __init__(self, viewer: Viewer, who: profiles.Profile, request: Visit | None = None) -> None:
        super().__init__(reverse("counter", args=[who.id]), request)
        self.offer("how", [("give", _("Add")), ("take", _("Subtract")), ("set", _("Set it to"))])
        self.offer_counters(viewer, [name for name, _amount in who.sheet.counters])


class EveryoneForm(CountedForm):
    but = ManyChips(label=_("Leave out"), required=False)

    def __init__(self, viewer: Viewer, request: Visit) -> None:
        super().__init__(request.path, request)
        self.party = awards.party(viewer)
        self.offer("how", [("give", _("Give")), ("take", _("Take"))])
        self.offer("but", named(self.party))
        self.offer_counters(viewer, awards.counters_in(viewer), ("", resource(system_of(viewer.game).resource)))


def _signed(values: Values) -> int:
    return int(-values["amount"] if values["how"] == "take" else values["amount"])


def _write(request: Visit, id: str, values: Values, counter: str | None = None) -> str:
    write = awards.correct if values["how"] == "set" else awards.award
    write(caller(request), id, _signed(values), reason=values["reason"], counter=counter)
    messages.success(request, _("Written down."))
    return reverse("character", args=[id])


def balance(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Character, id, masters=True)
    form, back = BalanceForm(id, request), reverse("character", args=[id])
    return serve(request, form, lambda values: _write(request, id, values), viewer=viewer, title=found.name, back=back)


def counter(request: Visit, id: str) -> HttpResponse:
    viewer, found = find(request, Character, id)
    viewer.must_know(id)
    form = CounterForm(viewer, profiles.profile(viewer, found), request)

    def act(values: Values) -> str:
        return _write(request, id, values, form.chosen)

    return serve(request, form, act, viewer=viewer, title=found.name, back=reverse("character", args=[id]))


def everyone(request: Visit, id: str) -> HttpResponse:
    viewer, _game = find(request, Game, id, masters=True)
    form = EveryoneForm(viewer, request)

    def act(values: Values) -> str:
        to = [each.id for each in form.party if each.id not in values["but"]] if values["but"] else None
        terms = {"reason": values["reason"], "counter": form.chosen or None}
        awards.award_all(caller(request), id, _signed(values), to=to, **terms)
        messages.success(request, _("Written down."))
        return reverse("game", args=[id])

    return serve(request, form, act, viewer=viewer, title=_("Award everyone"))


urlpatterns = [
    path("characters/<id>/balance", balance, name="balance"),
    path("characters/<id>/counter", counter, name="counter"),
    path("games/<id>/award", everyone, name="award_everyone"),
]
