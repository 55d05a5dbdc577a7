"""Donor types as laboratories write them, and the antibodies that they select in any table."""

import csv
from datetime import time, timedelta

import pytest

from dsafit import data
from dsafit.data.tidy.picks import with_picks
from tests.support.examples import assert_rows_as_expected
from tests.support.files import as_xlsx, example_files, read, rows

BEADS = (
    "A*02:01 A*02:03 A*24:02 B*15:01 B*15:03 B*44:02 DRB1*04:01 DRB1*11:01 DRB1*11:04 DRB3*01:01 DRB3*02:02 "
    "DRB4*01:03 DRB5*01:01 DQB1*02:01 DQB1*02:02 DQB1*03:01 DQB1*05:01 DPB1*04:01 DPB1*04:02"
)
DR52 = "DRB3*01:01 DRB3*02:02"


def export(beads=BEADS):
    """The bead C*01:02 is every donor's here, so that there is always something to read."""
    lines = (f'P,1,{number},"{bead}",500\n' for number, bead in enumerate([*beads.split(), "C*01:02"]))
    return "Patient,Day,BeadID,Specificity,RawData\n" + "".join(lines)


def typed(donor, table=None, **options):
    return read(table or export(), typed_patients=(("P", "", donor, ""),), **options)


def selection(dataset):
    """Doubtful beads end in a question mark, and what was not understood is an exclamation mark."""
    beads = dataset.beads.query("read and bead != 'C*01:02'")
    marked = beads["bead"].where(beads["match"] != "doubtful", beads["bead"] + "?").tolist()
    return " ".join(marked + ["!" for warning in dataset.warnings if "not understood" in warning])


def test_the_table_of_faults(example_faults):
    for case in csv.DictReader((example_faults / "donor-types.csv").read_text().splitlines()):
        beads = f"{case['read']} {case['not_read']}"
        plain = "Patient,Day,Allele,MFI\n" + "".join(f"P,1,{bead},5\n" for bead in beads.split())
        for table in (export(beads), plain):
            assert typed(case["donor"], table).antibodies["P"] == case["read"].split(), case


@pytest.mark.parametrize("name", ["donor-with-plain-table", "donor-column-lost-zero"])
def test_the_folders_of_faults(example_faults, name):
    dataset = read(named={path.name: path.read_bytes() for path in example_files(example_faults / name)})
    assert_rows_as_expected(dataset.samples.to_dict("records"), example_faults / name)


