"""A pool of worker processes, which each of its users sees as a standard executor."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")} | {
    "VECLIB_MAXIMUM_THREADS": "1"
}
IDLE_SECONDS = 30  # then a worker exits, and with it every trace of the data that it saw


@contextmanager
def executor_for(jobs: int) -> Iterator[Executor | None]:
    """The executor of `--jobs N`: none for one job."""
    if jobs == 1:
        yield None
        return
    with closing(WorkerPool(jobs)) as pool:
        yield pool.executor()


Task = tuple[Future[Any], Callable[[], Any]]


class WorkerPool:
    """At most `size` processes, started on demand, that serve their users in turn.

    Each process has an executor to itself, so one that is killed takes only its own task with it.
    """

    def __init__(self, size: int, prepare_worker: Callable[[], None] | None = None) -> None:
        if size < 1:
            raise ValueError("The number of worker processes must be at least 1.")
        self._prepare_worker = prepare_worker
        self._waiting: dict[Hashable, deque[Task]] = {}  # in the order of the users' turns
        self._changed = threading.Condition()
        self._closed = False
        self._feeders = [threading.Thread(target=self._feed_one_process, daemon=True) for _ in range(size)]
        for feeder in self._feeders:
            feeder.start()

    def executor(self, user: Hashable = None) -> Executor:
        return _Share(partial(self._enqueue, user))

    def close(self) -> None:
        """Cancel the tasks that wait and any that come later, and let those that run finish."""
        with self._changed:
            self._closed = True
            for tasks in self._waiting.values():
                for future, _ in tasks:
                    future.cancel()
            self._changed.notify_all()
        for feeder in self._feeders:
            feeder.join()

    def _enqueue(self, user: Hashable, task: Task) -> None:
        with self._changed:
            if self._closed:
                task[0].cancel()
                return
            self._waiting.setdefault(user, deque()).append(task)
            self._changed.notify()

    def _next_task(self) -> Task | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            user = next(iter(self._waiting))
            tasks = self._waiting.pop(user)
            task = tasks.popleft()
            if tasks:
                self._waiting[user] = tasks
            return task

    def _feed_one_process(self) -> None:
        process: Executor | None = None
        while task := self._next_task():
            if task[0].set_running_or_notify_cancel():
                process = self._run(task, process)
            del task  # or its data would stay in memory until the next task came
        if process:
            process.shutdown()

    def _run(self, task: Task, process: Executor | None) -> Executor | None:
        """Settle the task's future, and return the process if it is still usable."""
        # Unlike the standard library's, these workers never run the main script again and leave when idle.
        from loky import ProcessPoolExecutor

        future, call = task
        try:
            process = process or ProcessPoolExecutor(
                1,
                timeout=IDLE_SECONDS,
                initializer=partial(_start_worker, self._prepare_worker),
                env=ONE_THREAD,
            )
            future.set_result(process.submit(call).result())
        except BaseException as error:
            future.set_exception(error)
            if isinstance(error, BrokenExecutor):
                return None
        return process


def _start_worker(prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then closes the pool
    if prepare:
        prepare()


class _Share(Executor):
    """One user's view of a pool."""

    def __init__(self, enqueue: Callable[[Task], None]) -> None:
        self._enqueue = enqueue

    def submit(
        self, function: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        future: Future[Result] = Future()
        self._enqueue((future, partial(function, *args, **kwargs)))
        return future


def give_way_to_the_server() -> None:
    """Make this process the last to get a core, and the first to be killed when memory runs out."""
    with suppress(AttributeError):  # Windows has no niceness
        os.nice(10)
    with suppress(AttributeError, OSError):  # on Linux, any other process may then interrupt it at once
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    with suppress(OSError):  # only Linux has the file
        Path("/proc/self/oom_score_adj").write_text("1000")
