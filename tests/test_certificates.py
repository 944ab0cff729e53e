"""Mail's own tests cover its use of the same context."""

import asyncio
import ssl
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import pytest
import requests
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from potra.server import outgoing


class Answer(BaseHTTPRequestHandler):
    def do_POST(self):
        body = b'{"ok": true, "result": {"id": 1, "is_bot": true, "first_name": "Potra"}}'
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def private(tmp_path):
    """The address of a server that only a private authority vouches for, and that authority's file."""
    key, name, now = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=a"), datetime.now(UTC)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    draft = draft.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    certificate = draft.add_extension(x509.BasicConstraints(True, None), True).sign(key, hashes.SHA256())
    file, context = tmp_path / "authority.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    file.write_bytes(secret + certificate.public_bytes(Encoding.PEM))
    context.load_cert_chain(file)
    with HTTPServer(("127.0.0.1", 0), Answer) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}", str(file)
        server.shutdown()


def test_push_refuses_an_unknown_authority_until_the_variable_names_it(private, monkeypatch):
    url, authority = private
    with outgoing.session() as session, pytest.raises(requests.exceptions.SSLError):
        session.post(url)
    monkeypatch.setenv("SSL_CERT_FILE", authority)
    with outgoing.session() as session:
        assert session.post(url).ok


def test_so_does_telegram(private, monkeypatch, settings):
    from potra.telegram.polling import try_token

    settings.POTRA_TELEGRAM_API, authority = private
    assert asyncio.run(try_token("1:a"))
    monkeypatch.setenv("SSL_CERT_FILE", authority)
    assert asyncio.run(try_token("1:a")) is None
