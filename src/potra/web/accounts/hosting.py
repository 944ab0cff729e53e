"""The host's pages: the server's accounts, new masters and lost passwords."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from potra.outputs import link_urls
from potra.table.accounts import hosting, server_address
from potra.web.common.auth import Visit, account_of, origin, token_of
from potra.web.common.errors import redirect_after_form
from potra.web.common.paging import page_number

PAGE = 50


def host(request: Visit) -> HttpResponse:
    """List the server's accounts."""
    search = request.GET.get("q", "")
    rows = Paginator(hosting.everyone(account_of(request), search), PAGE).get_page(page_number(request))
    return render(request, "accounts/host.html", {"rows": rows, "search": search, "back": reverse("server")})


def account(request: Visit, id: str) -> HttpResponse:
    """Show one account, or set whether it may create games."""
    if request.method == "POST":
        hosting.allow_games(account_of(request), id, request.POST.get("allowed") == "yes")
        return redirect_after_form(request, request.path)
    found = hosting.account(account_of(request), id)
    return render(request, "accounts/hosted.html", {"account": found, "back": reverse("host")})


@require_POST
def link(request: Visit, id: str | None = None) -> HttpResponse:
    """Make and show a recovery link for an account, or with no `id` an invitation for a new master."""
    me = account_of(request)
    secret = hosting.recovery_link(token_of(request), id) if id else hosting.invite_master(me)
    url = link_urls.link_url(secret, origin(request))
    context = {"url": url, "reach": server_address.reach(url), "back": reverse("host")}
    return render(request, "accounts/host_link.html", {**context, "account": id and hosting.account(me, id)})


urlpatterns = [
    path("host", host, name="host"),
    path("host/invite", link, name="invite_master"),
    path("host/accounts/<id>", account, name="hosted_account"),
    path("host/accounts/<id>/recovery", link, name="recovery_link"),
]
