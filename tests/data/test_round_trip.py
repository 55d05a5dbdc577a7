"""Random cohorts, written in each layout, locale and format, read back equal."""

from dataclasses import dataclass
from datetime import date, timedelta

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.files import as_ods, as_text, as_xls, as_xlsx, read, rows

PATIENTS = ["007", "7", "7.0", "1e3", "P 12", "Müller-1", "NA", "A2", "R,5", "12-03"]
BEADS = ["A*02:01", "B*40:01", "DRB3*01:01", "DQA1*05:01/DQB1*02:01", "DPA1*01:03/DPB1*04:01"]
TRANSPLANT = date(2024, 2, 27)


@dataclass(frozen=True)
class Locale:
    separator: str
    decimal: str
    thousands: str
    dates: str
    encoding: str


LOCALES = [
    Locale(",", ".", "", "%Y-%m-%d", "utf-8"),
    Locale(",", ".", ",", "%m/%d/%Y", "utf-8-sig"),
    Locale(",", ".", ",", "%d-%b-%y", "cp1252"),
    Locale("\t", ".", ",", "%d/%m/%y", "utf-16"),
    Locale(";", ",", ".", "%d.%m.%Y", "cp1252"),
    Locale(";", ",", "\xa0", "%d/%m/%Y %H:%M", "utf-8"),
    Locale("|", ".", "'", "%B %d, %Y", "utf-8"),
]


@st.composite
def cohorts(draw):
    """(patient, bead, day): (mfi, limit). Day 24 and a fraction are there to settle the conventions."""
    value = st.tuples(
        st.integers(0, 2_500_000).map(lambda n: n / 100), st.sampled_from(["", "", "below", "above"])
    )
    cohort = {}
    for patient in draw(st.lists(st.sampled_from(PATIENTS), min_size=1, max_size=3, unique=True)):
        days = draw(st.sets(st.integers(-9, 400), max_size=4))
        for bead in draw(st.lists(st.sampled_from(BEADS), min_size=1, max_size=3, unique=True)):
            cohort |= {(patient, bead, day): draw(value) for day in days if draw(st.integers(0, 5))}
            cohort[patient, bead, 24] = 1234.5, ""
    return cohort


