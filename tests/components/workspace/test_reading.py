"""Large files are read in a worker process, with the same outcome."""

import os
from contextlib import closing

import pytest

from dsafit import data
from dsafit.components.workers import WorkerPool
from dsafit.components.workspace import reading


@pytest.fixture(scope="module")
def pool():
    with closing(WorkerPool(1)) as opened:
        yield opened


@pytest.fixture
def in_worker(pool, monkeypatch):
    monkeypatch.setattr(reading, "BYTES_READ_IN_PLACE", 0)
    return lambda sources: reading.read_files(sources, data.ReadOptions(), pool.executor())


def sources(text):
    return [data.Source("dsa.csv", text.encode())]


def test_the_samples_are_the_same(in_worker):
    files = sources("patient,day,mfi\n007,1,900\n007,2,<500\n")
    assert in_worker(files).samples.equals(data.read(files).samples)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("a,b\n1,900\n2,500\n", data.UnknownColumns),
        ("day,mfi\n1,900\n2,9o0\n3,400\n", data.UnreadableCells),
        ("patient,date,mfi\n7,2020-01-15,900\n7,2020-01-20,500\n", data.MissingFacts),
    ],
)
def test_a_question_comes_back_whole(in_worker, text, kind):
    with pytest.raises(kind) as here:
        data.read(sources(text))
    with pytest.raises(kind) as there:
        in_worker(sources(text))
    assert (str(there.value), vars(there.value)) == (str(here.value), vars(here.value))


def test_a_killed_worker_costs_only_that_reading(in_worker, monkeypatch):
    files = sources("day,mfi\n1,900\n2,500\n")
    with monkeypatch.context() as patch, pytest.raises(data.InputError, match="memory"):
        patch.setattr(data, "read", lambda *_: os._exit(9))
        in_worker(files)
    assert len(in_worker(files).samples) == 2
