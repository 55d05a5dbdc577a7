"""Work that goes on in the background while a page polls it."""

import threading
import weakref
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, Executor
from contextlib import closing, suppress
from typing import Generic, TypeVar

from dsafit.components.workers.batches import Failure, map_in_batches

Item = TypeVar("Item")
Result = TypeVar("Result")


class Job(Generic[Result]):
    """`map_in_batches` on a thread, for a page that must stay alive. Dropping the job cancels it."""

    def __init__(
        self, function: Callable[[Item], Result], items: Sequence[Item], executor: Executor | None
    ) -> None:
        self.total = len(items)
        self.results: list[Result | Failure] = []  # grows in the items' order
        self._cancelled = threading.Event()
        # The thread must not refer to the job, or it would keep a departed user's job alive.
        work = (map_in_batches(function, items, executor), self.results, self._cancelled)
        self._thread = threading.Thread(target=_collect, args=work, daemon=True)
        self._thread.start()
        weakref.finalize(self, self._cancelled.set)

    @property
    def complete(self) -> bool:
        return len(self.results) == self.total

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)


def _collect(source: Generator[Result, None, None], results: list[Result], stop: threading.Event) -> None:
    with closing(source), suppress(CancelledError):  # the pool closed, because the server is stopping
        for result in source:
            if stop.is_set():
                return
            results.append(result)