class Writer:
    """Each layout gives its sheets by name. Without a locale, cells are a workbook's numbers and dates."""

    def __init__(self, cohort, locale, by_date):
        self.cohort, self.locale, self.by_date = cohort, locale, by_date
        self.patients = list(dict.fromkeys(key[0] for key in cohort))
        self.time_heading = "Sample Date" if by_date else "DAY"

    def of(self, patient, part):
        return sorted({key[part] for key in self.cohort if key[0] == patient})

    def value(self, *key):
        if key not in self.cohort:
            return "NT" if key[2] % 2 else ""
        mfi, limit = self.cohort[key]
        sign = {"": "", "below": "<", "above": "> "}[limit]
        if self.locale is None:
            return f"{sign}{mfi}" if sign else mfi
        return sign + f"{mfi:,}".translate({ord(","): self.locale.thousands, ord("."): self.locale.decimal})

    def date(self, day):
        found = TRANSPLANT + timedelta(day)
        return found.strftime(self.locale.dates) if self.locale else found

    def time(self, day):
        return self.date(day) if self.by_date else f"POD {day}"

    def patient_table(self):
        return {"patients": [["Patient ID", "Tx date"], *([each, self.date(0)] for each in self.patients)]}

    def long(self):
        body = [[p, bead, self.time(day), self.value(p, bead, day), "ok"] for p, bead, day in self.cohort]
        return {
            "dsa": [["Patient", "Antibody", self.time_heading, "MFI", "Notes"], *body]
        } | self.patient_table()

    def wide(self):
        body = [
            [p, self.date(0), self.time(day), *(self.value(p, bead, day) for bead in BEADS), 1]
            for p in self.patients
            for day in self.of(p, 2)
        ]
        header = ["patient id", "Transplant date", self.time_heading, *BEADS, "Total"]
        return {"dsa": [["DSA, by patient; 2024"], [], header, *body, [], ["Checked by JS"]]}

    def across(self, p):
        days = self.of(p, 2)
        body = [[bead, *(self.value(p, bead, day) for day in days)] for bead in self.of(p, 1)]
        return [["Specificity", *map(self.time, days)], *body, ["Total", *[1] * len(days)]]

    def transposed_per_patient(self):
        return {p: [[], *self.across(p)] for p in self.patients} | self.patient_table()

    def stacked(self):
        title = [["Transplant date", self.date(0)]]
        return {
            "dsa": [row for p in self.patients for row in [[f"Patient: {p}"], *title, *self.across(p), []]]
        }

    def side_tables(self):
        draws = [[f"S{p}/{day}", p, self.time(day)] for p in self.patients for day in self.of(p, 2)]
        return {"draws": [["Sample ID", "Patient ID", self.time_heading], *draws]} | self.patient_table()

    def fusion(self):
        body = [["PatientID", "SampleIDName", "RunDate", "BeadID", "Specificity", "RawData", "NormalValue"]]
        for p, bead, day in self.cohort:
            start = [p, f"S{p}/{day}", self.date(500)]
            body += [[*start, "001", "-,-,-", 61, 0]]
            body += [
                [
                    *start,
                    BEADS.index(bead) + 3,
                    f"-,{bead.replace('/', ',-,')},-",
                    9,
                    self.value(p, bead, day),
                ]
            ]
        return {"export": body} | self.side_tables()

    def match_it(self):
        body = [
            [f"S{p}/{day} ", f"{p}  ", self.date(500), chain, self.value(p, bead, day)]
            for p, bead, day in self.cohort
            for chain in bead.split("/")
        ]
        return {
            "export": [["Sample ID", "Patient Name", "Run Date ", "Allele", "Raw Value"], *body]
        } | self.side_tables()


LAYOUTS = [
    Writer.long,
    Writer.wide,
    Writer.transposed_per_patient,
    Writer.stacked,
    Writer.fusion,
    Writer.match_it,
]


def assert_equal(dataset, cohort):
    expected = [(*key, *value) for key, value in cohort.items()]
    assert sorted(rows(dataset, "patient antibody day mfi limit")) == sorted(expected)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("locale", LOCALES, ids=lambda locale: locale.dates)
@settings(max_examples=3, phases=[Phase.generate])
@given(cohorts(), st.booleans())
def test_text(layout, locale, cohort, by_date):
    sheets = layout(Writer(cohort, locale, by_date))
    files = {
        f"{name}.csv": as_text(cells, locale.separator, locale.encoding) for name, cells in sheets.items()
    }
    assert_equal(read(named=files), cohort)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("write", [as_xlsx, as_xls, as_ods])
@settings(max_examples=3, phases=[Phase.generate])
@given(cohorts(), st.booleans())
def test_workbook(layout, write, cohort, by_date):
    assert_equal(read(named={"book": write(layout(Writer(cohort, None, by_date)))}), cohort)


@settings(max_examples=10, phases=[Phase.generate])
@given(cohorts())
def test_haml(cohort):
    writer = Writer(cohort, LOCALES[0], by_date=True)
    patients = "".join(
        f"<patient><patient-id>{p}</patient-id><sample><sample-date>{writer.date(day)}T09:00:00+01:00</sample-date>"
        f"<working-sample><assay><assay-date>2026-01-01</assay-date><target-bead-observation><bead-info>"
        f"<HLA-target-type>{bead}</HLA-target-type></bead-info><bead-raw-data><raw-MFI>{mfi}</raw-MFI>"
        "</bead-raw-data></target-bead-observation></assay></working-sample></sample></patient>"
        for (p, bead, day), (mfi, _) in cohort.items()
    )
    dataset = read(
        f'<haml xmlns="urn:HAML.Namespace">{patients}</haml>', as_text(writer.patient_table()["patients"])
    )
    assert_equal(dataset, {key: (mfi, "") for key, (mfi, _) in cohort.items()})
