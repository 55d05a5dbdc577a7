"""What a page may ask of the server: who its user is, and that user's share of the worker processes."""

from concurrent.futures import Executor

import streamlit as st

from components.server.log import hide_text_of_warnings
from components.workers import WorkerPool, give_way_to_the_server

_pool: WorkerPool | None = None


def current_user() -> str | None:
    """The name of the signed-in user; None when there is no sign-in."""
    name = st.user.get("name")
    return name if isinstance(name, str) else None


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
