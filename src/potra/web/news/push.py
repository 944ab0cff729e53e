"""Turning web push on and off in this browser."""

from django import forms
from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.news import push_subscriptions
from potra.web.common.auth import Visit, token_of
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Values, serve


class PushForm(Form):
    """A browser's subscription, which `push.js` fills in."""

    body = "news/push_form.html"
    button = _("Notify me on this device")
    endpoint = forms.CharField(widget=forms.HiddenInput, required=False)
    p256dh = forms.CharField(widget=forms.HiddenInput, required=False)
    auth = forms.CharField(widget=forms.HiddenInput, required=False)


def push(request: Visit) -> HttpResponse:
    """Show whether this browser gets notifications, and take its subscription."""
    token = token_of(request)

    def act(values: Values) -> str:
        push_subscriptions.subscribe(token, **values)
        return request.path

    context = {"subscribed": push_subscriptions.is_subscribed(token), "public_key": push_subscriptions.public_key()}
    title, form = _("Notify me when it is my turn"), PushForm(request.path, request)
    return serve(request, form, act, "news/push.html", title=title, back=reverse("account"), **context)


@require_POST
def stop(request: Visit) -> HttpResponse:
    """Stop this browser's notifications."""
    push_subscriptions.stop(token_of(request))
    return redirect_after_form(request, reverse("push"))


urlpatterns = [path("push", push, name="push"), path("push/stop", stop, name="stop_push")]
