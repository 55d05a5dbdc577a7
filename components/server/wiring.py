"""Joins the server's parts to `st.App`, so that every way of starting the dashboard is equally safe."""

import asyncio
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from streamlit.runtime import Runtime
from streamlit.web.server.server_util import get_url

from dsafit.components.server.downloads import adjust_downloads
from dsafit.components.server.guard import Guard
from dsafit.components.server.housekeeping import WaitForImports, free_what_users_left, preload
from dsafit.components.server.log import apology, start_log
from dsafit.components.server.settings import read_settings
from dsafit.components.server.sign_in.gate import Gate, identity_source
from dsafit.components.server.users import current_user, open_pool


def server_options() -> dict[str, Any]:
    """The keyword arguments of `st.App`. Exits with the remedy when the settings are unsafe."""
    try:
        settings = read_settings(st.get_option("server.address"))
    except ValueError as error:
        print(f"dsafit: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    sign_in, imported = settings.sign_in, threading.Event()

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        start_log(debug=settings.debug)
        _adjust_streamlit()
        threading.Thread(target=preload, args=(imported,), daemon=True).start()
        sweeper = asyncio.create_task(free_what_users_left(Runtime.instance()))
        _announce(sign_in.url if sign_in else get_url("localhost"))
        with closing(open_pool(settings.workers)):
            yield
        sweeper.cancel()

    middleware = [
        Middleware(Guard, sign_in.url if sign_in else None),
        *([Middleware(Gate, identity_source(sign_in))] if sign_in else []),
        Middleware(WaitForImports, imported),
    ]
    return {"middleware": middleware, "lifespan": lifespan, "on_script_error": _show_error}


def _adjust_streamlit() -> None:
    MultiPartParser.spool_max_size = sys.maxsize  # or uploads over 1 MB pass through the disk
    asyncio.base_events._set_nodelay = _send_without_delay  # type: ignore[attr-defined]
    adjust_downloads()


def _send_without_delay(link: socket.socket) -> None:
    """asyncio does this unless a socket names no protocol, as Streamlit's does: 40 ms on every click."""
    if link.family in (socket.AF_INET, socket.AF_INET6):
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _announce(url: str) -> None:
    print(f"dsafit is at {url}", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _show_error(error: Exception) -> bool:
    st.error(apology(error, current_user()))
    return True
