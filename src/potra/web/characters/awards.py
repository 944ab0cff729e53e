"""Giving, taking and correcting: potra, sweets and counters, for one character or for all."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.names import fold
from potra.table.core.conflicts import Clash
from potra.table.core.viewer import Viewer
from potra.table.models import Balance, Character, Game
from potra.table.models.record import COUNTER, POTRA, SWEETS
from potra.table.play import awards
from potra.table.reads import profiles
from potra.table.systems.registry import system_of
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm, Versions
from potra.web.common.forms import (
    Chips,
    Form,
    Line,
    ManyChips,
    Number,
    Values,
    caller,
    character_choices,
    reason_field,
    serve,
)
from potra.web.common.labels import resource
from potra.web.common.registry import SYSTEM_PAGES


class AmountForm(Form):
    """An amount to give, take or set, and why."""

    button = _("Write it down")
    how = Chips(
        label=_("What to do"),
        choices=[("give", _("Give")), ("take", _("Take")), ("set", _("Set it to"))],
        initial="give",
    )
    amount = Number(_("How many"), least=0, required=True, initial=1)
    reason = reason_field()


class CorrectingForm(AmountForm, EditingForm):
    """Remembers a character's amounts by ledger kind, so that "Set it to" wipes out no change made since."""

    def versions(self, clash: Clash) -> Versions:
        return Versions(resource(clash.part), str(clash.theirs), str(clash.mine))


class BalanceForm(CorrectingForm):
    """Changes a character's potra or sweets."""

    def __init__(self, character_id: str, request: Visit | None = None) -> None:
        kept = Balance.objects.filter(character=character_id, kind__in=(POTRA, SWEETS)).values_list("kind", "amount")
        super().__init__(reverse("balance", args=[character_id]), request, initial={"opened": dict(kept)})


class CounterChoiceForm(AmountForm):
    """An amount of one of the counters offered, or of a new one."""

    body = "characters/counted_form.html"

    counter = Chips(label=_("Which one"), required=False)
    other = Line(_("Name of the new counter"), required=False)

    def offer_counters(self, viewer: Viewer, known: list[str], *first: tuple[str, str]) -> None:
        """Offer `first`, the known counters and the game's usual ones, less any that the viewer may not move."""
        names = {fold(each): each for each in (*SYSTEM_PAGES[viewer.game.system].usual_counters, *known)}
        ordered = sorted(names.values(), key=lambda each: each not in known)
        choices = [*first, *((each, each) for each in ordered if awards.may_move(viewer, each))]
        self.offer("counter", choices)
        self.fields["counter"].initial = choices[0][0] if choices else None

    @property
    def chosen(self) -> str:
        """The name of the counter typed or chosen."""
        return str(self.cleaned_data["other"] or self.cleaned_data["counter"])


class CounterForm(CounterChoiceForm, CorrectingForm):
    """Changes one of a character's counters."""

    def __init__(self, viewer: Viewer, who: profiles.Profile, request: Visit | None = None) -> None:
        opened = {COUNTER + name: amount for name, amount in who.sheet.counters}
        super().__init__(reverse("counter", args=[who.id]), request, initial={"opened": opened})
        self.offer("how", [("give", _("Add")), ("take", _("Subtract")), ("set", _("Set it to"))])
        self.offer_counters(viewer, [name for name, _amount in who.sheet.counters])


class EveryoneForm(CounterChoiceForm):
    """Gives to or takes from the whole party."""

    but = ManyChips(label=_("Leave out"), required=False)

    def __init__(self, viewer: Viewer, request: Visit) -> None:
        super().__init__(request.path, request)
        self.party = awards.party(viewer)
        self.offer("how", [("give", _("Give")), ("take", _("Take"))])
        self.offer("but", character_choices(self.party))
        self.offer_counters(viewer, awards.counters_in(viewer), ("", resource(system_of(viewer.game).resource)))


def _signed(values: Values) -> int:
    return int(-values["amount"] if values["how"] == "take" else values["amount"])


def _opened_amount(opened: Values | None, kind: str) -> Values:
    """Return the argument that says what the form was opened with. A counter that did not exist stood at 0."""
    if opened is None:
        return {}
    amount = next((amount for each, amount in opened.items() if fold(each) == fold(kind)), 0)
    return {"shown": amount} if isinstance(amount, int) else {}


def _write(request: Visit, viewer: Viewer, id: str, values: Values, counter: str | None = None) -> str:
    terms = {"reason": values["reason"], "counter": counter}
    if values["how"] == "set":
        kind = system_of(viewer.game).resource if counter is None else COUNTER + counter
        awards.correct(caller(request), id, values["amount"], **terms, **_opened_amount(values["opened"], kind))
    else:
        awards.award(caller(request), id, _signed(values), **terms)
    messages.success(request, _("Written down."))
    return reverse("character", args=[id])


def balance(request: Visit, id: str) -> HttpResponse:
    """Give, take or set a character's potra or sweets."""
    viewer, found = find(request, Character, id, masters=True)
    form, back = BalanceForm(id, request), reverse("character", args=[id])

    def act(values: Values) -> str:
        return _write(request, viewer, id, values)

    return serve(request, form, act, viewer=viewer, title=found.name, back=back)


def counter(request: Visit, id: str) -> HttpResponse:
    """Add to, subtract from or set a character's counter."""
    viewer, found = find(request, Character, id)
    viewer.must_see_sheet(id)
    form = CounterForm(viewer, profiles.profile(viewer, found), request)

    def act(values: Values) -> str:
        return _write(request, viewer, id, values, form.chosen)

    return serve(request, form, act, viewer=viewer, title=found.name, back=reverse("character", args=[id]))


def everyone(request: Visit, id: str) -> HttpResponse:
    """Award the whole party, less those left out."""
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
