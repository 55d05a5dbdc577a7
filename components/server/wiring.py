"""Joins the server's parts to `st.App`, so that every way of starting the dashboard is equally safe."""

import asyncio
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from dsafit.components.server import patches
from dsafit.components.server.downloads import download_name
from dsafit.components.server.guard import Guard
from dsafit.components.server.housekeeping import WaitForImports, free_what_users_left, preload
from dsafit.components.server.log import apology, start_log
from dsafit.components.server.settings import read_settings
from dsafit.components.server.sign_in.gate import Gate, identity_source
from dsafit.components.server.users import current_user, open_pool


def server_options() -> dict[str, Any]:
    """The keyword arguments of `st.App`. Exits with the remedy if the settings or libraries are unsafe."""
    try:
        settings = read_settings(st.get_option("server.address"))
        patches.check_targets()
    except (ValueError, patches.MovedInternals) as error:
        print(f"dsafit: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    sign_in, imported = settings.sign_in, threading.Event()

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        start_log(debug=settings.debug)
        _apply_patches()
        threading.Thread(target=preload, args=(imported,), daemon=True).start()
        sweeper = asyncio.create_task(free_what_users_left())
        _announce(sign_in.url if sign_in else patches.local_url())
        with closing(open_pool(settings.workers)):
            yield
        sweeper.cancel()

    middleware = [
        Middleware(Guard, sign_in.url if sign_in else None),
        *([Middleware(Gate, identity_source(sign_in))] if sign_in else []),
        Middleware(WaitForImports, imported),
    ]
    return {"middleware": middleware, "lifespan": lifespan, "on_script_error": _show_error}


def _apply_patches() -> None:
    patches.keep_uploads_in_memory()
    patches.send_without_delay()
    patches.stop_logging_page_errors()  # `_show_error` logs them
    patches.name_downloads_by(download_name)
    patches.explain_failed_downloads_by(lambda error: apology(error, current_user()))
    patches.unexpired_sessions()  # if they cannot be reached, fail now and not unseen in the sweeper


def _announce(url: str) -> None:
    print(f"dsafit is at {url}", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _show_error(error: Exception) -> bool:
    st.error(apology(error, current_user()))
    return True
