"""Signing in, one-time links, and one's own account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.outputs import link_urls
from potra.table import demo
from potra.table.accounts import logins, server_address
from potra.table.core.errors import NotFound
from potra.table.models import Account, Link, Token
from potra.web.accounts.personal_links import EnterForm
from potra.web.common.auth import Visit, account_of, log_in, next_page, origin, token_of
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Line, Values, serve
from potra.web.people.invitations import CodeForm


def login_field(**options: Any) -> Line:
    """Return a field for a login name."""
    return Line(_("Login name"), attrs={"autocomplete": "username", "autocapitalize": "none"}, **options)


def name_field() -> Line:
    """Return a field for the name that others see."""
    return Line(_("Your name"), help_text=_("What the others at the table see."), attrs={"autocomplete": "nickname"})


def password_field(label: Any, *, new: bool = False) -> forms.CharField:
    """Return a field for a current password, or a `new` one."""
    widget = forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"})
    help_text = _("At least 8 characters.") if new else ""
    return forms.CharField(label=label, strip=False, max_length=1000, widget=widget, help_text=help_text)


class SignInForm(Form):
    """A login name and its password."""

    button = _("Sign in")
    login = login_field()
    password = password_field(_("Password"))


class SignUpForm(Form):
    """A new account."""

    button = _("Make my account")
    name = name_field()
    login = login_field(help_text=_("For signing in. The other players do not see it."))
    password = password_field(_("Password"), new=True)


class UpgradeForm(SignUpForm):
    """Accepts a sign-up link for someone who is signed in. Only a guest has anything to fill in."""

    button = _("Add it to my account")

    def __init__(self, account: Account, request: Visit) -> None:
        super().__init__(request.path, request, initial={"name": account.name})
        if account.login:
            self.fields.clear()


class NameForm(Form):
    """Changes the name that others see."""

    name = name_field()


class PasswordForm(Form):
    """Sets a login name and password, asking for the old one when it is needed."""

    button = _("Save the password")
    login = login_field(help_text=_("For signing in. The other players do not see it."))
    old_password = password_field(_("Current password"))
    password = password_field(_("New password"), new=True)

    def __init__(self, token: Token, request: Visit | None = None) -> None:
        super().__init__(reverse("password"), request, initial={"login": token.account.login})
        if not logins.needs_old_password(token):
            del self.fields["old_password"]


def sign_in(request: Visit) -> HttpResponse:
    """Sign in with a password."""

    def act(values: Values) -> str:
        log_in(request, logins.sign_in(**values))
        return next_page(request)

    form = SignInForm(request.get_full_path(), request)
    return serve(request, form, act, "accounts/sign_in.html", code_form=CodeForm(), has_host=logins.has_host())


@require_POST
def sign_out(request: Visit) -> HttpResponse:
    """Revoke this browser's login."""
    token = token_of(request)
    logins.revoke_token(token.account, token.id)
    request.token = None
    return redirect_after_form(request, reverse("sign_in"))


def link(request: Visit, secret: str) -> HttpResponse:
    """Use a one-time link: to sign up, to upgrade an account, or to enter one."""
    found = logins.link_from(secret)

    def sign_up(values: Values) -> str:
        log_in(request, logins.sign_up_by_link(secret, **values))
        return reverse("home")

    def come_in(values: Values) -> str:
        if found.account and found.account.is_demo:
            demo.follow_language()
        log_in(request, logins.enter_by_link(secret))
        lost_password = found.purpose == Link.Purpose.RECOVERY and "next" not in request.GET
        return reverse("password") if lost_password else next_page(request)

    def upgrade(values: Values) -> str:
        logins.upgrade_by_link(secret, account_of(request), **values)
        return reverse("home")

    if found.account is None and request.token and logins.can_upgrade(request.token.account):
        form: Form = UpgradeForm(request.token.account, request)
        return serve(request, form, upgrade, "accounts/sign_up.html", link=found, upgrading=True)
    if found.account is None:
        return serve(request, SignUpForm(request.path, request), sign_up, "accounts/sign_up.html", link=found)
    if "next" in request.GET and request.token and request.token.account == found.account:
        return HttpResponseRedirect(next_page(request))
    form = EnterForm(request.get_full_path(), request)
    return serve(request, form, come_in, "accounts/enter.html", account=found.account)


def account(request: Visit) -> HttpResponse:
    """Show one's own account, and change its name."""
    me = account_of(request)

    def act(values: Values) -> str:
        logins.rename(me, values["name"])
        messages.success(request, _("Saved."))
        return reverse("account")

    form = NameForm(reverse("account"), request, initial={"name": me.name})
    return serve(request, form, act, "accounts/account.html", me=me, tokens=me.tokens.order_by("created"))


def password(request: Visit) -> HttpResponse:
    """Set one's login name and password."""
    token = token_of(request)

    def act(values: Values) -> str:
        logins.set_password(token, **values)
        messages.success(request, _("Saved. You can now sign in anywhere with that name and password."))
        return reverse("account")

    return serve(request, PasswordForm(token, request), act, title=_("Your password"), back=reverse("account"))


@require_POST
def link_device(request: Visit) -> HttpResponse:
    """Make and show a link that signs another device in."""
    url = link_urls.link_url(logins.issue_link(Link.Purpose.DEVICE, account_of(request)), origin(request))
    return render(request, "accounts/device.html", {"url": url, "reach": server_address.reach(url)})


@require_POST
def new_token(request: Visit) -> HttpResponse:
    """Make and show an API token."""
    token = logins.issue_token(account_of(request), Token.Purpose.API)
    return render(request, "accounts/token.html", {"secret": logins.secret_of(token)})


@require_POST
def revoke_token(request: Visit, id: str) -> HttpResponse:
    """Revoke one of the account's tokens."""
    logins.revoke_token(account_of(request), id)
    return redirect_after_form(request, reverse("account"))


def language(request: Visit, code: str) -> HttpResponse:
    """Remember a language in a cookie, and go back."""
    if code not in dict(settings.LANGUAGES):
        raise NotFound
    response = HttpResponseRedirect(next_page(request))
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


urlpatterns = [
    path("sign-in", sign_in, name="sign_in"),
    path("sign-out", sign_out, name="sign_out"),
    path("link/<secret>", link, name="link"),
    path("account", account, name="account"),
    path("account/password", password, name="password"),
    path("account/device", link_device, name="link_device"),
    path("account/tokens", new_token, name="new_token"),
    path("account/tokens/<slug:id>/revoke", revoke_token, name="revoke_token"),
    path("language/<code>", language, name="language"),
]
