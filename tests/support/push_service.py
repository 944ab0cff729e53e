"""A push service on loopback that refuses what a real one would, and the browser that decrypts its notices."""

import json
import os
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

_KEY, _SECRET = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
_POINT = _KEY.public_key().public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
BROWSER_KEYS = {"p256dh": urlsafe_base64_encode(_POINT), "auth": urlsafe_base64_encode(_SECRET)}


class PushService(HTTPServer):
    def __init__(self, server_key):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.server_key = f"http://127.0.0.1:{self.server_port}", server_key
        self.notices, self.paths, self.status = [], [], 201

    @contextmanager
    def open(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        with self:
            yield self
            self.shutdown()

    def check_sender(self, authorization):
        """RFC 8292: a token for this service, signed with the key that the browser subscribed with."""
        token, key = re.fullmatch(r"vapid t=([^,]+), ?k=(.+)", authorization).groups()
        assert key == self.server_key
        signed, _dot, signature = token.rpartition(".")
        raw = urlsafe_base64_decode(signature)
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        pair = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        public.verify(pair, signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(urlsafe_base64_decode(signed.partition(".")[2]))
        assert claims["aud"] == self.origin and claims["sub"].startswith(("https://", "mailto:"))
        assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.paths.append(self.path)
        self.server.check_sender(self.headers["Authorization"])
        assert int(self.headers["TTL"]) > 0 and self.headers["Content-Encoding"] == "aes128gcm" and len(body) <= 4096
        if self.server.status == 201:
            self.server.notices.append(json.loads(http_ece.decrypt(body, private_key=_KEY, auth_secret=_SECRET)))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_what):
        pass
