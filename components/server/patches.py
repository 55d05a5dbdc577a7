"""Every patch to Streamlit, Starlette and asyncio, and every use of their internals.

To assign to a name that a library no longer reads raises no error, so `check_targets` looks for each name
before the server listens. A name that is imported here needs no more check than its import.
"""

import asyncio
import inspect
import logging
import pkgutil
import socket
import sys
from collections.abc import Callable

from starlette.formparsers import MultiPartParser
from streamlit.proto.BackMsg_pb2 import BackendOperationRequest
from streamlit.proto.ForwardMsg_pb2 import BackendOperationResponse, ForwardMsg
from streamlit.runtime import Runtime, memory_media_file_storage
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.backend_operation_handler import DeferredFileHandler
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.web.server.server_util import get_url

# For each module or class, the names that are used below. A function's comes with its parameters.
TARGETS = {
    "asyncio.base_events": ["_set_nodelay(sock)"],
    "starlette.formparsers.MultiPartParser": ["spool_max_size"],
    "streamlit.error_util": ["_LOGGER"],
    "streamlit.proto.BackMsg_pb2.BackendOperationRequest": ["DEFERRED_FILE_FIELD_NUMBER"],
    "streamlit.proto.ForwardMsg_pb2.BackendOperationResponse": [
        "DEFERRED_FILE_FIELD_NUMBER",
        "ERROR_MSG_FIELD_NUMBER",
    ],
    "streamlit.proto.Html_pb2.Html": ["BODY_FIELD_NUMBER", "UNSAFE_ALLOW_JAVASCRIPT_FIELD_NUMBER"],
    "streamlit.runtime.Runtime": ["instance()", "media_file_mgr", "_session_mgr"],
    "streamlit.runtime.app_session.AppSession": [
        "shutdown(self)",
        "_client_state",
        "_fragment_storage",
        "_session_state",
    ],
    "streamlit.runtime.backend_operation_handler.DeferredFileHandler": [
        "async handle(self, request, session_id)"
    ],
    "streamlit.runtime.caching.ttl_cache.TTLCache": ["expire(self, at_time)"],
    "streamlit.runtime.fragment.MemoryFragmentStorage": ["clear(self, new_fragment_ids)"],
    "streamlit.runtime.media_file_manager.MediaFileManager": [
        "execute_deferred(self, file_id)",
        "remove_orphaned_files(self)",
    ],
    "streamlit.runtime.memory_media_file_storage": ["_calculate_file_id(data, mimetype, filename)"],
    "streamlit.runtime.memory_session_storage.MemorySessionStorage": ["_cache"],
    "streamlit.runtime.scriptrunner": ["get_script_run_ctx(suppress_warning)"],
    "streamlit.runtime.websocket_session_manager.WebsocketSessionManager": [
        "list_sessions(self)",
        "_session_storage",
    ],
    "streamlit.web.server.server_util": ["get_url(host_ip)"],
}


class MovedInternals(Exception):
    """An installed library is not as this module assumes."""


def check_targets() -> None:
    faults = [fault for owner, names in TARGETS.items() for name in names if (fault := _fault(owner, name))]
    if faults:
        raise MovedInternals(
            "The server cannot run safely on the installed libraries:\n"
            + "".join(f"  {fault}\n" for fault in faults)
            + "Install the versions in deploy/constraints.txt, or adapt components/server/patches.py."
        )


def _fault(owner_name: str, expected: str) -> str | None:
    name, is_function, _ = expected.removeprefix("async ").partition("(")
    try:
        owner = pkgutil.resolve_name(owner_name)
    except (ImportError, AttributeError):
        owner = None
    if not hasattr(owner, name) and (is_function or name not in _names_in_constructor(owner)):
        return f"{owner_name}.{name} is missing"
    if is_function and (found := _signature(name, getattr(owner, name))) != expected:
        return f"{owner_name}.{name} should be `{expected}`, but is `{found}`"
    return None


def _names_in_constructor(owner: object) -> tuple[str, ...]:
    """Where an instance's attributes can be seen before there is an instance."""
    constructor = inspect.getattr_static(owner, "__init__")
    return constructor.__code__.co_names if inspect.isfunction(constructor) else ()


def _signature(name: str, function: object) -> str:
    if not callable(function):
        return "not a function"
    kind = "async " if inspect.iscoroutinefunction(function) else ""
    return f"{kind}{name}({', '.join(inspect.signature(function).parameters)})"


def keep_uploads_in_memory() -> None:
    """Starlette passes those over 1 MB through the disk."""
    MultiPartParser.spool_max_size = sys.maxsize


def send_without_delay() -> None:
    """asyncio does this unless a socket names no protocol, as Streamlit's does: 40 ms on every click."""

    def set_nodelay(sock: socket.socket) -> None:
        if sock.family in (socket.AF_INET, socket.AF_INET6):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    asyncio.base_events._set_nodelay = set_nodelay  # type: ignore[attr-defined]


def stop_logging_page_errors() -> None:
    logging.getLogger("streamlit.error_util").disabled = True


def name_downloads_by(name: Callable[[bytes, str, str | None], str]) -> None:
    """`name` is given the content, its media type and the file name."""
    memory_media_file_storage._calculate_file_id = name  # type: ignore[assignment]


def explain_failed_downloads_by(explain: Callable[[Exception], str]) -> None:
    """`explain` gives what the user is told when a download that is made on a click fails."""

    async def handle(
        self: DeferredFileHandler, request: BackendOperationRequest, session_id: str
    ) -> BackendOperationResponse:
        response = BackendOperationResponse(request_id=request.request_id)
        make = Runtime.instance().media_file_mgr.execute_deferred
        try:
            response.deferred_file.url = await asyncio.to_thread(make, request.deferred_file.file_id)
        except Exception as error:
            response.error_msg = explain(error)
        return response

    DeferredFileHandler.handle = handle  # type: ignore[method-assign]


def take_over_download_sweep() -> Callable[[], None]:
    """Stop Streamlit from dropping unused downloads after each click, and return the function that does."""
    downloads = Runtime.instance().media_file_mgr
    sweep = downloads.remove_orphaned_files
    downloads.remove_orphaned_files = lambda: None  # type: ignore[method-assign]
    return sweep


def unexpired_sessions() -> dict[str, AppSession]:
    """By their IDs. Streamlit is made to drop the expired ones first."""
    manager = Runtime.instance()._session_mgr
    manager._session_storage._cache.expire()  # type: ignore[attr-defined]
    return {info.session.id: info.session for info in manager.list_sessions()}


def empty_session(session: AppSession) -> None:
    """Dropping it is not enough: a variable in Streamlit's main loop holds the session last served."""
    session.shutdown()
    session._session_state = SessionState()  # `clear` would keep the widgets' callbacks, and what they hold
    session._fragment_storage.clear()
    session._client_state.Clear()


def is_page_thread() -> bool:
    return get_script_run_ctx(suppress_warning=True) is not None


def local_url() -> str:
    return get_url("localhost")


def message_that_runs(javascript: str) -> bytes:
    """For a tab's WebSocket. The script takes the place of the page's first element."""
    message = ForwardMsg()
    message.metadata.delta_path[:] = [0, 0]
    element = message.delta.new_element.html
    element.body = f"<script>{javascript}</script>"
    element.unsafe_allow_javascript = True
    return bytes(message.SerializeToString())
