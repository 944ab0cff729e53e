"""What the templates need to offer a guest their personal link, and anyone e-mail or Telegram."""

from potra.outputs import link_urls
from potra.table.accounts import telegram_bot
from potra.table.news import mailboxes
from potra.web.common.auth import Visit, origin


def unsaved_personal_link(request: Visit) -> str | None:
    """Return the visitor's personal link, until they say that they have saved it."""
    token = getattr(request, "token", None)
    if token is None or token.account.link_saved or request.viewing_as:
        return None
    return link_urls.personal_url(token.account, origin(request))


FILTERS = {"gets_mail": mailboxes.offered}
GLOBALS = {
    "unsaved_personal_link": unsaved_personal_link,
    "telegram_state": telegram_bot.state,
    "telegram_problem": telegram_bot.explain,
    "telegram_link": telegram_bot.link,
}
