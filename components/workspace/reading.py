"""Reading a user's files without holding up the other users."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor

from dsafit import data

BYTES_READ_IN_PLACE = 1_000_000  # about as quick as starting a worker


def read_files(
    sources: Sequence[data.Source], options: data.ReadOptions, executor: Executor | None
) -> data.Dataset:
    """`data.read`, in a worker process if the files are large."""
    if executor is None or sum(len(source.content) for source in sources) <= BYTES_READ_IN_PLACE:
        return data.read(sources, options)
    try:
        return executor.submit(data.read, sources, options).result()
    except BrokenExecutor:
        raise data.InputError(
            "The reading was stopped, most likely for want of memory. Try again, or read the data in parts."
        ) from None
