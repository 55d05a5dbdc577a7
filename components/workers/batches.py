"""Work on many items, in order, through any `concurrent.futures.Executor`."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Failure:
    """Stands in for the result of an item that raised an error, or that killed its worker twice."""

    reason: str


def map_in_batches(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    executor: Executor | None = None,
    *,
    batch_size: int = 8,
    batches_ahead: int = 32,
) -> Generator[Result | Failure, None, None]:
    """Yield `function(item)` for each item, in order; in this process when there is no executor.

    Items are read no more than `batches_ahead` batches before the result last yielded, which bounds
    memory and should exceed the number of workers. Closing the generator cancels what has not started.
    """
    if executor is None:
        yield from (_attempt(function, item) for item in items)
        return
    remaining = iter(items)
    batches = iter(lambda: list(islice(remaining, batch_size)), [])
    submitted: deque[tuple[list[Item], Future[list[Result | Failure]]]] = deque()
    try:
        while True:
            for batch in islice(batches, batches_ahead - len(submitted)):
                submitted.append((batch, executor.submit(_attempt_each, function, batch)))
            if not submitted:
                return
            batch, future = submitted.popleft()
            if future.exception() is None:
                yield from future.result()
            else:  # a worker died: one at a time, so that only an item that is to blame is lost
                yield from (_retry(function, item, executor) for item in batch)
    finally:
        for _, future in submitted:
            future.cancel()


def _attempt(function: Callable[[Item], Result], item: Item) -> Result | Failure:
    try:
        return function(item)
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}")


def _attempt_each(function: Callable[[Item], Result], batch: list[Item]) -> list[Result | Failure]:
    return [_attempt(function, item) for item in batch]


def _retry(function: Callable[[Item], Result], item: Item, executor: Executor) -> Result | Failure:
    future = executor.submit(_attempt, function, item)
    if error := future.exception():
        return Failure(f"Its worker process failed twice ({type(error).__name__}).")
    return future.result()
