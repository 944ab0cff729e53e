"""Reading and writing a character's story and its epilogue, and the who's who."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.formats.story import Readers, StoryColumn, StoryPart
from potra.names import fold
from potra.table.core.conflicts import version_of
from potra.table.core.errors import NotFound
from potra.table.core.viewer import Viewer
from potra.table.gominolas import story_editing, story_texts
from potra.table.models import Character, Game
from potra.table.reads import stories
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm
from potra.web.common.forms import Chips, Line, Text, Values, caller, serve
from potra.wording.stories import readers_name


class TextForm(EditingForm):
    """Edits one text."""

    body = "gominolas/story/text_form.html"

    text = Text(_("Text"), rows=12, required=False)


class NewTextForm(EditingForm):
    """Adds a text under a header of the master's choice."""

    body = TextForm.body

    header = Line(_("Header"), example=_("Fears"))
    readers = Chips(label=_("Who reads it"))
    text = Text(_("Text"), rows=8)


def readers_choices() -> list[tuple[str, str]]:
    """Return the three sets of readers as a field's choices."""
    return [(each.value, readers_name(each)) for each in Readers]


def key_of(column: StoryColumn | StoryPart) -> int:
    """Return what stands for a story column in an address."""
    return version_of(fold(column.header))


def column_at(viewer: Viewer, key: int) -> StoryColumn:
    """Return, for a master, the story column that an address names."""
    for column in story_texts.columns(viewer.game).values():
        if key_of(column) == key:
            return column
    raise NotFound(gettext("That story column has been emptied or deleted."))


def _find(request: Visit, character_id: str, *, masters: bool = False) -> tuple[Viewer, stories.Told]:
    viewer, character = find(request, Character, character_id, masters=masters)
    viewer.must_use_system("gominolas")
    return viewer, stories.told_of(viewer, character)


def character_story(request: Visit, id: str) -> HttpResponse:
    """Show all that the visitor may read of a character's story, on one page that outlasts the Wi-Fi."""
    viewer, told = _find(request, id)
    columns = story_texts.columns(viewer.game).values() if viewer.is_master else ()
    context = {
        "viewer": viewer,
        "title": gettext("My story") if id in viewer.plays else told.character.name,
        "back": f"{reverse('play', args=[viewer.game.id])}?as={id}"
        if id in viewer.plays and not viewer.is_master
        else reverse("game_story" if viewer.is_master else "whos_who", args=[viewer.game.id]),
        "told": told,
        "key_of": key_of,
        "release": stories.release_of(viewer.game),
        "unwritten": [each for each in columns if each not in [part.column for part in told.story]],
    }
    return render(request, "gominolas/story/character.html", context)


def edit_text(request: Visit, id: str, column: int) -> HttpResponse:
    """Edit a character's text in one of the game's columns."""
    viewer, told = _find(request, id, masters=True)
    found, back = column_at(viewer, column), reverse("character_story", args=[id])

    def act(values: Values) -> str:
        story_editing.write_text(caller(request), id, found.header, **values)
        return back

    now = {"text": next((each.text for each in told.story if each.column == found), "")}
    form = TextForm(request.path, request, initial={**now, "opened": now})
    form.fields["text"].label = found.header
    form.fields["text"].help_text = gettext("Read by: %(readers)s.") % {"readers": readers_name(found.readers).lower()}
    return serve(request, form, act, viewer=viewer, title=told.character.name, back=back)


def add_text(request: Visit, id: str) -> HttpResponse:
    """Add a text under a new header."""
    viewer, told = _find(request, id, masters=True)
    back = reverse("character_story", args=[id])

    def act(values: Values) -> str:
        story_editing.write_text(caller(request), id, readers=Readers(values.pop("readers")), **values)
        return back

    form = NewTextForm(request.path, request, initial={"readers": Readers.PLAYER.value, "opened": {"text": ""}})
    form.offer("readers", readers_choices())
    return serve(request, form, act, viewer=viewer, title=told.character.name, back=back)


def epilogue(request: Visit, id: str) -> HttpResponse:
    """Write or edit a character's epilogue."""
    viewer, told = _find(request, id)
    viewer.must_see_sheet(id)
    back = reverse("character_story", args=[id])

    def act(values: Values) -> str:
        story_editing.write_epilogue(caller(request), id, **values)
        messages.success(request, gettext("The epilogue is saved."))
        return f"{back}#epilogue"

    now = {"text": told.epilogue}
    form = TextForm(request.path, request, initial={**now, "opened": now})
    form.fields["text"].label = gettext("What became of %(name)s?") % {"name": told.character.name}
    form.fields["text"].help_text = gettext(
        "The masters read it. When the secrets are lifted, everyone may, and it goes in the book."
    )
    return serve(request, form, act, viewer=viewer, title=gettext("Epilogue"), back=back)


def whos_who(request: Visit, id: str) -> HttpResponse:
    """List the characters with their public texts, and once the secrets are lifted the plots too."""
    viewer, game = find(request, Game, id)
    viewer.must_use_system("gominolas")
    cast = stories.told(viewer)
    context = {
        "viewer": viewer,
        "title": gettext("Who's who"),
        "cast": [each for each in cast if not each.character.hidden],
        "release": stories.release_of(game),
        "headers": len({part.header for each in cast for part in each.story if part.readers is Readers.PUBLIC}),
        "plots": () if viewer.is_master else stories.plots(cast),
    }
    return render(request, "gominolas/story/whos_who.html", context)


urlpatterns = [
    path("characters/<id>/story", character_story, name="character_story"),
    path("characters/<id>/story/new", add_text, name="add_story_text"),
    path("characters/<id>/story/<int:column>", edit_text, name="edit_story_text"),
    path("characters/<id>/epilogue", epilogue, name="epilogue"),
    path("games/<id>/whos-who", whos_who, name="whos_who"),
]
