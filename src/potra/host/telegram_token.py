"""The Telegram bot's token, and a test of it."""

import asyncio
import re

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.host.settings_forms import host_of, secret_field, settings_page, store, test_result
from potra.server import host_settings
from potra.table.accounts import telegram_bot
from potra.table.core.errors import bad_input
from potra.web.common.auth import Visit
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Values

# Found anywhere in what is pasted, since people copy BotFather's whole message.
_TOKEN = re.compile(r"\d+:[\w-]{10,}", re.ASCII)


class TokenForm(Form):
    """A bot's token."""

    token = secret_field(_("The bot's token"), _("It is never shown again."))


def telegram(request: Visit) -> HttpResponse:
    """Show the bot's state, and take a new token."""
    host_of(request)

    def to_store(values: Values) -> dict[str, str]:
        if found := _TOKEN.search(values["token"]):
            return {"POTRA_TELEGRAM_TOKEN": found[0]}
        raise bad_input(gettext("That is not a token. BotFather's has digits, a colon and a long run of letters."))

    form = TokenForm(request.path, request)
    return settings_page(request, "host/telegram.html", host_settings.TELEGRAM, form, to_store, title="Telegram")


@require_POST
def turn_off(request: Visit) -> HttpResponse:
    """Forget the token."""
    host_of(request)
    return redirect_after_form(request, store(request, host_settings.TELEGRAM, {}, reverse("telegram_token")))


@require_POST
def test(request: Visit) -> HttpResponse:
    """Ask Telegram who the bot is, and say what is wrong."""
    host_of(request)
    state, back = telegram_bot.state(), reverse("telegram_token")
    if state is None:
        return test_result(request, back, passed=False, message=gettext("Save a token first."))
    from potra.telegram.polling import try_token

    problem = asyncio.run(try_token(telegram_bot.token()))
    if problem is None and state.problem is telegram_bot.Problem.OTHER_POLLER:
        problem = state.problem
    message = telegram_bot.explain(problem) if problem else gettext("It works: Telegram accepts the token.")
    return test_result(request, back, passed=not problem, message=message)


urlpatterns = [
    path("host/telegram", telegram, name="telegram_token"),
    path("host/telegram/off", turn_off, name="telegram_off"),
    path("host/telegram/test", test, name="test_telegram"),
]
