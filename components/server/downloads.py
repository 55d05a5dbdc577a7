"""Ties each download to the user for whom it was made, and gives one that fails a reference.

Streamlit names a download by sampling its bytes, so two large files that differ in one cell can share a
name, and it serves a name to whoever asks. Here a name is the owner's tag and a digest of every byte.
"""

import asyncio
import hashlib
import hmac
import secrets

from streamlit.proto.BackMsg_pb2 import BackendOperationRequest
from streamlit.proto.ForwardMsg_pb2 import BackendOperationResponse
from streamlit.runtime import Runtime, memory_media_file_storage
from streamlit.runtime.backend_operation_handler import DeferredFileHandler

from dsafit.components.server.log import apology
from dsafit.components.server.users import current_user

_KEY = secrets.token_bytes(32)


def adjust_downloads() -> None:
    memory_media_file_storage._calculate_file_id = download_name
    DeferredFileHandler.handle = _make_on_click  # type: ignore[method-assign, assignment]


async def _make_on_click(
    _: object, request: BackendOperationRequest, _session: str
) -> BackendOperationResponse:
    response = BackendOperationResponse(request_id=request.request_id)
    make = Runtime.instance().media_file_mgr.execute_deferred
    try:
        response.deferred_file.url = await asyncio.to_thread(make, request.deferred_file.file_id)
    except Exception as error:
        response.error_msg = apology(error, current_user())
    return response


def download_name(data: bytes, mimetype: str, filename: str | None = None) -> str:
    digest = hmac.new(_KEY, repr((mimetype, filename)).encode(), hashlib.sha256)
    digest.update(data)
    return _tag(current_user()) + digest.hexdigest()[:32]


def belongs_to_another(path: str, user: str) -> bool:
    return path.startswith("/media/") and not path.startswith(f"/media/{_tag(user)}")


def _tag(user: str | None) -> str:
    return hmac.new(_KEY, repr(user).encode(), hashlib.sha256).hexdigest()[:24]
