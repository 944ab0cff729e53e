"""Pressing Start, and the commands that are about the chat itself."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from potra.outputs import link_urls
from potra.outputs.styled_text import Span, styled
from potra.table.accounts import chats, logins, server_address
from potra.table.core import outbox
from potra.table.core.errors import AlreadyResolved, NotFound
from potra.table.core.viewer import Viewer, Viewers, viewer_of
from potra.table.models import Invitation, Link, Token
from potra.table.models.chats import Chat
from potra.table.play import free_characters, invitations
from potra.table.reads import timeline
from potra.telegram import notes, registry
from potra.telegram.conversation import Conversation, Draft
from potra.telegram.registry import command
from potra.wording.phrases import join_names

# So that whoever joins knows what is going on.
RECENT = 5


def start(chat: Chat | None, code: str, telegram_id: int, name: str, language: str) -> None:
    """Link an account or take an invitation's seat, for someone who may have no chat yet, and welcome them."""
    if chats.is_link(code):
        chat = chats.link_account(code, telegram_id, name)
        assert chat.account is not None
        with notes.speaking(chat.language):
            _welcome(chat, list(Viewers(chat.account).by_game.values()))
        return
    invitation = invitations.invitation_from(code)
    if invitation.seat_id or invitation.uses_left == 0:
        raise AlreadyResolved(_why_used(chat, invitation))
    if chat is None or chat.account is None or (chat.account.is_demo and not invitation.game.is_demo):
        chat = chats.attach(logins.new_account(name, is_demo=invitation.game.is_demo), telegram_id, name, language)
    Conversation(chat, {}).run(Draft(command="join", answers={"invitation": invitation.id}))


def _why_used(chat: Chat | None, invitation: Invitation) -> str:
    if chat and invitation.game.seats.filter(account=chat.account).exists():
        said = _("That invitation is used up, but you are in “%(game)s” already. /help lists what you can do.")
        return said % {"game": invitation.game.name}
    return _(
        "This invitation has already been used. If that was you, on the site, link Telegram from your Account page. "
        "Otherwise ask the master for a new one."
    )


@command("join")
def join(talk: Conversation) -> None:
    """Take the seat of the invitation that Start came with. A group's invitation offers its free characters."""
    invitation = Invitation.objects.filter(pk=talk.draft.answers.get("invitation")).first()
    if invitation is None:
        raise NotFound(_("There is no such invitation. Check the code, or ask the master for a new one."))
    game, character = invitation.game, ""
    if invitation.uses_left and not invitations.plays_in(talk.account, game):
        options = [(each.name, each.id) for each in free_characters.free_characters(game)]
        question = _("Who will you play in “%(game)s”?") % {"game": game.name}
        character = talk.choose("character", question, [*options, (_("A character of my own"), "")])
    # The chat stands for a login, so none is stored.
    by = Token(account=talk.account)
    invitations.accept(
        invitations.code_of(invitation), talk.account.name, Token.Purpose.API, by=by, character=character or None
    )
    _welcome(talk.chat, [viewer_of(talk.account, game.id)])


def _welcome(chat: Chat, viewers: list[Viewer]) -> None:
    assert chat.account is not None
    hello = _(
        "Hello, %(name)s. The story will reach you here, and what you write here goes into it. "
        "A reply to a secret is secret too. /help lists the rest."
    )
    notes.say(chat, hello % {"name": chat.account.name})
    for viewer in viewers:
        own = list(viewer.characters().filter(pk__in=viewer.plays, retired=False))
        said = {"game": viewer.game.name, "names": join_names(each.name for each in own)}
        if any(each.blank for each in own):
            words = _("You have a seat at “%(game)s”. Send your sheet here as text, for the master to approve.")
        elif viewer.is_master:
            words = _("You are a master of “%(game)s”.")
        else:
            words = _("You play %(names)s in “%(game)s”.") if own else _("You are watching “%(game)s”.")
        notes.say(chat, words % said, game=viewer.game)
    for viewer in viewers:
        recent = viewer.entries().filter(scene__closed=False).order_by("-number")[: RECENT if len(viewers) == 1 else 0]
        ids = [*reversed([each.id for each in recent]), *_owed(viewer)]
        outbox.queue_for(chat, list(dict.fromkeys(ids)))


def _owed(viewer: Viewer) -> list[str]:
    return [each["id"] for each in timeline.pending(viewer) if timeline.owed(each)]


@command("start")
@command("help", "ayuda", gettext_lazy("List the commands"), setting=True)
def list_commands(talk: Conversation) -> None:
    """Say how to play, with the commands that this person has a use for."""
    masters = any(each.is_master for each in Viewers(talk.account).by_game.values())
    intro = _(
        "Whatever you write, or a photo, is a post in your current scene. "
        "A reply goes to the scene and the readers of what it answers."
    )
    lines = [f"/{each.names[talk.chat.language]} — {each.help}" for each in registry.listed(masters=masters)]
    talk.say("\n".join([intro, "", *lines]))


@command("pending", "pendiente", gettext_lazy("Send again whatever is waiting for you"))
def pending(talk: Conversation) -> None:
    """Send the requests that the person owes again, with their buttons."""
    owed = [each for viewer in Viewers(talk.account).by_game.values() for each in _owed(viewer)]
    outbox.queue_for(talk.chat, owed)
    if not owed:
        talk.say(_("No roll or choice is waiting for you."))


@command("alerts", "avisos", gettext_lazy("Get everything, or only when it is your turn"), setting=True)
def alerts(talk: Conversation) -> None:
    """Choose between getting each entry as it comes, and getting them all when it is one's turn."""
    options = [(_("Everything, as it happens"), 0), (_("Only when it is my turn"), 1)]
    only_turns = talk.choose("when", _("When shall I write to you?"), options)
    Chat.objects.filter(pk=talk.chat.pk).update(only_turns=bool(only_turns), told=[])
    if only_turns:
        talk.say(_("I will keep quiet until it is your turn, and then send you what you have missed."))


@command("language", "idioma", gettext_lazy("Change the language"), setting=True)
def language(talk: Conversation) -> None:
    """Choose the chat's language."""
    chosen = talk.choose("language", "Idioma · Language", [("Español", "es"), ("English", "en")])
    Chat.objects.filter(pk=talk.chat.pk).update(language=chosen)


@command("web", "", gettext_lazy("Get a link that signs you in on the site"), setting=True)
def web(talk: Conversation) -> None:
    """Send a link that signs a browser in as this person, once."""
    url = link_urls.link_url(logins.issue_link(Link.Purpose.DEVICE, talk.account))
    said = [Span(_("This link signs you in once, within an hour. Do not pass it on.") + f"\n{url}")]
    if server_address.reach(url) is not server_address.Reach.EVERYWHERE:
        said.append(styled("\n" + _("The site has no public address: it opens only where the host is."), "italic"))
    talk.say(said)


@command("unlink", "desvincular", gettext_lazy("Unlink this Telegram from your account"), setting=True)
def unlink(talk: Conversation) -> None:
    """Forget the chat, once the person has confirmed it."""
    question = _("Unlink this chat? You keep your seats, and need the site or a new invitation to get back to them.")
    talk.choose("sure", question, [(_("Unlink"), 1)], always=True)
    chats.unlink(talk.account)
