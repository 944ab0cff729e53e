"""Offering a guest their personal link."""

from django import template

from potra.table.accounts import personal_links
from potra.web.common.auth import Visit, origin

register = template.Library()


@register.filter
def unsaved_personal_link(request: Visit) -> str | None:
    """Return the visitor's personal link, until they say that they have saved it."""
    token = getattr(request, "token", None)
    if token is None or token.account.link_saved or request.viewing_as:
        return None
    return personal_links.url_of(token.account, origin(request))
