"""The full addresses of invitations and sign-in links. `came_by` is the origin of the request that asks for one."""

from django.urls import reverse

from potra.table.accounts import personal_links, server_address
from potra.table.models import Account


def invitation_url(code: str, came_by: str | None = None) -> str:
    """Return the address of the invitation with that code."""
    return server_address.base(came_by) + reverse("invitation", args=[code])


def link_url(secret: str, came_by: str | None = None) -> str:
    """Return the address of the one-time link with that secret."""
    return server_address.base(came_by) + reverse("link", args=[secret])


def personal_url(account: Account, came_by: str) -> str | None:
    """Return the address of a guest's personal link, or None for an account that has none."""
    if not account.has_personal_link:
        return None
    return server_address.base(came_by) + reverse("personal_link", args=[personal_links.secret_of(account)])
