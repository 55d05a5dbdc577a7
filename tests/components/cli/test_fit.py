import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from dsafit.components.cli import fit_output
from dsafit.components.cli.fitting import with_progress
from dsafit.components.cli.main import main
from dsafit.models import fit

DAYS = [-1, 2, 6, 10, 11, 12, 14, 16, 19, 23, 28, 35, 45, 60]
VALUES = [5000, 2000, 6000, 9100, 7700, 6650, 5100, 3750, 2750, 1800, 1330, 1010, 930, 880]


@pytest.fixture
def file(tmp_path):
    rows = [f"007,A2,{day},{value}" for day, value in zip(DAYS, VALUES, strict=True)] + ["008,B7,3,500"]
    path = tmp_path / "dsa.csv"
    path.write_text("\n".join(["patient,antibody,day,mfi", *rows]))
    return str(path)


@pytest.fixture
def records(file, capsys):
    def run(*options):
        assert main(["fit", file, "--json", *options]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)["series"]

    return run


def test_json_has_every_model_with_its_evidence_and_a_forecast(records):
    fitted, short = records("--horizon", "3")
    assert (fitted["patient"], fitted["antibody"], fitted["status"]) == ("007", "A2", "ok")
    assert (fitted["days"], fitted["values"], fitted["recommended"]) == (DAYS[3:], VALUES[3:], "M1")
    assert list(fitted["models"]) == ["M1", "M2", "M3", "M1S", "M2S", "M3S"]
    for name, model in fitted["models"].items():
        assert (len(model["theta"]), len(model["initial"])) == (int(name[1]) + 1, int(name[1]))
        assert model["rss"] == pytest.approx(np.sum(np.subtract(VALUES[3:], model["fitted"]) ** 2))
        numbers = [
            model[key] for key in ("nrmse", "loo_nrmse", "log_evidence", "free_energy", "settling_level")
        ]
        assert all(isinstance(number, float) for number in numbers + model["settling_interval"])
    assert [each["day"] for each in fitted["band"]] == fitted["days"]
    assert all(0 < each["low"] < each["high"] for each in fitted["band"])
    assert [each["day"] for each in fitted["forecast"]] == [61, 62, 63]
    assert all(each["low"] < each["median"] < each["high"] for each in fitted["forecast"])
    assert (short["status"], short["models"], short["forecast"]) == ("too_few_samples", {}, [])


def test_quick_from_the_first_sample_is_the_librarys_fit(records):
    record = records("--quick", "--start", "first")[0]
    assert (list(record["models"]), record["recommended"]) == (["M1", "M2", "M3"], None)
    assert record["models"]["M2"]["theta"] == pytest.approx(fit(DAYS, VALUES, 2).theta)


def test_two_jobs_give_the_same_result(records):
    assert records("--quick", "--jobs", "2") == records("--quick")


def test_an_error_in_one_series_does_not_end_the_run(records, monkeypatch):
    analyse = fit_output.analyse
    monkeypatch.setattr(
        fit_output, "analyse", lambda series, *rest, quick: 1 / 0 if len(series) > 1 else analyse(series)
    )
    assert [record["status"] for record in records()] == ["failed", "too_few_samples"]


@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        (["--horizon", "2"], ["is settling near", "M1 (order 1) is recommended", "Free energy", "95% range"]),
        (["--quick"], ["A2 fell from 9,100 MFI on day 10", "Days to halve", "Too few samples: Orders"]),
    ],
)
def test_the_table_for_people(file, capsys, options, phrases):
    assert main(["fit", file, *options]) == 0
    printed = capsys.readouterr().out
    assert [phrase for phrase in phrases if phrase not in printed] == []


def test_a_missing_file_exits_2_and_is_named(capsys):
    assert main(["fit", "absent.csv", "--json"]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and "absent.csv" in printed.err


@pytest.mark.parametrize("options", [["--horizon", "-1"], ["--jobs", "0"], ["--quick", "--horizon", "5"]])
def test_a_bad_option_exits_2_and_is_named(file, capsys, options):
    with pytest.raises(SystemExit, match="2"):
        main(["fit", file, *options])
    assert options[-2] in capsys.readouterr().err.splitlines()[-1]


def test_progress_goes_to_standard_error(capsys):
    assert list(with_progress("ab", 2, every_seconds=0)) == ["a", "b"]
    assert capsys.readouterr() == ("", "Fitted 1 of 2 series\nFitted 2 of 2 series\n")


def test_fitting_loads_no_dashboard(file):
    script = (
        "import sys; from dsafit.components.cli.main import main; "
        "main(); print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, "fit", file, "--quick"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, check=True)
    assert not {b"streamlit", b"plotly", b"matplotlib"} & set(done.stderr.split())
