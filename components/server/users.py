"""What a page may ask of the server: who its user is, and that user's share of the worker processes."""

import html
import math
import time
from concurrent.futures import Executor
from contextvars import ContextVar
from urllib.parse import unquote

import streamlit as st

from dsafit.components.server import patches
from dsafit.components.server.guard import LOGIN_END_HEADER
from dsafit.components.server.log import hide_text_of_warnings
from dsafit.components.server.sign_in.login import SIGN_OUT_PATH
from dsafit.components.workers import WorkerPool, give_way_to_the_server

WARNING_MINUTES = 30

# Follows a request onto the thread that makes a download when it is clicked, where `st.user` is empty.
requesting_user: ContextVar[str | None] = ContextVar("requesting_user", default=None)
_pool: WorkerPool | None = None


def current_user() -> str | None:
    """The name of the signed-in user; None when there is no sign-in."""
    if not patches.is_page_thread():
        return requesting_user.get()
    name = st.user.get("name")
    return unquote(name) if isinstance(name, str) else None


def show_account() -> None:
    """Who is signed in, and, unless a proxy signed them in, the way out and the time left."""
    if not (user := current_user()):
        return
    ends = st.context.headers.get(LOGIN_END_HEADER)
    # A link in Markdown would open another tab.
    way_out = f' · <a href="{SIGN_OUT_PATH}" style="color: inherit; white-space: nowrap">Sign out</a>'
    st.html(f"<small>{html.escape(user)}{way_out if ends else ''}</small>")
    if ends:
        _warn_before(float(ends))


@st.fragment(run_every=60)
def _warn_before(end: float) -> None:
    minutes = math.ceil((end - time.time()) / 60)
    if minutes <= WARNING_MINUTES:
        st.warning(f"Your sign-in ends within {minutes} min. Save your work, then sign out and in again.")


def shared_executor() -> Executor | None:
    """For heavy work. None outside a server, as in AppTest: `components.workers` then works in-process."""
    return _pool.executor(current_user()) if _pool else None


def open_pool(size: int) -> WorkerPool:
    global _pool
    _pool = WorkerPool(size, _prepare_worker)
    return _pool


def _prepare_worker() -> None:
    give_way_to_the_server()
    hide_text_of_warnings()
