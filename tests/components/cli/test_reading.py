"""`dsafit read` and the reading options."""

import csv
import io
import re

import pytest

from dsafit.components.cli.main import main
from dsafit.components.dashboard.reading.upload import TEMPLATE
from tests.support.examples import assert_rows_as_expected, folders_of
from tests.support.files import example_files


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main(["read", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("examples", ["example_inputs", "example_faults"])
def test_every_example_folder(run, examples, request, subtests):
    for folder in folders_of(request.getfixturevalue(examples)):
        with subtests.test(folder.name):
            status, output, errors = run(*example_files(folder))
            if (pattern := folder / "expected-error.txt").exists():
                assert status == 2 and re.search(pattern.read_text().strip(), errors, re.IGNORECASE), errors
            else:
                # A fault's folder may be read with a warning; an ordinary one may not.
                assert status == 0 and (examples == "example_faults" or not errors), errors
                assert_rows_as_expected(table(output), folder)


def test_whose_the_files_are_is_asked_and_answered(run, tmp_path):
    files = [tmp_path / f"{month}.csv" for month in ("march", "april", "may")]
    for day, path in enumerate(files):
        path.write_text(f"Day,A2\n{day},5\n")
    status, _, errors = run(*files)
    assert status == 2 and "--whose" in errors
    output = run(*files, "--whose", "007", "--whose", f"{files[2]}=012")[1]
    assert [row["patient"] for row in table(output)] == ["007", "007", "012"]


@pytest.mark.parametrize(
    ("name", "columns", "count", "groups"),
    [
        ("covid_antibodies", "patient=sample_id day=dos antibody=isotype mfi=ug_per_ml", 822, {""}),
        ("kidney_gfr", "mfi=gfr group=failure", 7899, {"0", "1"}),
        ("pertussis_mfi", "day=actual_day_relative_to_boost", 8085, {""}),
        ("hiv_viral_load", "mfi=log10.RNA.", 361, {""}),
        ("damped_wheel", "day=time mfi=angular_velocity", 1001, {""}),
    ],
)
def test_reference_files_need_and_take_a_mapping(run, reference_data, name, columns, count, groups):
    status, _, errors = run(path := reference_data / f"{name}.csv")
    assert status == 2 and "--column" in errors
    found = table(run(path, *(f"--column={column}" for column in columns.split()))[1])
    assert (len(found), {row["group"] for row in found}) == (count, groups)


def test_output_holds_no_formula_and_reads_back_the_same(run, tmp_path):
    (path := tmp_path / "a.csv").write_text(
        TEMPLATE + "=1+1,@x,1,-0.125,,\n''-7,A2,1,1e-07,,\n007,A2,1,6.125,,\n"
    )
    output = run(path)[1]
    assert output.startswith(TEMPLATE)
    assert [row["patient"] for row in table(output)[-3:]] == ["'=1+1", "''-7", "007"]
    path.write_text(output)
    assert run(path)[1] == output


def test_a_question_names_its_option(run, tmp_path):
    (path := tmp_path / "a.csv").write_text("Date;MFI\n02/01/2024;6.120\n")
    options = []
    for hint, answer in [
        ("--date-order", "dmy"),
        ("--decimal", "comma"),
        ("--transplant-date", "2024-01-01"),
    ]:
        status, _, errors = run(path, *options)
        assert status == 2 and hint in errors
        options += [hint, answer]
    _, output, errors = run(path, *options, "--explain")
    assert output.endswith("a,DSA,1,6120,,\n")
    assert "Date order: day/month/year" in errors
