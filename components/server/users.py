"""What a page may ask of the server: who its user is, and that user's share of the worker processes."""

import html
from concurrent.futures import Executor
from contextvars import ContextVar
from urllib.parse import unquote

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from components.server.log import hide_text_of_warnings
from components.workers import WorkerPool, give_way_to_the_server

# Follows a request onto the thread that makes a download when it is clicked, where `st.user` is empty.
requesting_user: ContextVar[str | None] = ContextVar("requesting_user", default=None)
_pool: WorkerPool | None = None


def current_user() -> str | None:
    """The name of the signed-in user; None when there is no sign-in."""
    if get_script_run_ctx(suppress_warning=True) is None:
        return requesting_user.get()
    name = st.user.get("name")
    return unquote(name) if isinstance(name, str) else None


def show_account() -> None:
    """Who is signed in, and the way out. A link in Markdown would open another tab."""
    if user := current_user():
        path = st.user.get("sign_out")
        way_out = f' · <a href="{path}">Sign out</a>' if path else ""
        st.html(f"<small>Signed in as {html.escape(user)}{way_out}</small>")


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
