"""Every command takes a saved analysis in place of files, with its choices."""

import json

import pytest

from dsafit import data
from dsafit.components.cli.main import main
from dsafit.components.workspace import Workspace
from dsafit.components.workspace.saved_file import save
from tests.support.clinic import pdf_text
from tests.support.cohorts import cohort_csv

KEY = ("000", "A2")


@pytest.fixture
def saved(tmp_path):
    workspace = Workspace()
    flat = "".join(f"\nflat,A2,{day},{5000 + day % 3},slow" for day in range(9)).encode()
    workspace.load([data.Source("dsa.csv", cohort_csv(4) + flat)], data.ReadOptions(cutoff=700.0))
    workspace.change_settings(KEY, first_day=12.0, noise="proportional", left_out=frozenset({"day 14"}))
    workspace.change_view(falls_only=True, compared_order=2)
    (path := tmp_path / "analysis.json").write_bytes(save(workspace.work, workspace.view))
    return str(path)


@pytest.fixture
def run(capsys):
    def command(*words):
        assert main(words) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in words else printed

    return command


def test_fit_keeps_each_series_choices_unless_an_option_overrules_them(saved, run):
    first, second = run("fit", saved, "--quick", "--json")["series"][:2]
    assert (first["days"][:3], first["noise"]) == ([12, 13, 16], "proportional")
    assert (second["days"][0], second["noise"]) == (10, "constant")
    first = run("fit", saved, "--quick", "--json", "--noise=constant", "--start=first")["series"][0]
    assert (first["days"][:5], first["noise"]) == ([10, 11, 12, 13, 16], "constant")


def test_read_prints_its_files_and_any_given_beside_it(saved, run, tmp_path):
    (tmp_path / "new.csv").write_text("patient,antibody,day,mfi\n000,A2,120,neg\n")
    assert "000,A2,120,700,below" in run("read", saved, str(tmp_path / "new.csv"))


def test_cohort_takes_the_cohort_pages_choices(saved, run):
    found = run("cohort", saved, "--quick", "--json")
    assert (found["n_series"], found["compared_order"]) == (4, 2)


def test_the_report_gives_its_choices(saved, run, tmp_path):
    run("report", saved, "--quick", "--patient=000", f"--out={tmp_path / 'report.pdf'}")
    text = pdf_text((tmp_path / "report.pdf").read_bytes())
    assert "days 12 to 90" in text and "on day 14." in text and "cut-off of 700 MFI" in text


def test_an_analysis_saved_by_the_first_release(example_records, run):
    path = str(example_records / "saved-format-1.json")
    series = {each["antibody"]: each for each in run("fit", path, "--json")["series"]}
    assert (series["A*02:01"]["days"], series["A*02:03"]["days"]) == ([14, 21, 60], [9, 14, 21, 35, 60])
    moved = run("fit", path, "--json", "--quick", "--transplant-date", "MRN77123=2024-05-07")["series"]
    assert next(each["days"] for each in moved if each["antibody"] == "A*02:01") == [13, 20, 59]


def test_a_damaged_one_exits_2(tmp_path, capsys):
    (tmp_path / "analysis.json").write_text('{"kind": "dsafit analysis", "format": 2}')
    assert main(["fit", str(tmp_path / "analysis.json")]) == 2
    assert "damaged" in capsys.readouterr().err
