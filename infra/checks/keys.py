"""An operator's key that lasts for one check."""

import hashlib
import secrets


def new_key_and_digest() -> tuple[str, str]:
    key = secrets.token_urlsafe(32)
    return key, hashlib.sha256(key.encode()).hexdigest()
