"""The API put together, with its OpenAPI document."""

from typing import Any

from django.urls import URLPattern, URLResolver, path, re_path
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema

from potra import __version__
from potra.api.common.calls import Bearer, ObjectsOnly
from potra.api.common.errors import handle_errors, no_such_route, strict_query
from potra.table.core.discovery import import_all

_ERRORS = {
    401: "`unauthenticated`",
    403: "`forbidden`: you may see it, but not do that",
    404: "`not_found`, also for what you may not see",
    409: "A refusal by the rules, or `already_resolved`",
    413: "`too_large`",
    422: "`bad_input`, or `key_reused` with another body",
    429: "`rate_limited`: see `Retry-After`",
    503: "`unavailable`: the disk is full or the database is down",
}
_TEXT = {"type": "string"}
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {"type": "object", "required": ["code", "message"], "properties": {"code": _TEXT, "message": _TEXT}}
    },
}
_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "required": False,
    "schema": _TEXT,
    "description": "A call repeated with the same key takes effect once, and gets the same answer.",
}


class Api(NinjaAPI):
    """The API, with operation ids that are its functions' names."""

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Add what all routes share, so that none has to say it."""
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Error"] = _ERROR
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for methods in schema["paths"].values():
            for method, operation in methods.items():
                operation["responses"] |= {
                    status: {"description": meaning, "content": content} for status, meaning in _ERRORS.items()
                }
                if method == "post":
                    operation["parameters"].append(_KEY)
        return schema


api = Api(
    title="Potra",
    version=__version__,
    description="The referee for Fanhunter and Sistema Gominolas. Messages follow `Accept-Language`: `es` or `en`.",
    urls_namespace="api",
    auth=Bearer(),
    parser=ObjectsOnly(),
)
handle_errors(api)
api.add_decorator(strict_query, mode="view")
for module in import_all("potra.api"):
    if hasattr(module, "router"):
        api.add_router("", module.router)

urlpatterns: list[URLPattern | URLResolver] = [path("v1/", api.urls), re_path("", no_such_route)]
