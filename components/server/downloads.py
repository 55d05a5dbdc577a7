"""Ties each download to the user for whom it was made.

Streamlit names a download by sampling its bytes, so two large files that differ in one cell can share a
name, and it serves a name to whoever asks. Here a name is the owner's tag and a digest of every byte.
"""

import hashlib
import hmac
import secrets

from dsafit.components.server.users import current_user

_KEY = secrets.token_bytes(32)


def download_name(data: bytes, mimetype: str, filename: str | None = None) -> str:
    digest = hmac.new(_KEY, repr((mimetype, filename)).encode(), hashlib.sha256)
    digest.update(data)
    return _tag(current_user()) + digest.hexdigest()[:32]


def belongs_to_another(path: str, user: str) -> bool:
    return path.startswith("/media/") and not path.startswith(f"/media/{_tag(user)}")


def _tag(user: str | None) -> str:
    return hmac.new(_KEY, repr(user).encode(), hashlib.sha256).hexdigest()[:24]
