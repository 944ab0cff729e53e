"""The master gives a volunteered roll its difficulty."""

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.table.core.entry_kind import EntryView
from potra.table.core.turns import must_be
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import volunteering
from potra.table.models import Entry
from potra.table.reads.entries import view_entry
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Text, Values, caller, serve
from potra.web.common.redirects import to_entry
from potra.web.common.registry import answer_forms_for
from potra.web.fanhunter.forms import DifficultyForm


class JudgeForm(DifficultyForm):
    """A volunteered roll's difficulty, and what happens."""

    body = "fanhunter/judge_form.html"

    outcome_text = Text(_("Tell what happens"), required=False)

    def __init__(self, entry_id: str, request: Visit | None = None) -> None:
        super().__init__(reverse("judge_roll", args=[entry_id]), request)


def judge(request: Visit, id: str) -> HttpResponse:
    """Judge a volunteered roll."""
    viewer, entry = find(request, Entry, id, masters=True)
    must_be(entry, volunteering.VOLUNTEERED_ROLL.name)
    form = JudgeForm(id, request)

    def act(values: Values) -> str:
        sent = {name: values[name] for name in ("hide_difficulty", "outcome_text")}
        return to_entry(volunteering.judge(caller(request), id, form.chosen_difficulty, **sent).value)

    about = view_entry(entry, viewer)
    return serve(request, form, act, viewer=viewer, scene=entry.scene, title=_("Judge the roll"), about=about)


@answer_forms_for(volunteering.VOLUNTEERED_ROLL)
def _answer_forms(viewer: Viewer, volunteered: EntryView) -> Values:
    return {"form": JudgeForm(volunteered["id"])} if viewer.is_master else {}


urlpatterns = [path("volunteered-rolls/<id>/judge", judge, name="judge_roll")]
