"""Serving pictures, and setting a portrait."""

from django import forms
from django.http import HttpResponse, HttpResponseNotModified
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from potra.table.models import Character
from potra.table.models.pictures import Picture
from potra.table.play import image_encoding, pictures
from potra.web.common.auth import Visit, find
from potra.web.common.errors import redirect_after_form
from potra.web.common.forms import Form, Values, caller, serve


class PortraitForm(Form):
    """A picture to upload as a portrait."""

    button = _("Use this picture")
    picture = forms.FileField(
        label=_("Picture"),
        widget=forms.FileInput({"accept": "image/*,.heic,.heif"}),
        help_text=_("Up to 25 MB. It is cut square, and whatever the camera noted, such as the place, is removed."),
    )


def picture(request: Visit, id: str) -> HttpResponse:
    """Serve a picture to someone who may see it."""
    # Browsers keep it but ask each time, so it stops showing for whoever may no longer see it.
    _viewer, found = find(request, Picture, id)
    tag = {"ETag": f'"{found.id}"'}
    if found.id in request.headers.get("If-None-Match", ""):
        return HttpResponseNotModified(headers=tag)
    return HttpResponse(pictures.file_of(found), content_type=image_encoding.MEDIA_TYPE, headers=tag)


def portrait(request: Visit, id: str) -> HttpResponse:
    """Set a character's portrait."""
    viewer, character = find(request, Character, id)
    viewer.must_see_sheet(id)
    back = reverse("character", args=[id])

    def act(values: Values) -> str:
        encoded = image_encoding.encode(values["picture"].read(image_encoding.MAX_BYTES + 1), portrait=True)
        pictures.set_portrait(caller(request), id, encoded)
        return back

    form = PortraitForm(request.path, request)
    return serve(
        request, form, act, "scenes/portrait.html", viewer=viewer, who=character, back=back, title=_("Portrait")
    )


@require_POST
def remove_portrait(request: Visit, id: str) -> HttpResponse:
    """Remove a character's portrait."""
    pictures.set_portrait(caller(request), id, None)
    return redirect_after_form(request, reverse("character", args=[id]))


urlpatterns = [
    path("pictures/<id>", picture, name="picture"),
    path("characters/<id>/portrait", portrait, name="portrait"),
    path("characters/<id>/portrait/remove", remove_portrait, name="remove_portrait"),
]
