"""The rules pages, which need no account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from potra.table.core.errors import NotFound
from potra.table.systems.registry import SYSTEMS
from potra.web.common.registry import DEFAULT_SYSTEM, SYSTEM_PAGES


def rules(request: HttpRequest, system: str) -> HttpResponse:
    """Show one game's rules."""
    if system not in SYSTEM_PAGES:
        raise NotFound
    page = SYSTEM_PAGES[system].rules
    context = {
        "systems": SYSTEMS.values(),
        "system": SYSTEMS[system],
        "introduction": page.introduction,
        "example": page.example,
        "sections": page.sections,
        "standings": {rule.standing for section in page.sections for rule in section.rules},
        "left_open": page.left_open,
    }
    return render(request, "rules/rules.html", context)


def default_rules(request: HttpRequest) -> HttpResponse:
    """Redirect to the default system's rules."""
    return redirect("rules", DEFAULT_SYSTEM)


urlpatterns = [path("rules", default_rules), path("rules/<system>", rules, name="rules")]
