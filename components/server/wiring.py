"""Joins the server's parts to `st.App`, so that every way of starting the dashboard is equally safe."""

import asyncio
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from streamlit.web.server.server_util import get_url

from components.server.guard import Guard
from components.server.log import report_error, start_log
from components.server.settings import read_settings
from components.server.users import open_pool


def server_options() -> dict[str, Any]:
    """The keyword arguments of `st.App`. Exits with the remedy when the settings are unsafe."""
    try:
        settings = read_settings(st.get_option("server.address"))
    except ValueError as error:
        print(f"dsafit: {error}", file=sys.stderr)
        raise SystemExit(2) from None

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        start_log(debug=settings.debug)
        MultiPartParser.spool_max_size = sys.maxsize  # or uploads over 1 MB pass through the disk
        print(f"dsafit is at {get_url('localhost')}", flush=True)
        if not st.get_option("server.headless"):
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, get_url("localhost"))
        with closing(open_pool(settings.workers)):
            yield

    return {"middleware": [Middleware(Guard, None)], "lifespan": lifespan, "on_script_error": _show_error}


def _show_error(error: Exception) -> bool:
    st.error(f"Something went wrong. Quote reference {report_error(error, None)} to your administrator.")
    return True
