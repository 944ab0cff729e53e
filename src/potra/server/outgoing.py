"""HTTP requests to other servers. Import it late: `requests` takes memory that most servers never need."""

from typing import Any

import requests
from requests.adapters import HTTPAdapter

from potra import certificates


class _SystemCertificates(HTTPAdapter):
    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> tuple[Any, Any]:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": certificates.context()}


def session() -> requests.Session:
    """Return a session that trusts the system's certificates."""
    made = requests.Session()
    made.mount("https://", _SystemCertificates())
    return made
