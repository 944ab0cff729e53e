"""Posts, whispers, free rolls and passing, from a chat."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from potra import dice
from potra.errors import BadInput
from potra.table.core.errors import bad_input
from potra.table.core.viewer import viewer_of
from potra.table.models import Entry
from potra.table.models.chats import Delivery
from potra.table.news import awaited
from potra.table.play import free_rolls, pictures, posts
from potra.table.reads import timeline
from potra.table.reads.entries import view_entry
from potra.telegram import notes, sheets
from potra.telegram.conversation import Conversation, Destination
from potra.telegram.registry import REPLIES, SYSTEM_CHATS, action, command


@command("post")
def post(talk: Conversation) -> None:
    """Post a plain message or a photo. For someone who has yet to bring a sheet, it may be that."""
    if not (_answer_in_words(talk) or sheets.take_if_first_sheet(talk)):
        where = talk.destination()
        _write(talk, where, [] if where.whispered else None, _speaker(talk, where))


def _answer_in_words(talk: Conversation) -> bool:
    """Take a reply as the answer to a request that the person owes, if its kind has one. Return whether it did."""
    request = None if talk.draft.photos else talk.replied_to()
    if request is None or request.kind not in REPLIES:
        return False
    if owed := timeline.owed(view_entry(request, viewer_of(talk.account, request.game_id))):
        REPLIES[request.kind](talk, request)
    return owed


@command("whisper", "susurro", gettext_lazy("Write to the master alone, or as a master to one player"))
def whisper(talk: Conversation) -> None:
    """Post a secret between one player and the masters."""
    if not (talk.draft.text or talk.draft.photos):
        raise bad_input(_("Write it after the command: /whisper I pocket the key."))
    where, recipients = Destination(*talk.scene()), []
    if where.viewer.is_master:
        players = [each for each in where.viewer.present(where.scene) if not each.npc]
        recipients = [talk.choose_character("recipient", _("Who is this for?"), where.viewer, players).id]
    _write(talk, where, recipients, _speaker(talk, where))


@command("as", "como", gettext_lazy("Write as one of your characters"), masters=True)
def speak_as(talk: Conversation) -> None:
    """Post as a character that the person picks, such as a master's NPC."""
    if not (talk.draft.text or talk.draft.photos):
        raise bad_input(_("Write it after the command: /as Halt! Who goes there?"))
    where = talk.destination()
    own = [each for each in where.viewer.present(where.scene) if where.viewer.controls(each)]
    speaker = talk.choose_character("speaker", _("As whom?"), where.viewer, own)
    _write(talk, where, [] if where.whispered else None, speaker.id)


def _speaker(talk: Conversation, where: Destination) -> str | None:
    """Return which of a player's characters acts. None is a master as the narrator, or someone with none here."""
    own = [each for each in where.viewer.present(where.scene) if each.id in where.viewer.plays]
    if where.viewer.is_master or not own:
        return None
    return talk.choose_character("speaker", _("As whom?"), where.viewer, own).id


def _write(talk: Conversation, where: Destination, recipients: list[str] | None, speaker: str | None) -> None:
    draft, game = talk.draft, where.viewer.game
    uploaded = [pictures.upload(talk.caller, game.id, talk.photo(each)).value.id for each in draft.photos]
    groups = [uploaded[at : at + pictures.MOST_IN_A_POST] for at in range(0, len(uploaded), pictures.MOST_IN_A_POST)]
    for place, group in enumerate(groups or [[]]):
        entry = posts.post(
            talk.caller,
            where.scene.id,
            "" if place else draft.text,
            character=speaker,
            recipients=recipients,
            pictures=group,
            reply_to=where.secret.id if where.secret else None,
        ).value
        talk.chat.deliveries.filter(entry=entry).update(written_in=draft.message, album=draft.album)


def add_to_album(talk: Conversation, photo: str, album: str) -> bool:
    """Put a photo with the earlier ones of its album, which Telegram hands over one by one. Return if there are any."""
    if waiting := talk.chat.deliveries.filter(entry=None, draft__album=album).first():
        waiting.draft["photos"].append(photo)
        Delivery.objects.filter(pk=waiting.pk).update(draft=waiting.draft)
        return True
    last = talk.chat.deliveries.filter(album=album).select_related("entry").order_by("id").last()
    if last is None or last.entry is None or last.entry.scene_id is None:
        return False
    entry = last.entry
    new = pictures.upload(talk.caller, entry.game_id, talk.photo(photo)).value.id
    if len(had := posts.editable_parts(entry)["pictures"]) < pictures.MOST_IN_A_POST:
        posts.edit_post(talk.caller, entry.id, pictures=[*had, new])
    else:
        more = {"character": entry.character_id, "pictures": [new], "reply_to": entry.id}
        entry = posts.post(talk.caller, last.entry.scene_id, "", **more).value  # type: ignore[arg-type]
        talk.chat.deliveries.filter(entry=entry).update(written_in=last.written_in, album=album)
    return True


def follow_edit(talk: Conversation, message: int, typed: str, text: str) -> None:
    """Make the same edit to the post, or to the waiting command, that a message became."""
    if written := talk.chat.deliveries.filter(written_in=message).order_by("id").first():
        post = Entry.objects.get(pk=written.entry_id or "")
        if any(posts.editable_parts(post).values()):
            posts.edit_post(talk.caller, post.id, text=text)
    elif waiting := talk.chat.deliveries.filter(entry=None, draft__message=message).first():
        Delivery.objects.filter(pk=waiting.pk).update(draft=waiting.draft | {"typed": typed, "text": text})


@action
def take_back(talk: Conversation, post: str) -> str:
    """Undo a post."""
    posts.take_back(talk.caller, post)
    return _("Taken back.")


@command("roll", "tirar", gettext_lazy("Roll a trait, or dice such as 2d6+1"))
def roll(talk: Conversation) -> None:
    """Roll free dice, or else the trait of that name."""
    where, typed = talk.destination(), talk.draft.typed
    roll_trait = SYSTEM_CHATS[where.viewer.game.system].roll_trait
    if roll_trait and not _is_dice(typed):
        roll_trait(talk, where, typed)
    else:
        who = _speaker(talk, where)
        free_rolls.free_roll(talk.caller, where.scene.id, typed, character=who, recipients=where.recipients)


def _is_dice(typed: str) -> bool:
    """Return whether it is meant as dice, even if badly written, so that the error is about them."""
    try:
        dice.roll(typed)
    except BadInput:
        return typed[:1].isdigit()
    return True


@command("scene", "escena", gettext_lazy("Choose the scene that you write in"))
def scene(talk: Conversation) -> None:
    """Switch the current scene."""
    viewer, chosen = talk.scene(ask=True)
    talk.say(_("You are writing in %(scene)s.") % {"scene": notes.place(viewer.game, chosen)}, viewer.game)


@command("pass", "paso", gettext_lazy("Say that you have nothing to add"))
def pass_turn(talk: Conversation) -> None:
    """Say “nothing to add” to what has reached the chat. A post that is still on its way is still owed a reply."""
    viewer, current = talk.scene()
    entries = viewer.entries(current).order_by("-number")
    on_the_way = talk.chat.deliveries.filter(entry__scene=current, batch=None, written_in=None).values("entry")
    read = entries.exclude(pk__in=on_the_way).first()
    awaited.pass_turn(talk.caller, current.id, read.id if read else None)
    talk.say(_("Nothing to add in %(scene)s.") % {"scene": notes.place(viewer.game, current)}, viewer.game)
