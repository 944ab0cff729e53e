"""The organiser's pages for the whole story: its columns, releasing it, and lifting the secrets."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.errors import PotraError
from potra.formats.story import Readers
from potra.names import alphabetical
from potra.table.core.conflicts import Clash, EditConflict
from potra.table.core.viewer import Viewer
from potra.table.gominolas import story_editing, story_release, story_texts
from potra.table.reads import stories
from potra.table.reads.lifted_secrets import Secrets
from potra.web.common.auth import Visit
from potra.web.common.edit_forms import EditingForm, Versions
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Chips, Form, ManyChips, Values, caller, character_choices, serve
from potra.web.gominolas.organising import organiser
from potra.web.gominolas.stories import column_at, key_of, readers_choices
from potra.wording.stories import readers_name

_SECRETS = {
    Secrets.PLAY: _("Secret NPCs, and the actions, items and announcements that only some saw"),
    Secrets.MESSAGES: _("Private messages and scenes"),
    Secrets.SHEETS: _("Sheets, and the numbers behind each action"),
    Secrets.NOTES: _("The masters' log, and their notes on characters' pages"),
}


class ReadersForm(EditingForm):
    """Changes who reads a column."""

    readers = Chips(label=_("Who reads it"), help_text=_("It changes for every character, here and on paper."))

    def versions(self, clash: Clash) -> Versions:
        return Versions(str(self.fields["readers"].label), readers_name(clash.theirs), readers_name(clash.mine))


class DeleteColumnForm(Form):
    """Deletes a column."""

    button = _("Delete the column")

    confirm = forms.BooleanField(label=_("Delete its text from every character. This cannot be undone."))


class LiftForm(Form):
    """Chooses what stays shut, and lifts the rest."""

    body = "gominolas/story/lift_form.html"

    shut_columns = ManyChips(label=_("Story columns that stay shut"), required=False)
    shut_secrets = ManyChips(
        label=_("What else stays out of the book"),
        required=False,
        choices=[(each.value, name) for each, name in _SECRETS.items()],
        help_text=_("Ask the players before you open their messages. A sheet may have its player's phone number."),
    )
    shut_characters = ManyChips(
        label=_("Characters that stay shut"),
        required=False,
        help_text=_("Their story, epilogue and sheet, and every secret that they had a part in."),
    )
    confirm = forms.BooleanField(label=_("The game is over, and I understand that this cannot be unread"))
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, request: Visit, viewer: Viewer) -> None:
        release, columns = stories.release_of(viewer.game), story_texts.columns(viewer.game)
        secret = {key: each.header for key, each in columns.items() if each.readers is not Readers.PUBLIC}
        chosen_before = release.lifted or release.shut_secrets
        self.saved = {
            "shut_columns": [header for key, header in secret.items() if key in release.shut_headers],
            "shut_characters": release.shut_characters,
            "shut_secrets": release.shut_secrets if chosen_before else list(story_release.USUALLY_SHUT),
        }
        version = story_release.version_of_secrets(viewer.game)
        super().__init__(request.path, request, initial={**self.saved, "version": version})
        self.offer("shut_columns", [(each, each) for each in secret.values()])
        cast = sorted(viewer.characters().only("name"), key=lambda each: alphabetical(each.name))
        self.offer("shut_characters", character_choices(cast))

    def refuse(self, error: PotraError) -> None:
        """Show the error. After someone else's change, whatever either of them keeps shut is marked."""
        if not isinstance(error, EditConflict):
            super().refuse(error)
            return
        self.add_error(None, _("The story or the choices changed meanwhile. Check what is marked, and send it again."))
        self.replace_data("version", [str(self.initial["version"])])
        for name, saved in self.saved.items():
            self.replace_data(name, [*self.cleaned_data[name], *saved])


def _to_story(game_id: str) -> str:
    return reverse("game_story", args=[game_id])


def game_story(request: Visit, id: str) -> HttpResponse:
    """Show the organiser the whole story, and the steps that let it out."""
    viewer = organiser(request, id)
    cast = stories.told(viewer)
    context = {
        "viewer": viewer,
        "title": gettext("Story"),
        "cast": cast,
        "key_of": key_of,
        "plots": stories.plots(cast),
        "columns": list(story_texts.columns(viewer.game).values()),
        "release": stories.release_of(viewer.game),
    }
    return render(request, "gominolas/story/game.html", context)


@require_POST
def release(request: Visit, id: str) -> HttpResponse:
    """Release the players' stories or take them back, or start or stop asking for epilogues."""
    sent = {name: request.POST[name] == "1" for name in ("released", "epilogues_asked") if name in request.POST}
    story_release.set_release(caller(request), id, **sent)
    return redirect_after_form(request, _to_story(id))


def column_readers(request: Visit, id: str, column: int) -> HttpResponse:
    """Change who reads a column."""
    viewer = organiser(request, id)
    found = column_at(viewer, column)

    def act(values: Values) -> str:
        story_editing.set_readers(
            caller(request), id, found.header, Readers(values["readers"]), opened=values["opened"]
        )
        return _to_story(id)

    now = {"readers": found.readers.value}
    form = ReadersForm(request.path, request, initial={**now, "opened": now})
    form.offer("readers", readers_choices())
    context = {"viewer": viewer, "title": found.header, "back": _to_story(id), "column": column}
    return serve(request, form, act, "gominolas/story/column.html", **context)


def delete_column(request: Visit, id: str, column: int) -> HttpResponse:
    """Delete a column, once that is confirmed."""
    viewer = organiser(request, id)
    header = column_at(viewer, column).header

    def act(_values: Values) -> str:
        story_editing.delete_column(caller(request), id, header)
        return _to_story(id)

    return serve(request, DeleteColumnForm(request.path, request), act, viewer=viewer, title=header, back=_to_story(id))


def lift(request: Visit, id: str) -> HttpResponse:
    """Warn of what lifting the secrets shows, and lift all that is not marked to stay shut."""
    viewer = organiser(request, id)

    def act(values: Values) -> str:
        story_release.lift_secrets(caller(request), id, **values)
        messages.success(request, gettext("The secrets are lifted. Everyone's book now tells the game."))
        return _to_story(id)

    context = {"viewer": viewer, "title": gettext("Lift the secrets"), "back": _to_story(id)}
    return serve(request, LiftForm(request, viewer), act, "gominolas/story/lift.html", **context)


@require_POST
def shut_again(request: Visit, id: str) -> HttpResponse:
    """Stop showing what was lifted."""
    story_release.shut_secrets_again(caller(request), id)
    return redirect_after_form(request, _to_story(id))


urlpatterns = [
    path("games/<id>/story", game_story, name="game_story"),
    path("games/<id>/story/release", release, name="release_story"),
    path("games/<id>/story/lift", lift, name="lift_secrets"),
    path("games/<id>/story/shut", shut_again, name="shut_secrets"),
    path("games/<id>/story/<int:column>", column_readers, name="story_column"),
    path("games/<id>/story/<int:column>/delete", delete_column, name="delete_story_column"),
]
