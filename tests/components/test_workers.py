import gc
import itertools
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dsafit.components.workers import Failure, Job, WorkerPool, executor_for, map_in_batches


@pytest.fixture(scope="module")
def pool():
    with closing(WorkerPool(1)) as opened:
        yield opened


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_keep_their_order_and_a_bad_item_costs_only_itself(jobs):
    with executor_for(jobs) as executor:
        results = list(map_in_batches(lambda number: 60 // number, range(-9, 10), executor, batch_size=2))
    assert results.pop(9) == Failure("ZeroDivisionError: integer division or modulo by zero")
    assert results == [60 // number for number in range(-9, 10) if number]


def test_one_job_runs_in_this_process_and_no_jobs_is_an_error():
    with executor_for(1) as executor:
        assert list(map_in_batches(lambda _: os.getpid(), [0], executor)) == [os.getpid()]
    with pytest.raises(ValueError, match="at least 1"), executor_for(0):
        pass


def test_a_worker_has_one_blas_thread(pool):
    assert pool.executor().submit(lambda: os.environ["OPENBLAS_NUM_THREADS"]).result() == "1"


def test_a_worker_leaves_ctrl_c_to_its_parent(pool):
    assert pool.executor().submit(signal.raise_signal, signal.SIGINT).exception() is None


def test_any_executor_serves_and_items_are_read_only_a_little_ahead():
    endless = itertools.count()
    with ThreadPoolExecutor(2) as executor:
        results = map_in_batches(str, endless, executor, batch_size=5, batches_ahead=3)
        assert list(itertools.islice(results, 7)) == list("0123456")
    assert next(endless) == 20


def test_a_killed_worker_costs_a_retry(pool, tmp_path):
    def killed_once(number):
        if number == 3 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return number

    assert list(map_in_batches(killed_once, range(20), pool.executor())) == list(range(20))
    assert (tmp_path / "killed").exists()


def test_an_item_that_always_kills_its_worker_fails_alone(pool):
    results = list(map_in_batches(lambda number: number or os._exit(1), [2, 0, 1], pool.executor()))
    assert results[::2] == [2, 1]
    assert "failed twice" in results[1].reason


def test_a_user_does_not_wait_behind_the_whole_queue_of_another(pool, tmp_path):
    def wait_for_the_queue_to_fill():
        while not (tmp_path / "filled").exists():
            threading.Event().wait(0.01)

    finished = []
    pool.executor("ann").submit(wait_for_the_queue_to_fill)
    futures = [pool.executor(user).submit(str, user) for user in ["ann"] * 10 + ["bob"]]
    for future in futures:
        future.add_done_callback(lambda done: finished.append(done.result()))
    (tmp_path / "filled").touch()
    futures[9].result()
    assert finished.index("bob") <= 1


def test_a_job_collects_its_results():
    job = Job(abs, [-1, -2], None)
    job.wait()
    assert (job.results, job.total, job.complete, job.running) == ([1, 2], 2, True, False)


@pytest.mark.parametrize("dropped", [False, True], ids=["cancelled", "dropped"])
def test_a_job_that_is_not_wanted_stops(dropped):
    release, done = threading.Event(), []
    before = set(threading.enumerate())
    job = Job(lambda number: release.wait() and done.append(number), range(1000), None)
    (thread,) = set(threading.enumerate()) - before
    if dropped:
        del job
        gc.collect()
    else:
        job.cancel()
        assert not job.running
    release.set()
    thread.join()
    assert done == [0]


def test_closing_the_results_cancels_the_batches_that_wait():
    release, done = threading.Event(), []

    def record(number):
        if number:
            release.wait()
        done.append(number)

    with ThreadPoolExecutor(1) as executor:
        with closing(map_in_batches(record, range(1000), executor, batch_size=1)) as results:
            next(results)
        release.set()
    assert done in ([0], [0, 1])


@pytest.mark.parametrize("queued", [True, False], ids=["with batches queued", "before the next batch"])
def test_a_job_stops_quietly_when_its_pool_closes(monkeypatch, queued):
    crashes = []
    monkeypatch.setattr(threading, "excepthook", crashes.append)
    pool = WorkerPool(1)
    if not queued:
        pool.close()
    job = Job(time.sleep, [0.01] * 10_000, pool.executor())
    while job.running and not job.results:
        job.wait(0.01)
    pool.close()
    job.wait()
    assert (crashes, job.running, job.complete) == ([], False, False)
    assert job.results == [None] * len(job.results)
