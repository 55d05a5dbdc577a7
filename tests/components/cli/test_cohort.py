import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from dsafit.components.cli.main import main
from dsafit.components.cohort import study
from tests.support.cohorts import cohort_csv


@pytest.fixture
def run(tmp_path, capsys):
    def command(content, *words, name="cohort"):
        (tmp_path / "dsa.csv").write_bytes(content)
        assert main([name, str(tmp_path / "dsa.csv"), *words]) == 0
        printed = capsys.readouterr().out
        return json.loads(printed, parse_constant=pytest.fail) if "--json" in words else printed

    return command


def test_the_tests_agree_with_scipy_on_the_numbers_that_fit_prints(run, tmp_path):
    content = cohort_csv(10)
    found = run(content, "--json", "--out", str(tmp_path / "out"))
    fits = [
        each["models"] for each in run(content, "--quick", "--json", name="fit")["series"] if each["models"]
    ]
    gains = [each["M2"]["nrmse"] - each["M3"]["nrmse"] for each in fits]
    t, p = stats.ttest_1samp(gains, 0)
    assert found["nrmse_t_test"] == pytest.approx({"n": 10, "mean": np.mean(gains), "t": t, "p": p})
    assert sum(found["lowest_nrmse"].values()) == 10
    assert found["recommended_order"] == 1
    assert [(each["patient"], each["from"]) for each in found["left_out"]] == [("short", "everything")]

    tests = {each["quantity"]: each for each in found["group_tests"]}
    assert list(tests) == ["theta0", "theta1", "dissipation_rate", "settling_level", "time_to_halve", "noise"]
    medians = pd.read_csv(tmp_path / "out" / "cohort-patient-medians.csv").groupby("Group")
    for quantity, heading in [("settling_level", "Settling level (MFI)"), ("theta1", "θ1 (per day)")]:
        assert tests[quantity]["n"] == {"fast": 5, "slow": 5}
        assert tests[quantity]["p"] == pytest.approx(
            stats.mannwhitneyu(*(g for _, g in medians[heading])).pvalue
        )
    assert tests["theta1"]["p_adjusted"] < 0.05 < tests["settling_level"]["p_adjusted"]
    assert tests["theta1"]["interval"][0] < 0.15 < tests["theta1"]["interval"][1]

    starts = {".svg": b"<?xml", ".pdf": b"%PDF", ".png": b"\x89PNG", ".xlsx": b"PK"}
    files = [file for file in (tmp_path / "out").iterdir() if file.suffix in starts]
    assert len(files) == 4 * 3 + 6
    assert all(file.read_bytes().startswith(starts[file.suffix]) for file in files)
    assert (
        "10 series from 10 patients with dsafit 0." in (tmp_path / "out" / "cohort-methods.txt").read_text()
    )


def test_hla_class_is_compared_within_patients(run):
    found = run(
        cohort_csv(7, ("A2", "B8", "DQ7")), "--quick", "--json", "--group-by", "hla_class", "--order", "1"
    )
    noise = found["group_tests"][-1]
    assert (noise["method"], noise["n"]) == ("signed-rank", {"I": 7, "II": 7})
    assert found["recommended_order"] is None


def test_three_groups_are_printed_with_their_pairs(run):
    printed = run(cohort_csv(9, groups=("a", "b", "c")), "--quick", "--order", "1")
    assert "Kruskal–Wallis" in printed and "a / c" in printed
    assert "short, A2 is left out of everything. Too few samples: 2 days" in printed


def test_workers_give_the_same_result(run):
    assert run(cohort_csv(), "--quick", "--json", "--jobs", "2") == run(cohort_csv(), "--quick", "--json")


@pytest.mark.parametrize("samples", [2, 5])
@pytest.mark.parametrize("depth", [["--quick"], []])
def test_series_too_short_to_compare_give_nulls_and_words(run, tmp_path, samples, depth):
    content = cohort_csv(2, samples=samples)
    found = run(content, "--json", *depth)
    assert found["lowest_nrmse"] == {"M1": 0, "M2": 0, "M3": 0}
    assert found["nrmse_t_test"] == {"n": 0, "mean": None, "t": None, "p": None}
    assert run(content, *depth).startswith("No series")


def test_one_bad_series_is_listed_and_the_run_goes_on(run, monkeypatch):
    summarise, calls = study.summarise, iter(range(100))
    monkeypatch.setattr(study, "summarise", lambda *a, **k: 1 / 0 if next(calls) == 1 else summarise(*a, **k))
    found = run(cohort_csv(), "--quick", "--json")
    assert found["nrmse_t_test"]["n"] == 7
    assert found["left_out"][0]["patient"] == "001" and "The fit failed" in found["left_out"][0]["reason"]


def test_series_that_do_not_fall_are_left_out_on_request(run):
    content = cohort_csv(3) + "".join(f"\nflat,A2,{day},{5000 + day % 3},slow" for day in range(9)).encode()
    assert run(content, "--quick", "--json")["n_series"] == 4
    assert run(content, "--quick", "--json", "--falls-only")["n_series"] == 3


def test_a_group_in_another_letter_case_is_the_same_group(run):
    found = run(cohort_csv(8, groups=("AMR", "none", "amr", "none")), "--quick", "--json")
    assert found["group_tests"][-1]["n"] == {"AMR": 4, "none": 4}


def test_an_unknown_grouping_is_refused_with_the_choices(tmp_path, capsys):
    (tmp_path / "dsa.csv").write_bytes(cohort_csv())
    assert main(["cohort", str(tmp_path / "dsa.csv"), "--group-by", "sex"]) == 2
    assert "no grouping 'sex'. Choose from 'Group', 'HLA class'" in capsys.readouterr().err
