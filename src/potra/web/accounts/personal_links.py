"""A guest's personal link: keeping it, coming in by it, and replacing it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.outputs import link_urls
from potra.table.accounts import personal_links
from potra.web.common.auth import Visit, account_of, log_in, next_page, origin, token_of
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Number, Values, caller, serve


class EnterForm(Form):
    """The button that uses a link, since opening one uses nothing up."""

    button = _("Come in")


class ReplaceForm(Form):
    """Replaces one's own personal link."""

    button = _("Replace the link")
    sign_out_others = forms.BooleanField(
        label=_("Also sign out everywhere else"),
        required=False,
        help_text=_("Other browsers and API tokens stop working. Do this if someone else may have used the link."),
    )


class SavedForm(Form):
    """Says which personal link the guest has saved."""

    number = Number("", least=0, required=True)


def come_in(request: Visit, secret: str) -> HttpResponse:
    """Sign a guest in by their personal link."""
    owner = personal_links.owner_of(secret)
    if request.token and request.token.account == owner:
        return redirect_after_form(request, reverse("home"))

    def act(values: Values) -> str:
        log_in(request, personal_links.enter(secret))
        return reverse("home")

    return serve(request, EnterForm(request.path, request), act, "accounts/enter.html", account=owner, personal=True)


def own_link(request: Visit) -> HttpResponse:
    """Show the visitor's personal link, and let them replace it."""
    token = token_of(request)
    url = link_urls.personal_url(token.account, origin(request))
    if url is None:
        return redirect_after_form(request, reverse("account"))

    def act(values: Values) -> str:
        personal_links.replace_own(token, **values)
        messages.success(request, _("The old link no longer works. Save the new one."))
        return request.path

    form = ReplaceForm(request.path, request)
    return serve(request, form, act, "accounts/personal_link.html", url=url, back=reverse("account"))


@require_POST
def saved(request: Visit) -> HttpResponse:
    """Note that the guest has saved their link."""
    me, form = account_of(request), SavedForm(request.path, request)
    if form.is_valid():
        personal_links.mark_saved(me, form.cleaned_data["number"])
    return redirect_after_form(request, next_page(request))


@require_POST
def replace_for_seat(request: Visit, id: str) -> HttpResponse:
    """Let a master replace a guest's personal link."""
    personal_links.replace_link(caller(request), id)
    messages.success(request, _("The old link no longer works. They will be given a new one on their next visit."))
    return redirect_after_form(request, reverse("seat", args=[id]))


urlpatterns = [
    path("me/<secret>", come_in, name="personal_link"),
    path("account/link", own_link, name="own_personal_link"),
    path("account/link/saved", saved, name="personal_link_saved"),
    path("seats/<id>/replace-link", replace_for_seat, name="replace_personal_link"),
]
