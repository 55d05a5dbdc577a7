"""Over odd series, every front end gives the same findings, and every NRMSE follows from the export."""

import io
import json
import re
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from dsafit import data
from dsafit.components.cli.main import main
from dsafit.components.series.samples_table import named, samples_table
from dsafit.components.series.verdicts import DOUBTS
from dsafit.components.shared import numbers, spreadsheets
from dsafit.components.shared.samples import reported
from dsafit.components.workspace import Workspace
from dsafit.components.workspace.saved_file import save
from dsafit.models import ABOVE, BELOW, Estimate, Reading
from tests.support.clinic import pdf_text

SHAPES = {
    "fall": lambda t: 800 + 9000 * np.exp(-t / 9),
    "clears": lambda t: 40 + 9000 * np.exp(-((t / 22) ** 2)),
    "wave": lambda t: 2000 + 7000 * np.exp(-t / 12) + 1200 * np.exp(-t / 30) * np.cos(t / 2.5),
    "late peak": lambda t: 1000 + 13000 * np.exp(-(((t - 50) / 18) ** 2)),
    "rebound": lambda t: 700 + 9000 * np.exp(-t / 7) + 6000 * (t > 60),
    "rise": lambda t: 12000 - 11000 * np.exp(-t / 25),
    "flat": lambda t: 4000 + 0 * t,
    "saturated": lambda t: 200 + 90000 * np.exp(-t / 6),
    "step": lambda t: np.where(t < 4, 50000, 100),
}
SEEDS = range(12)
QUANTITIES = {"settling_level": "Settling level", "time_to_halve": "Time to halve"}


def odd_rows(seed):
    """Any shape, with few samples or many, replicates, limits, and perhaps a wild value."""
    random = np.random.default_rng(seed)
    days = np.sort(random.choice(np.geomspace(1, 100, 40).round() - 1, random.integers(4, 22)))
    values = list(SHAPES.values())[seed % len(SHAPES)](days) * random.lognormal(
        0, random.uniform(0, 0.1), days.size
    )
    values[random.integers(days.size)] *= random.choice([1, 1, 1, 3])
    lowest = 500 if values.max() > 20000 else random.choice([0, 500])
    cells = [">20000" if each > 20000 else "<500" if each < lowest else f"{each:.0f}" for each in values]
    return [f"P{seed},A2,{day + 10:g},{cell}" for day, cell in zip(days, cells, strict=True)]


@pytest.fixture(scope="module")
def workspace():
    """Some series have a window and a sample left out, so that the choices must reach every front end too."""
    rows = ["patient,antibody,day,mfi", *(row for seed in SEEDS for row in odd_rows(seed))]
    loaded = Workspace()
    loaded.load([data.Source("odd.csv", "\n".join(rows).encode())], data.ReadOptions())
    for seed in SEEDS[len(SHAPES) :]:
        key = (f"P{seed}", "A2")
        choices = [
            {"start": "first"},
            {"last_day": 70.0},
            {"left_out": frozenset(loaded.series(key).ids[:1])},
        ]
        loaded.change_settings(key, **choices[seed % 3])
    return loaded


@pytest.fixture(scope="module")
def saved(workspace, tmp_path_factory):
    path = tmp_path_factory.mktemp("odd") / "analysis.json"
    path.write_bytes(save(workspace.work, workspace.view))
    return path


def run(*words):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(list(map(str, words))) == 0
    return printed.getvalue()


@pytest.fixture(scope="module")
def records(saved):
    return {each["patient"]: each for each in json.loads(run("fit", saved, "--json"))["series"]}


@pytest.fixture(scope="module")
def cohort_table(saved):
    run("cohort", saved, "--out", saved.parent)
    return pd.read_csv(saved.parent / "cohort-series.csv", keep_default_na=False).set_index("Patient")


def patient_page():
    from dsafit.components.dashboard.pages.patient import show_patient

    show_patient()


def opened(page, workspace, patient):
    workspace.change_view(series=(patient, "A2"))
    page.session_state["workspace"] = workspace
    assert not page.run(timeout=120).exception
    return page