@pytest.mark.parametrize(
    ("donor", "expected"),
    [
        ("DQB1*2", "DQB1*02:01 DQB1*02:02"),
        ("A*2:01 DQB1*201 DPB1 0401", "A*02:01 DQB1*02:01 DPB1*04:01"),
        ("A*020101 DQB1*07", "A*02:01 DQB1*03:01"),
        ("A2B44DR4", "A*02:01 A*02:03 B*44:02 DRB1*04:01"),
        ("A24-B44-DR4-DR53-DQ7", "A*24:02 B*44:02 DRB1*04:01 DRB4*01:03 DQB1*03:01"),
        ("HLA-A 24,-; B 44 (Bw4), blank; DR 4, x", "A*24:02 B*44:02 DRB1*04:01"),
        ("DRB1*04/11", "DRB1*04:01 DRB1*11:01 DRB1*11:04"),
        ("DRB1*11:01/04", "DRB1*11:01? DRB1*11:04?"),
        ("DRB1*11:01:01/11:01:02", "DRB1*11:01"),
        ("DRB1*04:01, *11:04", "DRB1*04:01 DRB1*11:04"),
        ("HLA-A*02:01/HLA-A*02:03+HLA-A*24:02^HLA-B*44:02", "A*02:01? A*02:03? A*24:02 B*44:02"),
        ("A*02:01+A*24:02|A*02:03+A*24:02^B*44:02", "A*02:01? A*02:03? A*24:02 B*44:02"),
        ("DPB1*04:01+DPB1*04:02/DPB1*105:01", "DPB1*04:01 DPB1*04:02?"),
        ("DPB1*105:01", "DPB1*04:02?"),
        ("DQB1*02:01P A*02:01:01G", "A*02:01 DQB1*02:01? DQB1*02:02?"),
        ("A*24:09N DRB4*01:03N DRB5*0108N", ""),
        ("DRB4*01:03:01:01/01:03:01:02N", "DRB4*01:03?"),
        ("DRB4*01:03N/01:03", "DRB4*01:03?"),
        ("A*24:02:01:02L", "A*24:02?"),
        ("DRB1*11:ABCD A*02BNT", "A*02:01? A*02:03? DRB1*11:01? DRB1*11:04?"),
        ("DRB1*11:XX", "DRB1*11:01 DRB1*11:04"),
        ("DR51 neg, DR52 pos, DR53 (-)", DR52),
        ("DR51-DR52+DR53-", DR52),
        ("DR51\u2212 DR52+ DR53: negative", DR52),
        ("DRB3 present DRB4 not tested DRB5*00:00", DR52),
        ("DR52 no DR53", DR52),
        ("DRB3: - DRB4: 01:03", "DRB4*01:03"),
        ("DR51- 52+ 53-", DR52),
        ("DR52 DR53 n/a Bw4 neg Bw6 pos", DR52),
        ("DRB4*01:03 (null)", "DRB4*01:03?"),
        ("DR4 DR53N DRBX*NNNN", "DRB1*04:01"),
        ("DRB3/4/5: 3*02:02, 4*01:03", "DRB3*02:02 DRB4*01:03"),
        ("DR52/53", f"{DR52} DRB4*01:03"),
        ("DR53 - DQ5", "DRB4*01:03? DQB1*05:01"),
        ("B*15(62) DQB1*03 (DQ7)", "B*15:01 DQB1*03:01"),
        ("B15(72)", "B*15:03"),
        ("B62(15) DRB3*02(52)", "B*15:01 DRB3*02:02"),
        ("B44(62)", "B*44:02? !"),
        ("A24 B44?", "A*24:02 B*44:02?"),
        ("A42 B44", "B*44:02 !"),
        ("DR4 age 52", "DRB1*04:01 !"),
        ("A24 MICA*002", "A*24:02 !"),
    ],
)
def test_a_written_type(donor, expected):
    assert selection(typed(f"Cw1; {donor}")) == expected


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("DQB1", [2, "02", "*02", "2, -"], "DQB1*02:01 DQB1*02:02"),
        ("DQB1", [201, 2.01, "2,01", "0201", "2:01", "02:01:00", "2:01:00 AM", time(2, 1)], "DQB1*02:01"),
        ("A", [24, 2402, 24.02, "24:02:00", timedelta(hours=24, minutes=2), "A24", "-/24"], "A*24:02"),
        ("DQB1 allele 2", [7, "03:01"], "DQB1*03:01"),
        ("DPB1", [401, "04:01"], "DPB1*04:01"),
        ("DR52", ["+", "pos", "Y", "yes", 52, 1, True, "DR52"], DR52),
        ("DRB3", ["+", 52], DR52),
        ("DR52", ["02:02"], "DRB3*02:02"),
        ("DR53", ["-", "neg", "N", 0, "", "NT", "NNNN", False], ""),
        ("DRB4", ["-", "neg", "blank", "NNNN", "01:03N"], ""),
        ("DR51/52/53", ["52, 53", "52/53", "DR52 DR53"], f"{DR52} DRB4*01:03"),
        ("DRB345", ["3*02:02", "DRB3*02:02", "B3*02:02"], "DRB3*02:02"),
        ("DRB345", ["neg", "-"], ""),
        ("DRB345", ["+", "02:02"], "!"),
        ("Bw", [4, "4/6", "4, 6", "Bw6"], ""),
        ("A", [0.0840277, "2024-02-03", "?"], "!"),
    ],
)
def test_a_column_for_a_locus(heading, cells, expected):
    def formatted(book):
        if isinstance(cell, time | timedelta):
            style = book.add_format({"num_format": "hh:mm" if isinstance(cell, time) else "[h]:mm:ss"})
            book.worksheets()[0].write_datetime(1, 2, cell, style)

    for cell in cells:
        book = as_xlsx({"Patients": [["Patient", "Donor C", f"Donor {heading}"], ["P", 1, cell]]}, formatted)
        assert selection(read(export(), named={"patients.xlsx": book})) == expected, cell


