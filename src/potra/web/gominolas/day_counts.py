"""The page where the masters count the bags, saved box by box, before closing the day."""

import json
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError, TooLarge
from potra.formats.numbers import read_whole
from potra.formats.roster import read_ratio
from potra.table.core.command import Caller
from potra.table.core.conflicts import Clash, EditConflict
from potra.table.core.errors import bad_input
from potra.table.core.viewer import Viewer
from potra.table.gominolas import current_day, day_counts, day_plan, day_summary, rosters
from potra.table.gominolas.bag_filling import Filling
from potra.table.gominolas.day_counts import BOXES, TERMS, Figures, Part
from potra.table.gominolas.fight_state import open_fights
from potra.web.common.auth import Visit, account_of
from potra.web.common.edit_forms import Opened
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Number, Values
from potra.web.gominolas.organising import organiser, ratio_text
from potra.wording import explain

_LABELS = {"left": _("Sweets left"), "pequis": _("Pequis"), "bag": _("Next bag"), "base": _("Base bag")}


def _input_name(part: Part) -> str:
    return "-".join(filter(None, part))


def _parse(box: str, typed: object) -> Any:
    typed = str(typed).strip()
    if box == "heal":
        return bool(typed)
    if box == "ratio":
        return read_ratio(typed or "1")
    if not typed:
        return 0 if box == "base" else None
    return read_whole(typed, str(_LABELS.get(box, _LABELS["left"])), 0)


def _as_text(box: str, value: Any) -> str:
    if box == "heal":
        return "on" if value else ""
    if box == "ratio":
        return ratio_text(Filling(value))
    return "" if value is None else str(value)


class CountingForm(Form):
    """The boxes for every character's count, and the terms for the next day.

    The boxes are not Django fields, which take seconds to draw for a large cast. `opened` holds each box as this page
    last saw it saved. `clashing` holds what others have saved in the boxes that clash, and replaces `opened` only when
    Save is pressed.
    """

    body = "gominolas/days/closing_form.html"

    day = Number(_("Day"), least=1, required=True, widget=forms.HiddenInput)
    opened = Opened(required=False, widget=forms.HiddenInput({"autocomplete": "off"}))
    clashing = Opened(required=False, widget=forms.HiddenInput({"autocomplete": "off"}))

    def __init__(self, request: Visit, viewer: Viewer) -> None:
        super().__init__(request.path, request, initial={"day": current_day.today(viewer.game)})
        self.viewer = viewer
        # The boxes that could not be saved: why, and with a clash what the other side holds.
        self.unsaved: dict[Part, str] = {}
        self.theirs: dict[str, str] = {}

    def save(self, caller: Caller) -> None:
        """Save every box that can be, and note why each of the rest cannot."""
        game, day = self.viewer.game, self.cleaned_data["day"]
        current_day.must_be_today(game, day)
        changes, opened = self._changes()
        while changes:
            try:
                day_counts.save_counts(caller, game.id, day, [*changes.items()], [*opened.items()])
                return
            except EditConflict as conflict:
                for clash in conflict.clashes:
                    del changes[self._note_clash(clash)]
            except TooLarge as error:
                self.unsaved |= dict.fromkeys(changes, explain(error))
                return

    def _changes(self) -> tuple[Figures, Figures]:
        """Return the boxes that were changed, and what the page was opened with for each."""
        before = self.cleaned_data["opened"] or {}
        if "save" in self.data:
            before = before | (self.cleaned_data["clashing"] or {})
        # A whole form leaves an unticked box out. The script sends only the boxes that have changed.
        sent: Values = {"heal": ""} if "heal" in before and "changed_only" not in self.data else {}
        sent |= dict(self.data.items())
        cast = rosters.active_characters(self.viewer).values_list("id", flat=True)
        changes, opened = {}, {}
        for part in (*((box, who) for who in cast for box in BOXES), *((name, "") for name in TERMS)):
            (box, who), name = part, _input_name(part)
            if name not in sent or sent[name] == before.get(name, "" if who else None):
                continue
            try:
                if who or name in before:
                    opened[part] = _parse(box, before.get(name, ""))
                if stored := before.get(f"stored-{who}"):
                    opened["stored", who] = _parse("stored", stored)
                changes[part] = _parse(box, sent[name])
            except PotraError as error:
                self.unsaved[part] = explain(error)
        return changes, opened

    def _note_clash(self, clash: Clash) -> Part:
        """Note why a clashing box was not saved, and return that box."""
        box, who = clash.part
        mine, theirs = (_as_text(box, each) for each in (clash.mine, clash.theirs))
        self.theirs[_input_name(clash.part)] = theirs
        if box == "stored":
            part = ("left", who)
            message = gettext(
                "This bag changed to %(theirs)s while you were counting, so your %(mine)s is not saved. "
                "Check it, and press Save."
            )
        else:
            part = clash.part
            message = gettext(
                "Someone else has saved %(theirs)s here, so your %(mine)s is not saved. "
                "Type theirs to keep it, or press Save to replace it."
            )
        self.unsaved[part] = message % {"theirs": theirs or "—", "mine": mine or "—"}
        return part

    def state(self) -> Values:
        """Return the boxes as they are now saved, the remarks on them, and what closing would come to."""
        game = self.viewer.game
        day, bags = current_day.today(game), day_plan.bags(self.viewer)
        figures, counts = day_counts.saved(game, day), day_counts.up_to_date(game, day)
        remarks: dict[str, list[str]] = {}
        for (_box, who), message in self.unsaved.items():
            remarks.setdefault(who or "terms", []).append(message)
        notes = {}
        for who, count in counts.items():
            if (count.left, count.pequis) != (figures.get(("left", who)), figures.get(("pequis", who))):
                now = (f"{_LABELS[box]}: {getattr(count, box)}" for box in BOXES[:2] if (box, who) in figures)
                notes[who] = gettext("With what has happened since it was counted:") + f" {' · '.join(now)}"
        return {
            "bags": bags,
            "saved": {_input_name(part): _as_text(part[0], value) for part, value in figures.items()},
            "unsaved": [_input_name(part) for part in self.unsaved],
            "clashing": self.theirs,
            "problems": {who: " ".join(found) for who, found in remarks.items()},
            "notes": notes,
            "preview": self._preview(),
        }

    def _preview(self) -> Values:
        try:
            return closing_totals(day_plan.plan_closing(self.viewer))
        except PotraError as error:
            return {"problem": explain(error)}

    def fill_in(self, state: Values) -> None:
        """Fill the form in for its template: what is saved, and what was typed where that could not be."""
        opened, texts = dict(state["saved"]), dict(state["saved"])
        if self.is_bound:
            before = self.cleaned_data.get("opened") or {}
            for name in state["unsaved"]:
                texts[name] = self.data.get(name, "")
            opened |= {name: before.get(name, "") for name in (*state["unsaved"], *self.theirs)}
            self.replace_data("opened", [json.dumps(opened)])
            self.replace_data("clashing", [json.dumps(self.theirs)])
        self.initial.update(opened=opened, clashing={})
        self.terms = {name: texts[name] for name in TERMS} | {"problem": state["problems"].get("terms", "")}
        self.preview = state["preview"]
        self.any_hurt = any(each.hurt for each in state["bags"])
        self.rows = [
            {
                **{box: texts.get(f"{box}-{who}", "") for box in BOXES},
                "id": who,
                "name": bag.character.name,
                "dead": bag.dead,
                "stored": str(bag.now.bag),
                "awarded": str(bag.pequis),
                "problem": state["problems"].get(who, ""),
                "note": state["notes"].get(who, ""),
            }
            for bag in state["bags"]
            for who in [bag.character.id]
        ]
        if wrong := [row["name"] for row in self.rows if row["problem"]]:
            self.add_error(None, gettext("Check the numbers of: %(names)s.") % {"names": ", ".join(wrong[:10])})


