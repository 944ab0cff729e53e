"""Checking other servers against the system's own certificates, which python.org's macOS build does not read."""

import ssl

import truststore


def context() -> ssl.SSLContext:
    """Return a client's context that trusts what the system does, and any authority in SSL_CERT_FILE."""
    made = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    made.set_default_verify_paths()  # on Windows and macOS, truststore would not read that variable
    return made
