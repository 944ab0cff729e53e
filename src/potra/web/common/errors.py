"""Redirecting after a form, and the pages for errors."""

from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from potra.errors import PotraError
from potra.table.core.errors import Unauthenticated, status_of
from potra.web.common.receipts import was_repeated
from potra.wording import explain


def redirect_after_form(request: HttpRequest, url: str) -> HttpResponse:
    """Redirect the browser after a form. Our script does it in place when the page is the same."""
    if was_repeated(request):
        list(messages.get_messages(request))  # drops the view's word that it has just been done
        messages.info(request, _("That had arrived before, and was not done again. To repeat it, reload its form."))
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204, headers={"Potra-Go": url})
    return HttpResponseRedirect(url, status=303)


def error_response(request: HttpRequest, error: PotraError) -> HttpResponse:
    """Return the page for an error, or a redirect to sign in."""
    if isinstance(error, Unauthenticated):
        # A form's own address is no place to come back to: its page is, where the draft is waiting.
        back = request.get_full_path() if request.method == "GET" else urlsplit(request.headers.get("Referer", "")).path
        return redirect_after_form(request, f"{reverse('sign_in')}?{urlencode({'next': back or '/'})}")
    return _page(request, explain(error), status_of(error))


def _page(request: HttpRequest, message: str, status: int) -> HttpResponse:
    return render(request, "problem.html", {"message": message}, status=status)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Return the page for a failed CSRF check."""
    return _page(request, _("This page is out of date, or cookies are blocked. Reload it and send that again."), 403)
