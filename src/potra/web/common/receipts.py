"""Telling whether a form has arrived before, for a page that lost the answer."""

from django.http import HttpRequest, JsonResponse
from django.urls import path

from potra.table.core.command import Caller, has_arrived

_REPEAT = "potra.repeat"


def _has_arrived(request: HttpRequest, key: str | None) -> bool:
    token = getattr(request, "token", None)
    return token is not None and has_arrived(Caller(token.account, key))


def is_repeat(request: HttpRequest) -> bool:
    """Return whether the posted key had been spent when this was first asked."""
    if _REPEAT not in request.META:
        request.META[_REPEAT] = _has_arrived(request, request.POST.get("key"))
    return bool(request.META[_REPEAT])


def was_repeated(request: HttpRequest) -> bool:
    """Return whether this request's write was answered from its receipt."""
    return bool(request.META.get(_REPEAT))


def receipt(request: HttpRequest) -> JsonResponse:
    """Say whether the visitor's form with that key has done its write."""
    return JsonResponse({"arrived": _has_arrived(request, request.GET.get("key"))})


urlpatterns = [path("receipt", receipt, name="receipt")]
