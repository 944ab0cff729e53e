"""A sheet's changes, in words, and the links between pages of a list."""

from textwrap import shorten

from django.http import HttpRequest
from django.utils.translation import gettext as _

from potra.formats import posts
from potra.table.reads.stories import story_of
from potra.table.systems.sheet_changes import Amendment, SheetFacts
from potra.web.common.labels import resource, sheet_part, sheet_value, signed
from potra.web.common.sheet_ways import first_sheet_page


def amendment(change: Amendment) -> str:
    """Return one change to a sheet as a sentence."""
    terms = {
        "name": change["name"] or sheet_part(change["part"]),
        "before": sheet_value(change["before"]),
        "after": sheet_value(change["after"]),
    }
    if change["before"] is None:
        return _("Adds %(name)s %(after)s") % terms
    if change["after"] is None:
        return _("Removes %(name)s %(before)s") % terms
    if terms["before"] != terms["after"]:
        return _("%(name)s: from %(before)s to %(after)s") % terms
    if change["before"]["name"] != change["after"]["name"]:
        return _("%(old)s is now spelt %(name)s") % {**terms, "old": change["before"]["name"]}
    return (
        _("%(name)s is now a power") if change["after"]["kind"] == "power" else _("%(name)s is now a skill")
    ) % terms


def page_link(request: HttpRequest, page: int) -> str:
    """Return the query string of another page of the same list."""
    query = request.GET.copy()
    query["page"] = str(page)
    return f"?{query.urlencode()}"


def purchase(request: SheetFacts) -> str:
    """Return what a purchase buys and costs, in one line."""
    moves = (f"{resource(each['resource'])} {signed(each['amount'])}" for each in reversed(request["trade"]))
    return " · ".join([*map(amendment, request["changes"]), *moves])


def summary(description: str) -> str:
    """Return how a description begins, as plain text and without its spoilers."""
    return shorten(posts.plain(description[:2000], spoiler="…"), 200, placeholder="…")


FILTERS = {"purchase": purchase, "summary": summary, "amendment": amendment}
GLOBALS = {"first_sheet_page": first_sheet_page, "page_link": page_link, "story_of": story_of}
