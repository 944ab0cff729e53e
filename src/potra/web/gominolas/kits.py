"""Printing the kit and the poster."""

from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from potra.formats.kit import Part
from potra.names import alphabetical
from potra.outputs.gominolas import kits
from potra.table.accounts import server_address
from potra.table.core.errors import bad_input
from potra.table.gominolas import rosters
from potra.table.gominolas.kits import invite_cast
from potra.table.models import Character
from potra.web.common.auth import Visit, find, origin
from potra.web.common.forms import Chips, Form, ManyChips, Values, caller, serve
from potra.web.gominolas.organising import download, organiser
from potra.wording import explain
from potra.wording.catalogue import current_language

PDF = "application/pdf"
_PARTS = {
    Part.CARDS: _("Pocket cards"),
    Part.BADGES: _("Badges"),
    Part.LABELS: _("Bag labels"),
    Part.RULES: _("Rules summary"),
    Part.ROSTER: _("Masters' roster"),
    Part.RECOUNT: _("Recount sheet"),
    Part.BLANKS: _("Blank cards"),
    Part.OBSTACLES: _("Obstacles"),
    Part.ITEMS: _("Items"),
    Part.REMINDERS: _("Reminders"),
    Part.PACKETS: _("Packets"),
    Part.BOOK: _("Masters' book"),
}


class KitForm(Form):
    """The language and the parts of the kit to print."""

    language = Chips(label=_("Language"), choices=settings.LANGUAGES)
    parts = ManyChips(label=_("What to print"), choices=[(part.value, name) for part, name in _PARTS.items()])
    folding = forms.BooleanField(
        label=_("Folding obstacle cards"),
        required=False,
        help_text=_("With the difficulty inside in place of a code: one try, on paper, with the server off."),
    )


def _kit_form(request: Visit, only: str | None, **options: object) -> KitForm:
    parts = [each.value for each in (kits.OWN_PARTS if only else Part)]
    form = KitForm(
        request.get_full_path(),
        None if options else request,
        initial={"language": current_language(), "parts": parts},
        **options,
    )
    form.offer(
        "parts",
        [(each, _PARTS[Part(each)]) for each in ([*parts, Part.ITEMS.value, Part.PACKETS.value] if only else parts)],
    )
    return form


def kit_page(request: Visit, id: str) -> HttpResponse:
    """Offer the kit, or one character's reprint. Sending the form invites the cast and leads to the PDF."""
    viewer, only = organiser(request, id), request.GET.get("character")
    contents = kits.contents(viewer, only)

    def act(values: Values) -> str:
        invite_cast(caller(request), id)
        # Phones fetch a download afresh, and by GET.
        asked = {name: value for name, value in {**values, "character": only}.items() if value}
        return f"{reverse('kit_pdf', args=[id])}?{urlencode(asked, doseq=True)}"

    context = {
        "title": gettext("Reprint %(name)s") % {"name": contents.characters[0].sheet.name} if only else _("The kit"),
        "contents": contents,
        "only": only,
        "seated": rosters.active_characters(viewer).filter(pk=only, seat__isnull=False).exists()
        and not contents.characters[0].code,
        "cast": sorted(rosters.active_characters(viewer).only("name"), key=lambda each: alphabetical(each.name)),
        "notices": [explain(each) for each in contents.notices()],
        "public": kits.is_public(),
    }
    return serve(request, _kit_form(request, only), act, "gominolas/kit/kit.html", viewer=viewer, **context)


def kit_pdf(request: Visit, id: str) -> HttpResponse:
    """Download the kit with the options in the query string."""
    viewer, only = organiser(request, id), request.GET.get("character")
    form = _kit_form(request, only, data=request.GET)
    if not form.is_valid():
        raise bad_input(gettext("Choose the language and the parts on the kit's page."))
    values = form.cleaned_data
    contents = kits.contents(viewer, only, folding=values["folding"])
    name = contents.characters[0].sheet.name if only else contents.title
    return download(contents.printed(values["language"], values["parts"]).pdf, PDF, f"kit {name}", "pdf")


def packet_pdf(request: Visit, id: str) -> HttpResponse:
    """Download one character's packet, to send ahead."""
    viewer, character = find(request, Character, id, masters=True)
    printout = kits.contents(viewer, id).printed(current_language(), [Part.PACKETS])
    return download(printout.pdf, PDF, gettext("Packet of {name}").format(name=character.name), "pdf")


def poster(request: Visit, id: str) -> HttpResponse:
    """Show the address that the poster will carry, and who can reach it."""
    viewer, url = organiser(request, id), server_address.base(origin(request))
    context = {"viewer": viewer, "title": _("Poster"), "url": url, "reach": server_address.reach(url)}
    return render(request, "gominolas/kit/poster.html", context)


def poster_pdf(request: Visit, id: str) -> HttpResponse:
    """Download the poster."""
    viewer = organiser(request, id)
    printout = kits.poster(viewer, origin(request), request.GET.get("network", ""))
    return download(printout.pdf, PDF, f"{gettext('Poster')} {viewer.game.name}", "pdf")


urlpatterns = [
    path("games/<id>/kit", kit_page, name="kit"),
    path("games/<id>/kit.pdf", kit_pdf, name="kit_pdf"),
    path("characters/<id>/packet.pdf", packet_pdf, name="packet_pdf"),
    path("games/<id>/poster", poster, name="poster"),
    path("games/<id>/poster.pdf", poster_pdf, name="poster_pdf"),
]
