import re

import pytest

from dsafit import data, models
from dsafit.components.patient import wording
from dsafit.components.patient.overview import overview, search
from dsafit.components.patient.record import Levels, patient_record
from dsafit.components.patient.summary import summary
from dsafit.components.patient.timeline import timeline_plot
from dsafit.components.plotting.plot import Points
from tests.support.clinic import FILES

DEMO = data.demo_cohort()


def record_of(rows, heading="antibody,day,mfi", settings=None):
    dataset = data.read([data.Source("P.csv", "\n".join([heading, *rows.split()]).encode())])
    patient = next(iter(dataset.antibodies))
    return patient_record(dataset, patient, {(patient, "A2"): settings or models.Settings()}, Levels())


def outlooks_of(record):
    return {each.name: models.outlook_of(each.series, each.settings) for each in record.antibodies}


def words(record):
    return " ".join(summary(record, outlooks_of(record)))


def test_three_samples_still_say_something():
    assert words(record_of("A2,1,2000 A2,10,8000 A2,26,1500")) == (
        "A2 fell from 8,000 MFI on day 10 to 1,500 on day 26. The latest sample is above the cut-off of "
        "1,000, and down 81% on the one before, which is more than assay noise."
    )


def test_a_fall_of_less_than_half_is_not_called_staying_up():
    first, _ = summary(record_of("A2,1,5000 A2,10,6000 A2,34,4000"), {})
    assert first == "A2 has fallen by less than half: from 6,000 MFI on day 10 to 4,000 on day 34."


def test_a_rebound_is_told_but_not_noise_under_the_cut_off():
    rebound, _ = summary(record_of("A2,10,9000 A2,60,1400 A2,90,6000 A2,150,6100"), {})
    assert rebound == "A2 fell from 9,000 MFI on day 10 to 1,400 on day 60 and rose again: 6,100 on day 150."
    noise, _ = summary(record_of("A2,10,300 A2,60,120 A2,90,150 A2,150,280"), {})
    assert noise.startswith("A2 has not been clearly above the cut-off")


def test_the_antibody_of_most_concern_leads():
    rows = "A2,1,2000 A2,10,18000 A2,26,900 DQ7,1,1500 DQ7,10,1600 DQ7,26,4000 B8,1,300 B8,10,200 B8,26,250"
    assert words(record_of(rows)) == (
        "DQ7 is rising: from 1,500 MFI on day 1 to 4,000 on day 26. "
        "A2 has fallen below the cut-off; B8 is below the cut-off."
    )


def test_a_late_rise_is_flagged_and_never_called_settling():
    record = patient_record(DEMO, "DEMO-27", {}, Levels())
    text = words(record)
    assert "is rising" in text and "above what the earlier ones forecast" in text and "settling" not in text


def test_a_settling_level_comes_with_its_interval_and_only_from_a_fit_that_reaches_the_latest_sample():
    whole = patient_record(DEMO, "DEMO-01", {}, Levels())
    assert re.search(r"is settling near [\d,]+ \([\d,]+ to [\d,]+\)", words(whole))
    cut = patient_record(DEMO, "DEMO-01", {("DEMO-01", "B60"): models.Settings(last_day=70)}, Levels())
    assert "settling" not in words(cut)


@pytest.mark.parametrize("patient", DEMO.antibodies)
def test_every_summary_is_two_or_three_sentences_that_only_describe(patient):
    sentences = summary(patient_record(DEMO, patient, {}, Levels()), {})
    assert 2 <= len(sentences) <= 3
    assert not re.search(r"risk|reject|should|recommend|consider|treat", " ".join(sentences))


def test_a_new_lot_is_flagged_once_and_beside_the_change_that_it_may_explain():
    rows = "A2,1,3000,L1 A2,10,3100, A2,26,5000,L2 B8,1,2000,L1 B8,30,2100,L2"
    record = record_of(rows, "antibody,day,mfi,lot")
    assert wording.event_table(record) == [{"Day": "26", "Event": "Lot changed from L1 to L2"}]
    assert wording.antibody_table(record, {})[0]["Since previous"] == (
        "Up 61%",
        "from 3,100 on day 10; new lot",
    )
    assert summary(record, {})[2] == "The lot changed on day 26, which can itself move the readings."


def test_the_timeline_marks_events_and_gives_dates():
    dataset = data.read([data.Source(*file) for file in FILES.items()])
    panel = timeline_plot(patient_record(dataset, "Okafor-7731", {}, Levels()), by_date=True).main
    assert panel.x.low < -1 and dict(panel.x.labels)[0] == "14 Nov" and "14 Nov 2023" in panel.x.title
    lanes = {label: height for height, label in panel.y.labels}
    marks = {(*each.x, *each.y) for each in panel.layers if isinstance(each, Points)}
    assert {(9, lanes["Biopsy"]), (13, lanes["Other event"]), (35, lanes["Assay change"])} <= marks
    assert min(lanes["Biopsy"], lanes["Assay change"]) > 9000  # clear of every sample


def test_the_list_has_the_rising_and_sustained_first_and_fits_nothing(monkeypatch):
    monkeypatch.setattr("dsafit.models.analysis.BestFits", None)
    entries = overview(DEMO, (), 1000)
    first = {*data.DEMO_COURSES["rising"], *data.DEMO_COURSES["sustained"], "DEMO-30"}
    assert {entry.patient for entry in entries[:5]} == first
    assert entries[0].rising and entries[-1].patient in data.DEMO_COURSES["no response"]
    assert [entry.patient for entry in search(entries, " demo-2 dr53 ")] == ["DEMO-25"]
