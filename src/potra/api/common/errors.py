"""Every error as `{"error": {"code", "message"}}`."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from potra.errors import PotraError
from potra.table.core.errors import NotFound, Unauthenticated, bad_input, status_of
from potra.wording import explain
from potra.wording.phrases import excerpt


def error_response(request: HttpRequest, error: PotraError) -> HttpResponse:
    """Return the JSON response for an error, in the caller's language."""
    response = JsonResponse({"error": {"code": error.code, "message": explain(error)}}, status=status_of(error))
    if isinstance(error, Unauthenticated):
        response["WWW-Authenticate"] = "Bearer"
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    """Answer 404 for a path that the API does not have."""
    return error_response(request, NotFound(_("There is no such route. /api/v1/openapi.json lists them.")))


def wrong_method(request: HttpRequest, allowed: str) -> HttpResponse:
    """Answer 405, naming the `allowed` methods."""
    response = error_response(request, bad_input(_("This route takes only %(methods)s.") % {"methods": allowed}))
    response.status_code, response["Allow"] = 405, allowed
    return response


def strict_query(run: Any) -> Any:
    """Make a route refuse unknown query parameters. Ninja would take `?lukc=2` as no luck."""
    operation = run.__self__
    known = {
        key
        for model in operation.models
        if model.__ninja_param_source__ == "query"
        for key in model.__ninja_flatten_map__
    }

    @wraps(run)
    def checked(request: HttpRequest, **path: Any) -> Any:
        for key in request.GET.keys() - known:
            return error_response(
                request, bad_input(_("“%(key)s” is not a key of this route.") % {"key": excerpt(key)})
            )
        return run(request, **path)

    return checked


def handle_errors(api: NinjaAPI) -> None:
    """Make the API answer Potra's errors, and Ninja's own, in the same form."""

    @api.exception_handler(PotraError)
    def refused(request: HttpRequest, error: Any) -> HttpResponse:
        return error_response(request, error)

    @api.exception_handler(AuthenticationError)
    def unknown_caller(request: HttpRequest, error: Any) -> HttpResponse:
        return error_response(request, Unauthenticated(_("Send a valid token, as “Authorization: Bearer TOKEN”.")))

    @api.exception_handler(HttpError)
    def unreadable(request: HttpRequest, error: Any) -> HttpResponse:
        if isinstance(error.__cause__, PotraError):  # ninja wraps whatever the parser raises
            return error_response(request, error.__cause__)
        why = excerpt(error.__cause__ or error, 200)
        return error_response(
            request, bad_input(_("The body must be a JSON object, and it is not: %(why)s") % {"why": why})
        )

    @api.exception_handler(ValidationError)
    def ill_formed(request: HttpRequest, error: Any) -> HttpResponse:
        return error_response(request, bad_input(" ".join(dict.fromkeys(map(_fault, error.errors[:10])))))


def _fault(fault: dict[str, Any]) -> str:
    """Return one of pydantic's complaints as a sentence that names the key."""
    # The first parts name where ninja found it; pydantic adds the member of a union that it tried.
    where, *path = fault["loc"]
    parts = [part for part in path[where == "body" :] if part not in ("int", "str") and "[" not in str(part)]
    key = excerpt(".".join(map(str, parts)).encode("utf-8", "replace").decode() or where)
    if fault["type"] == "missing":
        return _("“%(key)s” is missing.") % {"key": key}
    if fault["type"] == "extra_forbidden":
        return _("“%(key)s” is not a key of this route.") % {"key": key}
    expected = {
        "int": _("a whole number"),
        "string": _("text"),
        "bool": _("true or false"),
        "list": _("a list"),
        "model": _("a JSON object"),
        "literal": fault.get("ctx", {}).get("expected"),
    }.get(fault["type"].partition("_")[0])
    if expected and fault["type"].endswith(("_type", "_parsing", "_error")):
        return _("“%(key)s” must be %(expected)s.") % {"key": key, "expected": expected}
    return _("“%(key)s” is not valid: %(why)s.") % {"key": key, "why": fault["msg"]}
