"""A scene: its timeline, what is pending in it, the party beside it, and writing in it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.vary import vary_on_headers

from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import NotFound
from potra.table.core.viewer import Viewer
from potra.table.models import Character, Entry, Scene
from potra.table.news import awaited
from potra.table.play import bookmarks, free_rolls, posts, scenes
from potra.table.reads import party, timeline
from potra.table.reads.entries import view_entry
from potra.table.reads.recent_entries import RecentEntries, recent_entries
from potra.table.systems.registry import system_of
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Values, caller, serve
from potra.web.common.frames import BACKGROUND, frame_for
from potra.web.common.redirects import to_entry
from potra.web.common.registry import SYSTEM_PAGES
from potra.web.entries import pending
from potra.web.scenes.partial_refresh import HELD, PartialRefresh
from potra.web.scenes.post_forms import EditForm, FreeRollForm, PostForm

# More than these fold away: a live game has forty players.
MOST_LISTED = 6
MOST_IN_THE_PARTY = 12


@vary_on_headers(HELD, BACKGROUND)
def scene(request: Visit, id: str) -> HttpResponse:
    """Show a page of a scene. The newest also has the pending requests and the post form."""
    viewer, found = find(request, Scene, id)
    cursors = {name: request.GET.get(name) for name in ("before", "after", "at")}
    page = timeline.page(viewer, found, size=timeline.WEB_PAGE, parts=False, **cursors)
    newest = not any(cursors.values())
    if cursors["after"] and page.entries and not page.after:
        return redirect("entry", page.entries[0]["id"])
    refresh = PartialRefresh(request, viewer, found)
    unread = (
        None
        if viewer.viewing_as
        else bookmarks.mark_displayed_as_read(viewer, found, page.numbers, quietly=refresh.in_background)
    )
    context: Values = {
        "frame": frame_for(request),
        "viewer": viewer,
        "scene": found,
        "cast": scenes.cast_of(viewer, found),
        "page": page,
        "drawings": refresh.entries(timeline.for_display(page.entries)),
        "newest": newest,
        "first_unread": unread,
        "unread_elsewhere": all(each["id"] != unread for each in page.entries),
    }
    waiting = timeline.pending(viewer, found)
    if newest:
        form = PostForm(viewer, found)
        form.start_after(page.entries)
        context |= {"post_form": form, "composer": refresh.composer(form)}
        context |= pending.cards_context(viewer, waiting, request.GET.get(pending.OPEN))
        present, recent = form.present, form.recent
    else:
        present, recent = viewer.present(found), recent_entries(viewer, found)
    context |= _party_context(viewer, found, present)
    context["state"] = _waiting_context(viewer, found, waiting, recent)
    return render(request, "scenes/scene.html", context)


def _party_context(viewer: Viewer, scene: Scene, present: list[Character]) -> Values:
    own_first = sorted(present, key=lambda each: (each.id not in viewer.plays, each.seat_id is None))
    # One face stands for a whole group.
    leaders = {each.group_id: each for each in reversed(present)}
    faces = [each for each in own_first if each.group_id is None or leaders[each.group_id] is each]
    shown = faces[: max(MOST_IN_THE_PARTY, len(viewer.plays))]
    return {
        "present": present,
        "party": party.members(viewer, shown),
        "rest_of_party": [each for each in own_first if each not in shown],
        "resource": system_of(viewer.game).resource,
        **SYSTEM_PAGES[viewer.game.system].scene_context(viewer, scene, shown),
    }


def _waiting_context(viewer: Viewer, scene: Scene, waiting: list[EntryView], recent: RecentEntries) -> Values:
    participants = awaited.Participants(viewer)
    waits = sorted(awaited.in_scene(participants, scene, waiting, recent), key=lambda each: not each.yours)
    mentioned = [each.away for each in waits]
    present = [*participants.masters, *participants.playing_in(scene)] if participants.away and not scene.closed else []
    return {
        "waits": waits[:MOST_LISTED],
        "more": waits[MOST_LISTED:],
        "characters": {character["id"] for each in waits for character in each.characters},
        "away": [each for seat, each in participants.away.items() if seat in present and each not in mentioned],
        "may_pass": any(each.yours and each.reply for each in waits),
        "may_remind": any(not each.yours and not each.away for each in waits),
    }


def post(request: Visit, id: str) -> HttpResponse:
    """Write a post."""
    viewer, found = find(request, Scene, id)
    return _compose(request, PostForm(viewer, found, request), title=_("Write a post"))


def reply(request: Visit, id: str) -> HttpResponse:
    """Reply to an entry, to the same readers."""
    viewer, entry = find(request, Entry, id)
    if entry.scene is None:
        raise NotFound
    form = PostForm(viewer, entry.scene, request, replying=entry)
    return _compose(request, form, title=_("Reply"), about=view_entry(entry, viewer))


def _compose(request: Visit, form: PostForm, **context: object) -> HttpResponse:
    viewer, scene = form.viewer, form.scene
    if not form.is_bound:
        last = viewer.entries(scene).order_by("-number").first()
        form.initial["seen"] = last.id if last else posts.START

    def act(values: Values) -> str:
        return to_entry(posts.post(caller(request), scene.id, **values).value)

    form.take_uploads(request, viewer)
    return serve(request, form, act, "forms/page.html", viewer=viewer, scene=scene, **context)


def edit(request: Visit, id: str) -> HttpResponse:
    """Edit a post."""
    viewer, entry = find(request, Entry, id)
    posts.must_be_editable(viewer, entry)
    view = view_entry(entry, viewer)
    was = posts.editable_parts(entry)

    def act(values: Values) -> str:
        posts.edit_post(caller(request), id, **values)
        return reverse("entry", args=[id])

    form = EditForm(request.path, request, initial=was | {"opened": was})
    form.take_uploads(request, viewer)
    return serve(request, form, act, viewer=viewer, scene=entry.scene, title=_("Edit the post"), e=view)


def free_roll(request: Visit, id: str) -> HttpResponse:
    """Roll any dice in a scene."""
    viewer, found = find(request, Scene, id)

    def act(values: Values) -> str:
        return to_entry(free_rolls.free_roll(caller(request), id, **values).value)

    return serve(request, FreeRollForm(viewer, found, request), act, viewer=viewer, scene=found, title=_("Free roll"))


urlpatterns = [
    path("scenes/<id>", scene, name="scene"),
    path("scenes/<id>/post", post, name="post"),
    path("scenes/<id>/roll", free_roll, name="free_roll"),
    path("entries/<id>/reply", reply, name="reply"),
    path("entries/<id>/edit", edit, name="edit_post"),
]