def test_repeated_headings_and_a_locus_beside_a_whole_type():
    patients = "Patient,Donor HLA,Donor DQ,Donor DQ,Donor DR53\nP,A24,5,7,+\n"
    assert selection(read(export(), patients)) == "A*24:02 DRB4*01:03 DQB1*03:01 DQB1*05:01"


def test_a_bead_of_several_antigens_is_doubtful():
    beads = "A2,A24,B7,Bw6 A1,A3,B8 A*02:01,A*02:03 A2,Bw4 A23/24 B44,B12"
    assert selection(typed("A2 A24 B44", export(beads))) == "A2/A24/B7? A*02:01/A*02:03 A2 A23/24? B44/B12"


def plain(*labels):
    return "Patient,Day,Antibody,MFI\n" + "".join(f"{who},1,{each},5\n" for who in "PQ" for each in labels)


def test_a_plain_table_says_what_was_set_aside():
    dataset = typed("A2 B8", plain("A2", "A1", "IgG B7", "B44 (de novo)"))
    assert dataset.antibodies == {"P": ["A2"], "Q": ["A2", "A1", "IgG B7", "B44 (de novo)"]}
    (warning,) = dataset.warnings
    assert '"A1", "IgG B7", "B44 (de novo)" of patient "P"' in warning and "--plain-tables all" in warning


@pytest.mark.parametrize(
    "options",
    [{"answers": (("a.csv", "plain_tables", "all"),)}, {"all_beads": True}, {"beads": (("P", "A1", True),)}],
)
def test_what_was_set_aside_can_be_had_back(options):
    dataset = typed("A2", plain("A2", "A1"), **options)
    assert (dataset.antibodies["P"], dataset.warnings) == (["A2", "A1"], ())


def test_an_answer_holds_for_its_own_file():
    second = "Patient,Day,A3\nP,2,5\n"
    dataset = read(
        plain("A1"), second, "Patient,Donor HLA\nP,A2\n", answers=(("b.csv", "plain_tables", "all"),)
    )
    assert dataset.antibodies["P"] == ["A3"]


def test_what_the_type_cannot_judge_stays():
    labels = [
        "DSA",
        "MICA*002",
        "anti-A",
        "anti-A1",
        "AT1R",
        "Bw4",
        "DP4",
        "DQA1*05",
        "DQB1",
        "DR52",
        "A1/Cw7",
    ]
    dataset = typed("A2 B8 DR4 DR53- DQ8", plain(*labels))
    assert (dataset.antibodies["P"], dataset.warnings) == (labels, ())


def test_a_type_that_is_not_understood_sets_nothing_aside():
    dataset = typed("A2 AA1", plain("A2", "A1"))
    assert dataset.antibodies["P"] == ["A2", "A1"]
    assert dataset.warnings == ('Patient "P": not understood in the donor type: "AA1".',)
    assert typed("A1 B0 DR1", plain("A2")).antibodies["P"] == ["A2"]
    for no_type in ("unknown", "1-2-1", "3/6"):
        assert typed(no_type, plain("A1")).warnings == ()


def test_setting_everything_aside_is_a_question():
    with pytest.raises(data.Question, match='"B7" of patient "P"'):
        read("Patient,Day,B7,Donor type\nP,1,6,B8\n")


def test_picks_hold_for_the_donor_type_that_they_were_made_for():
    table, picks = export("A*02:01 A*24:02"), with_picks((), "P", "A2", {"A*02:01": False, "A*24:02": True})
    assert selection(typed("A2", table, beads=picks)) == "A*24:02"
    changed = typed("A*02:01", table, beads=picks)
    assert selection(changed) == "A*02:01" and "picked before" in changed.warnings[0]
    assert selection(typed("A*02:01", table, beads=(*picks, ("P", "A*24:02", True)))) == "A*02:01 A*24:02"


def test_dilutions_are_combined_apart():
    table = "Patient,Day,Dilution,Specificity,RawData\n" + "".join(
        f"P,1,{dilution},{bead},{mfi}\n"
        for dilution, bead, mfi in [
            (1, "A*02:01", 90),
            (1, "A*02:03", 70),
            (10, "A*02:01", 9),
            (10, "A*02:03", 7),
        ]
    )
    assert sorted(rows(typed("A2", table, combine="mean"), "mfi")) == [(8,), (80,)]