def text_of(page):
    written = " ".join(each.value for each in (*page.markdown, *page.caption))
    return re.sub(r"\\|:gray\[\]|:small\[", "", written)


def in_words(finding):
    """What is said of it: its number and its interval, or that it is not determined and why."""
    if finding["doubt"]:
        return "Not determined", DOUBTS[finding["doubt"]]
    estimate = Estimate(**finding)
    return numbers.rounded(estimate)[0], numbers.interval(estimate)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_front_end_gives_the_same_findings(seed, workspace, saved, records, cohort_table):
    patient = f"P{seed}"
    record = records[patient]
    findings, peak = record["findings"], record["findings"]["peak"]
    fit_page = opened(AppTest.from_file(Path(__file__).parents[2] / "app.py"), workspace, patient)
    patient_text = text_of(opened(AppTest.from_function(patient_page), workspace, patient))
    run("report", saved, "--patient", patient, "--out", saved.with_suffix(".pdf"))
    report = pdf_text(saved.with_suffix(".pdf").read_bytes())

    value = reported(
        Reading(peak["day"], peak["value"], {"below": BELOW, "above": ABOVE, None: 0}[peak["limit"]])
    )
    day = numbers.day(peak["day"])
    assert f"Peak: {value} MFI on day {day}." in text_of(fit_page)
    assert f"Peak: {value} MFI on day {day}." in report
    is_latest = re.search(rf"{value} day {day}\b.*This is the peak", patient_text)
    assert is_latest or f"from {value} on day {day}" in patient_text

    row = next(line for line in patient_text.split("\n") if line.startswith("| **A2**")).split(" | ")
    cells = {"time_to_halve": row[5], "settling_level": row[6]}
    figures = {each.label: each for each in fit_page.metric}
    assert bool(figures) == (patient in cohort_table.index) == (record["status"] == "ok")
    for quantity, label in QUANTITIES.items():
        finding = findings[quantity]
        number, detail = in_words(finding)
        assert cells[quantity].startswith(f"{number} ") and detail in cells[quantity]
        if not figures:
            assert finding["doubt"] and finding["median"] is None
            continue
        assert figures[label].value.replace("\\", "").startswith(number)
        assert detail in figures[label].proto.delta_description.replace("\\", "")
        assert number in report and detail in report
        tabled = cohort_table.loc[patient].filter(regex=f"^{label}").item()
        why_not = cohort_table.loc[patient, f"Why no {label.lower()}"]
        assert (tabled and float(tabled), why_not) == (
            ("", detail) if finding["doubt"] else (finding["median"], "")
        )
    if figures:
        assert cohort_table.loc[patient, ["Peak (MFI)", "Day of peak"]].tolist() == [
            peak["value"],
            peak["day"],
        ]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_nrmse_follows_from_the_exported_samples_and_the_curve_drawn(seed, workspace, records):
    key = (f"P{seed}", "A2")
    analysis = workspace.analysis(key)
    exported = spreadsheets.to_csv(named(samples_table(analysis, {}), workspace.dataset, key))
    table = pd.read_csv(io.BytesIO(exported)).query("fitted")
    assert table[["patient", "antibody", "unit"]].drop_duplicates().to_numpy().tolist() == [[*key, "MFI"]]
    for name, model in records[key[0]]["models"].items():
        error = table["value"] - table[name]
        uncrossed = ((table["limit"] == "below") & (error > 0)) | ((table["limit"] == "above") & (error < 0))
        nrmse = np.sqrt((error.mask(uncrossed, 0) ** 2).mean()) / np.ptp(table["value"])
        assert nrmse == pytest.approx(model["nrmse"], rel=1e-9, abs=1e-12)
        drawn = analysis.curve(name, table["day"].to_numpy(float))
        assert drawn == pytest.approx(table[name].to_numpy(), abs=1e-6 * table["value"].max())


def test_the_series_are_odd_enough(records):
    doubts = {each["findings"]["settling_level"]["doubt"] for each in records.values()}
    assert doubts >= {None, "rising", "rising_again", "no_fall", "no_information"}
