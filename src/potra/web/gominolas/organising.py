"""What the organiser's pages share."""

from fractions import Fraction

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.formats.roster import read_ratio
from potra.table.core.viewer import Viewer
from potra.table.gominolas.bag_filling import Filling
from potra.table.models import Game
from potra.web.common.auth import Visit, find
from potra.web.common.forms import Form, Line, Number
from potra.wording import explain
from potra.wording.catalogue import current_language


def organiser(request: Visit, game_id: str) -> Viewer:
    """Return the visitor as a master of that Gominolas game, or refuse."""
    viewer, _game = find(request, Game, game_id, masters=True)
    viewer.must_use_system("gominolas")
    return viewer


def download(content: bytes, media_type: str, name: str, ending: str) -> HttpResponse:
    """Return a response that the browser saves as a file, and does not cache."""
    disposition = content_disposition_header(True, f"{slugify(name)[:80]}.{ending}")
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition, "Cache-Control": "no-store"})


def ratio_text(filling: Filling) -> str:
    """Return the filling's ratio as text, with a decimal comma in Spanish."""
    return filling.typed_ratio.replace(".", "," if current_language() == "es" else ".")


class FillingForm(Form):
    """The ratio and the base by which bags are filled."""

    ratio = Line(_("Sweets per pequi"), attrs={"inputmode": "decimal"}, required=False)
    base = Number(_("Base bag"), least=0, blank=0)

    def clean_ratio(self) -> Fraction:
        """Read the ratio as an exact fraction. An empty box is 1."""
        try:
            return read_ratio(self.cleaned_data["ratio"] or "1")
        except PotraError as error:
            raise ValidationError(explain(error)) from None

    @property
    def filling(self) -> Filling | None:
        """The filling that the form holds, or None while either box is mistyped."""
        ratio, base = self.values["ratio"], self.values["base"]
        if ratio is None or base is None:
            return None
        return Filling(ratio if isinstance(ratio, Fraction) else read_ratio(ratio), base)
