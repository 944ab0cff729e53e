"""A sheet's changes, in words, and the links between pages of a list."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from potra.table.systems.sheet_changes import Amendment
from potra.web.common.labels import sheet_part, sheet_value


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


FILTERS = {"amendment": amendment}
GLOBALS = {"page_link": page_link}