def closing_totals(plan: day_plan.ClosingPlan) -> Values:
    """Return a closing's summary and its number of empty bags, for the templates."""
    return {
        "summary": day_summary.summary(plan.lines, plan.filling.base),
        "empty": sum(not each.bag and not each.bag_given for each in plan.lines),
    }


def count_bags(request: Visit, id: str) -> HttpResponse:
    """Show the boxes and save those sent. The page's script is answered in JSON."""
    viewer = organiser(request, id)
    form, status = CountingForm(request, viewer), 200
    if form.is_valid():
        # With no key: a box that already holds its number is left alone, so a repeat does nothing.
        form.save(Caller(account_of(request)))
        if "changed_only" in form.data:
            return _state_as_json(request, form.state())
        if form.unsaved:
            status = 409 if form.theirs else 422
        elif "save" in form.data:
            messages.success(request, _("The counts are saved."))
            return redirect_after_form(request, request.path)
        elif not form.previewing:
            return redirect_after_form(request, reverse("confirm_closing", args=[id]))
    elif form.is_bound:
        raise bad_input(gettext("This page is out of date. Reload it."))
    form.fill_in(form.state())
    context = {
        "viewer": viewer,
        "form": form,
        "title": gettext("Close day %(day)d") % {"day": form.initial["day"]},
        "pending": day_plan.unfinished(viewer.game).count(),
        "fighting": open_fights(viewer.game).exists(),
    }
    return render(request, "gominolas/days/close.html", context, status=status)


def _state_as_json(request: Visit, state: Values) -> HttpResponse:
    summary = render_to_string("gominolas/days/prospect.html", {"preview": state.pop("preview")}, request)
    awarded = {each.character.id: each.pequis for each in state.pop("bags")}
    return JsonResponse({**state, "summary": summary, "awarded": awarded})
