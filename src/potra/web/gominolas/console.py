"""The masters' console and the player's card, and the small things done from them."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from potra.errors import BadInput
from potra.table.core.conflicts import Clash
from potra.table.core.entry_kind import KINDS, EntryView
from potra.table.core.viewer import Viewer
from potra.table.gominolas import bids, blows, console, fight_views, luck, masters_log, recounts, room, rulings, vitals
from potra.table.gominolas.announcements import ANNOUNCEMENT
from potra.table.gominolas.fight_state import FIGHT, fight_of
from potra.table.gominolas.items import HANDOVER
from potra.table.gominolas.rosters import active_characters
from potra.table.models import Character, Entry, Game
from potra.table.models.record import HIT_POINTS, LUCK_SWEETS, SWEETS
from potra.table.reads import profiles, timeline
from potra.table.reads.entries import view_entry
from potra.table.systems.hooks import names_of
from potra.web.common.auth import Visit, find
from potra.web.common.edit_forms import EditingForm, Versions
from potra.web.common.forms import Chips, Form, Number, Values, caller, reason_field, serve
from potra.web.common.labels import resource
from potra.web.common.registry import answer_forms
from potra.web.gominolas.mentions import mentions
from potra.web.gominolas.redirects import own_character, to_card, to_live_entry

MOST_FOUND = 8
ON_THE_CARD = 5
NOTES_SHOWN = 3


def pending_card(viewer: Viewer, request: EntryView) -> Values:
    """Return what the card of a pending request draws."""
    return {"e": request, "owed": timeline.owed(request), **answer_forms(viewer, request)}


def play(request: Visit, id: str) -> HttpResponse:
    """Show a master the console, and a player their card."""
    viewer, game = find(request, Game, id)
    if game.system != "gominolas" or not (viewer.is_master or viewer.plays):
        return redirect("game", id)
    return _console(request, viewer) if viewer.is_master else _card(request, viewer)


def _console(request: Visit, viewer: Viewer) -> HttpResponse:
    typed = request.GET.get("q", "").strip()[:200]
    everyone = "everyone" in request.GET
    found = console.search(viewer, typed) if typed or everyone else []
    listed = found if everyone else found[:MOST_FOUND]
    now = vitals.of_all(listed)
    context: Values = {
        "viewer": viewer,
        "typed": typed,
        "found": [{"character": each, "player": console.player_of(each), "vitals": now[each.id]} for each in listed],
        "more": len(found) - len(listed),
    }
    if request.headers.get("HX-Target") == "found":  # each letter typed asks for this part alone
        return render(request, "gominolas/console.html", context)
    try:
        seen, before = room.view_room(viewer, request.GET.get("faction")), request.GET.get("before")
    except BadInput:  # the faction was renamed while the console was open
        return redirect(request.path)
    page = (
        console.recent_among(viewer, seen.faction.members, before)
        if seen.faction
        else console.recent(viewer, None, before)
    )
    waiting = [each for each in console.pending(viewer) if each["kind"] not in (blows.STRIKE.name, bids.BIDDING.name)]
    shown = seen.concerning(waiting)
    context |= {
        "nobody": not active_characters(viewer).exists(),
        "pending": [{"e": each, "owed": timeline.owed(each), "with": _other_master(viewer, each)} for each in shown],
        "elsewhere": sum(map(timeline.owed, waiting)) - sum(map(timeline.owed, shown)),
        "ties": seen.concerning(console.ties(viewer)),
        "fights": [each for each in fight_views.view_open(viewer) if seen.has_any(each["fighters"])],
        "room": seen,
        "reminders": masters_log.reminders(viewer),
        "notes": masters_log.page(viewer, size=NOTES_SHOWN).entries,
        "mentions": mentions(viewer, typed),
        "recent": page.entries,
        "older": page.before,
    }
    return render(request, "gominolas/console.html", context)


def _other_master(viewer: Viewer, request: EntryView) -> str | None:
    """Return the name of another master who entered the request, and so is presumably seeing to it."""
    author = request["author"]
    return author["name"] if author and author["role"] == "master" and author["id"] != viewer.seat.id else None


def _card(request: Visit, viewer: Viewer) -> HttpResponse:
    own = viewer.cast(sorted(viewer.plays))
    character = next((each for each in own if each.id == request.GET.get("as")), own[0])
    page = console.recent(viewer, character, request.GET.get("before"), ON_THE_CARD)
    waiting = [each for each in console.pending(viewer) if timeline.owed(each) or _belongs_on_card(viewer, each)]
    context = {
        "viewer": viewer,
        "character": character,
        "own": own,
        "sheet": profiles.profile(viewer, character).sheet,
        "pending": [pending_card(viewer, each) for each in sorted(waiting, key=timeline.owed, reverse=True)],
        "fights": fight_views.view_open(viewer),
        "recent": page.entries,
        "older": page.before,
    }
    return render(request, "gominolas/card.html", context)


def _belongs_on_card(viewer: Viewer, request: EntryView) -> bool:
    """Return whether the card lists the request: in a scene, other people's are left out."""
    character = request["character"]
    return request["scene"] is None or (character is not None and character["id"] in viewer.plays)


