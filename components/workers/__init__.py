"""Work on many series at once, for the command line and the server alike."""

from dsafit.components.workers.batches import Failure, map_in_batches
from dsafit.components.workers.job import Job
from dsafit.components.workers.pool import (
    IDLE_SECONDS,
    ONE_THREAD,
    WorkerPool,
    executor_for,
    give_way_to_the_server,
)

__all__ = [
    "IDLE_SECONDS",
    "ONE_THREAD",
    "Failure",
    "Job",
    "WorkerPool",
    "executor_for",
    "give_way_to_the_server",
    "map_in_batches",
]
