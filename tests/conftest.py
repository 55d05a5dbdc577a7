"""What all tests share: the folders of outside data, seeded property tests, and no skipping in CI."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=30)
settings.load_profile("seeded")


def folder_named_by(variable, contents):
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to the folder of {contents}")
    folder = Path(os.environ[variable]).resolve()
    assert folder.is_dir(), f"{variable} names no folder: {folder}"
    return folder


@pytest.fixture(scope="session")
def reference_data():
    return folder_named_by("DSAFIT_REFERENCE_DATA", "public data sets and NIST's certified fits")


@pytest.fixture(scope="session")
def example_inputs():
    return folder_named_by("DSAFIT_EXAMPLE_INPUTS", "laboratory files with their right readings")


@pytest.fixture(scope="session")
def example_records():
    return folder_named_by("DSAFIT_EXAMPLE_RECORDS", "invented patients' whole records")


@pytest.fixture(scope="session")
def example_faults():
    return folder_named_by("DSAFIT_EXAMPLE_FAULTS", "laboratory files that are easily misread")


def fail_if_skipped_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))