def live_entry(request: Visit, id: str) -> HttpResponse:
    """Show one action with its result, at an address that stays put while other masters work."""
    viewer, entry = find(request, Entry, id)
    if entry.scene_id:
        return redirect("entry", id)
    if entry.kind == FIGHT.name:
        return redirect("fight", id)
    if (place := to_live_entry(entry)) != request.path:
        return redirect(place)
    has_page = entry.kind in (*console.REQUESTS, *names_of(ANNOUNCEMENT, HANDOVER, masters_log.LOG_NOTE))
    if viewer.game.system != "gominolas" or not (has_page or KINDS[entry.kind].annullable):
        known = entry.character_id and viewer.can_see_sheet(entry.character_id)
        return redirect("character", entry.character_id) if known else redirect("game", entry.game_id)
    view = view_entry(entry, viewer)
    if view["resolved_by"]:
        view = view_entry(viewer.get(Entry, view["resolved_by"]), viewer)
    turn = pending_card(viewer, view) if view["awaiting"] else None
    context = {"viewer": viewer, "e": view, "turn": turn, "back": to_card(viewer)}
    return render(request, "gominolas/live_entry.html", context)


class LuckForm(Form):
    """Asks what a luck sweet is for."""

    body = "gominolas/luck_form.html"

    reason = reason_field(_("What are you trying?"))
    retry = forms.BooleanField(label=_("I have already failed at this"), required=False)


class RulingForm(Form):
    """Asks for a master's ruling on a player's next effort."""

    body = "gominolas/ruling_form.html"

    reason = reason_field(_("Climbing the wall"))
    difficulty = Number(_("Difficulty"), help_text=_("The player sees it, and the result comes at once."))
    obligatory = Number(_("Obligatory sweets"), least=0, help_text=_("Leave it empty for the usual cost. 0 waives it."))
    modifier = Number(_("Modifier"), blank=0)


class RecountForm(EditingForm):
    """Asks for a new count of one balance."""

    body = "gominolas/recount_form.html"

    kind = Chips(label=_("What to correct"), initial=SWEETS)
    amount = Number(_("How many there are now"), required=True)
    reason = reason_field()

    def versions(self, clash: Clash) -> Versions:
        return Versions(resource(clash.part), str(clash.theirs), str(clash.mine))


def _context(viewer: Viewer, character: Character, title: object) -> Values:
    back = reverse("character_acts", args=[character.id]) if viewer.is_master else to_card(viewer, character)
    page = {"template": "gominolas/for_character.html", "title": title, "back": back}
    return {**page, "viewer": viewer, "character": character}


def eat_luck(request: Visit, id: str) -> HttpResponse:
    """Serve the form that eats a luck sweet."""
    viewer, character = own_character(request, id)

    def eat(values: Values) -> str:
        return to_live_entry(luck.eat_luck(caller(request), id, **values).value)

    return serve(request, LuckForm(request.path, request), eat, **_context(viewer, character, _("A luck sweet")))


def announce(request: Visit, id: str) -> HttpResponse:
    """Serve the form that announces a ruling."""
    viewer, character = own_character(request, id)
    viewer.must_be_master()

    def rule(values: Values) -> str:
        rulings.announce(caller(request), id, **values)
        messages.success(request, _("Announced to %(name)s.") % {"name": character.name})
        return to_card(viewer)

    form = RulingForm(request.path, request)
    return serve(request, form, rule, **_context(viewer, character, _("Announce to their phone")))


def recount(request: Visit, id: str) -> HttpResponse:
    """Serve the form that recounts a bag, or for a master heals or corrects."""
    viewer, character = own_character(request, id)
    kinds = [(SWEETS, _("Sweets")), (HIT_POINTS, _("Hit points")), (LUCK_SWEETS, _("Luck sweets"))]
    now = vitals.of(character)
    form = RecountForm(request.path, request, initial={"kind": request.GET.get("kind", SWEETS), "opened": now.amounts})
    form.offer("kind", kinds if viewer.is_master else kinds[:1])
    if not viewer.is_master:  # a master may pick another kind, which this number would not suit
        form.initial["amount"] = now.bag
    context = _context(viewer, character, _("Heal or correct") if viewer.is_master else _("Count the bag"))

    def save(values: Values) -> str:
        kind, amount, extra = values["kind"], values["amount"], {"reason": values["reason"]}
        if isinstance(shown := (values["opened"] or {}).get(kind), int):
            extra["shown"] = shown
        recounts.recount(caller(request), id, kind, amount, **extra)
        said = {"name": character.name, "what": resource(kind), "amount": amount}
        messages.success(request, _("Written down for %(name)s. %(what)s: %(amount)d.") % said)
        state = fight_of(character)
        return reverse("fight", args=[state.entry.id]) if state else str(context["back"])

    return serve(request, form, save, **context)


urlpatterns = [
    path("games/<id>/play", play, name="play"),
    path("entries/<id>/live", live_entry, name="live_entry"),
    path("characters/<id>/luck", eat_luck, name="eat_luck"),
    path("characters/<id>/ruling", announce, name="announce"),
    path("characters/<id>/recount", recount, name="recount_character"),
]
