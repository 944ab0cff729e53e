"""Spending experience."""

from typing import Any

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.fanhunter import Sheet, Trait
from potra.fanhunter.creation import LUCK_PRICE, next_level_price
from potra.table.fanhunter import experience
from potra.table.models import Character
from potra.table.play import sheets
from potra.table.reads.profiles import profile
from potra.table.systems.registry import FANHUNTER
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Form, Line, ManyChips, Number, Values, caller, serve


class SpendingForm(Form):
    """Levels and potra to buy. Each choice names the level that it leads to, so a stale page buys nothing dearer."""

    body = "fanhunter/spending_form.html"

    levels = ManyChips(label=_("One more level"), required=False)
    other = Line(_("A new skill that is not listed"), required=False)
    luck = Number(_("Potra dice"), least=0, blank=0, initial=0)

    def __init__(self, request: Visit, sheet: Sheet, offers: list[experience.Offer], **options: Any) -> None:
        super().__init__(request.path, request, **options)
        self.held = experience.experience_counter(sheet)[1]
        self.prices = {f"{each.trait.level + 1} {each.trait.name}": each.price for each in offers}
        labels = (f"{each.trait.name} {each.trait.level + 1} · {each.price} PX" for each in offers)
        choices = dict(zip(self.prices, labels, strict=True))
        sent = self["levels"].value() or ()
        within_reach = [each for each in choices.items() if self.prices[each[0]] <= self.held or each[0] in sent]
        self.offer("levels", within_reach)
        self.dearer = [label for key, label in choices.items() if (key, label) not in within_reach]
        self.new_skill_price = next_level_price(Trait("?", 0))
        self.fields["other"].help_text = _("%(price)s PX, at level 1.") % {"price": self.new_skill_price}
        self.fields["luck"].help_text = _("%(price)s PX each.") % {"price": LUCK_PRICE}

    @property
    def price(self) -> int:
        """What has been chosen so far costs."""
        values = self.values
        levels = sum(self.prices[each] for each in values["levels"] or ())
        return int(levels + bool(values["other"]) * self.new_skill_price + (values["luck"] or 0) * LUCK_PRICE)

    def chosen_levels(self) -> dict[str, int]:
        """Return the level to buy, by the trait's name."""
        chosen = (each.partition(" ") for each in self.cleaned_data["levels"])
        other = self.cleaned_data["other"]
        return {name: int(level) for level, _space, name in chosen} | ({other: 1} if other else {})


def spend(request: Visit, id: str) -> HttpResponse:
    """Choose what to buy with experience."""
    viewer, character = find(request, Character, id)
    viewer.must_use_system(FANHUNTER.key)
    viewer.must_see_sheet(id)
    sheet, back = profile(viewer, character).sheet, reverse("character", args=[id])
    form = SpendingForm(request, sheet, experience.offers(viewer, sheet))
    form.button = _("Buy it") if viewer.is_master else _("Ask the master")

    def act(values: Values) -> str:
        experience.spend(caller(request), id, levels=form.chosen_levels(), luck=values["luck"])
        return back

    context = {"character": character, "back": back, "proposal": sheets.proposal(viewer, character)}
    return serve(request, form, act, "fanhunter/spending.html", viewer=viewer, **context)


urlpatterns = [path("characters/<id>/experience", spend, name="spend_experience")]
