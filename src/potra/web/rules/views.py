"""The rules pages, which need no account."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from potra.table.core.errors import NotFound
from potra.table.systems.registry import SYSTEMS
from potra.web.fanhunter import rules as fanhunter
from potra.web.gominolas import rules as gominolas

PAGES = {"fanhunter": fanhunter, "gominolas": gominolas}


def rules(request: HttpRequest, system: str) -> HttpResponse:
    if system not in PAGES:
        raise NotFound
    page = PAGES[system]
    context = {
        "systems": SYSTEMS.values(),
        "system": SYSTEMS[system],
        "introduction": page.INTRODUCTION,
        "sections": page.SECTIONS,
        "standings": {rule.standing for section in page.SECTIONS for rule in section.rules},
        "left_open": page.LEFT_OPEN,
    }
    return render(request, "rules/rules.html", context)


def first(request: HttpRequest) -> HttpResponse:
    return redirect("rules", "fanhunter")


urlpatterns = [path("rules", first), path("rules/<system>", rules, name="rules")]
