"""What the host's forms share: letting only the host in, and storing a group of settings."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from potra.server import host_settings, restarting
from potra.table.accounts import hosting
from potra.table.core.errors import bad_input
from potra.table.models import Account
from potra.web.common.auth import Visit, account_of
from potra.web.common.forms import Form, Values, serve


def host_of(request: Visit) -> Account:
    """Return the visitor's account, or raise if it is not the host's."""
    account = account_of(request)
    hosting.must_host(account)
    return account


def secret_field(label: Any, help_text: Any = "") -> forms.CharField:
    """Return a field that is never filled in, with what is stored or with what was sent."""
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=500, widget=widget)


def store(request: Visit, group: host_settings.Group, values: dict[str, str], back: str) -> str:
    """Store a group of settings and restart, and return the address that waits for that and then goes `back`."""
    if host_settings.is_fixed(group):
        raise bad_input(_("This was set when Potra was started, so it cannot be changed here."))
    host_settings.save(settings.POTRA_DATA, group, **values)
    return restart(restarting.Step.RESTART, back)


def restart(step: restarting.Step, back: str) -> str:
    """Ask for a restart, and return the address of the page that waits for it."""
    restarting.ask(step)
    return f"{reverse('restarting')}?{urlencode({'run': restarting.run_name(), 'next': back})}"


def settings_page(
    request: Visit,
    template: str,
    group: host_settings.Group,
    form: Form,
    to_store: Callable[[Values], dict[str, str]],
    **context: Any,
) -> HttpResponse:
    """Show a group's form, or that it is fixed. If it was sent, store what `to_store` makes of its values."""

    def act(values: Values) -> str:
        return store(request, group, to_store(values), request.path)

    return serve(request, form, act, template, fixed=host_settings.is_fixed(group), back=reverse("server"), **context)


def test_result(request: Visit, back: str, *, passed: bool, message: str) -> HttpResponse:
    """Show what a test found."""
    return render(request, "host/test_result.html", {"passed": passed, "message": message, "back": back})
