"""TLS with no I/O, and the certificate that a server makes once and is known by from then on.

It is the standard library's: Twisted's own costs several times as much for a small message.
"""

import contextlib
import hashlib
import ssl
from pathlib import Path

from kinapa.engine.refusal import Refusal
from kinapa.storage.folder import read_or_make

_RECORD = 16 * 1024  # the most that one TLS record holds


class Certificate:
    def __init__(self, path: Path) -> None:
        pem = read_or_make(path, _make_pem)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.minimum_version = ssl.TLSVersion.TLSv1_2
        self.context.num_tickets = 0  # no client resumes a session
        self.context.options |= ssl.OP_NO_RENEGOTIATION
        try:
            self.context.load_cert_chain(path, password="")
            text = pem[pem.index(b"-----BEGIN CERTIFICATE") :].decode()
            self.fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(text)).hexdigest()
        except (ValueError, ssl.SSLError):
            raise Refusal("key_damaged", path=str(path)) from None


class TlsStream:
    """One connection's TLS. After any call, `output` has what must be sent."""

    def __init__(self, certificate: Certificate) -> None:
        self._in, self._out = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = certificate.context.wrap_bio(self._in, self._out, server_side=True)
        self.output = self._out.read
        self.ready = False
        self._early = b""  # written before the handshake had ended

    def decrypt(self, data: bytes) -> tuple[bytes, bool]:
        """What these bytes say, and whether the other end has finished, or is not speaking TLS."""
        self._in.write(data)
        said = b""
        try:
            if not self.ready:
                self._tls.do_handshake()
                self.ready = True
                self.encrypt(self._early)
            while self._in.pending:
                if not (more := self._tls.read(_RECORD)):
                    return said, True
                said += more
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError:
            return said, True
        return said, False

    def encrypt(self, data: bytes) -> None:
        if not self.ready:
            self._early += data
        elif data:
            try:  # noqa: SIM105 - this is the hottest line of the server
                self._tls.write(data)
            except ssl.SSLError:  # the other end broke the connection, which is closing
                pass

    def finish(self) -> None:
        with contextlib.suppress(ssl.SSLError):  # nobody waits for the other end's reply
            self._tls.unwrap()


def _make_pem() -> bytes:
    # Needed once in a folder's life, and heavy.
    import datetime

    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Kinapa")])
    # Clients trust the fingerprint alone, so the dates only have to be out of the way.
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2020, 1, 1),
        not_valid_after=datetime.datetime(2120, 1, 1),
    ).sign(key, hashes.SHA256())
    private = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(serialization.Encoding.PEM)
