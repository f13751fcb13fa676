"""The tokens that prove a player's seat."""

import hmac
import re
import secrets
from pathlib import Path

from kinapa.engine.refusal import Refusal
from kinapa.protocol.text import name_key
from kinapa.storage.folder import read_or_make


def load_secret(folder: Path, name: str = "client.key") -> bytes:
    path = folder / name
    secret = read_or_make(path, lambda: secrets.token_hex(32).encode()).strip()
    if not re.fullmatch(b"[0-9a-f]{64}", secret) or len(set(secret)) == 1:
        raise Refusal("key_damaged", path=str(path))
    return secret


def owner_secret(folder: Path) -> str:
    """Proves to a folder's server that a client can read that folder."""
    return load_secret(folder, "owner.key").hex()


def token_for(secret: bytes, fingerprint: str, name: str) -> str:
    """A token is good at one server, for one name: any other server learns nothing from its own.

    It exists before the hello, so no dropped message can leave a seat that nobody can claim.
    """
    return hmac.new(secret, f"{fingerprint}/{name_key(name)}".encode(), "sha256").hexdigest()
