"""Loads the heavy libraries while the browser loads, and frees the data of users who have left."""

import asyncio
import ctypes
import gc
import os
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import NoReturn

from starlette.types import ASGIApp, Receive, Scope, Send

from dsafit.components.server import patches
from dsafit.components.server.log import report_error
from dsafit.components.workers import ONE_THREAD

PRELOADED = ("pandas", "plotly.graph_objects", "dsafit.components.dashboard.frame")
SWEEP_SECONDS = 5


def preload(imported: threading.Event) -> None:
    # Users' small matrices gain nothing from threads, and Arrow's own allocator keeps what is freed.
    for name, value in {**ONE_THREAD, "ARROW_DEFAULT_MEMORY_POOL": "system"}.items():
        os.environ.setdefault(name, value)
    try:
        for module in PRELOADED:
            import_module(module)
        gc.freeze()  # no user is connected yet, so all that exists is permanent and need not be scanned
        imported.set()
        import_module("dsafit.models").warm_up()
    except Exception as error:
        report_error(error, None)
        imported.set()


@dataclass
class WaitForImports:
    """Holds pages back during `preload`: Plotly and Streamlit would use a half-imported pandas."""

    app: ASGIApp
    imported: threading.Event

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not self.imported.is_set():
            await asyncio.to_thread(self.imported.wait)
        await self.app(scope, receive, send)


async def free_what_users_left() -> NoReturn:
    """Left alone, Streamlit keeps an expired session and its downloads until other users come and go."""
    # A download made on a click lasts two sweeps. If every user's every click swept, as Streamlit has it,
    # the file could be gone before the browser asked for it.
    sweep_downloads = patches.take_over_download_sweep()
    known = patches.unexpired_sessions()
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        present = patches.unexpired_sessions()
        departed = known.keys() - present.keys()
        for session_id in departed:
            patches.empty_session(known[session_id])
        known = present
        sweep_downloads()
        if departed or not present:  # a full collection holds up everybody
            gc.collect()
        _return_free_memory()


def _return_free_memory() -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it
            ctypes.CDLL(None).malloc_trim(0)
