"""Encodings, and headers that are one cell short."""

import codecs

import pytest

from dsafit import data
from dsafit.data.files.text import ENCODINGS
from tests.support.files import cells_of, read, rows, warnings_of


def table_of(names, encoding):
    lines = (f"{name},{day},900\n" for name in names for day in range(3))
    return ("patient,day,mfi\n" + "".join(lines)).encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Peña"]),
        ("cp1252", ["Lefèvre", "Søren"]),
        ("cp1250", ["Dvořák", "Wałęsa"]),
        ("cp1251", ["Иванов", "Петрова"]),
        ("cp932", ["山田太郎", "田中花子"]),
    ],
)
def test_a_code_page_is_guessed_and_said(encoding, names):
    content = table_of(names, encoding)
    assert set(read(content).samples["patient"]) == set(names)
    assert [ENCODINGS[encoding] in warning for warning in read(content).warnings] == [True]


def test_a_certain_or_named_encoding_is_only_noted():
    for encoding, answers in ("utf-8", ()), ("cp1253", (("a.csv", "encoding", "windows-1253"),)):
        dataset = read(content := table_of(["Νίκος"], encoding), answers=answers)
        assert set(dataset.samples["patient"]) == {"Νίκος"}
        assert f"Encoding: {ENCODINGS[encoding]}." in dataset.reports[0].notes
        assert not read(content, answers=answers).warnings


def test_a_letter_at_the_end_of_a_long_file_counts():
    content = b"patient,day,mfi\n" + b"P,1,5\n" * 50_000 + "Müller,1,5\n".encode("cp1252")
    assert cells_of(content)[-1][0] == "Müller"


@pytest.mark.parametrize(
    ("named", "message"),
    [("klingon", "no encoding named"), ("hex", "no encoding named"), ("utf-8", "not text in the encoding")],
)
def test_a_wrong_encoding_is_asked_about(named, message):
    with pytest.raises(data.Question, match=message) as caught:
        read(table_of(["Müller"], "cp1252"), answers=(("", "encoding", named),))
    assert caught.value.option == "encoding"
    assert "cp1252" in caught.value.choices


def test_the_offered_encodings_are_pythons_own_names():
    assert [codecs.lookup(codec).name for codec in ENCODINGS] == list(ENCODINGS)


@pytest.mark.parametrize(
    "text",
    [
        '"patient" "day" "mfi"\n"1" 7 3 910\n"2" 7 5 790\n',
        '"patient","day","mfi"\n"4",7,3,910\n"9",7,5,790\n',
        "patient\tday\tmfi\n1\t7\t3\t910\n2\t7\t5\t790\n",
        "patient,antibody,day,mfi\nfirst,7,A2,3,910\nsecond,7,A2,5,790\n",
        # These have no row names.
        "day,patient,mfi\n3,7,910,\n5,7,790,\n",
        "day\tpatient\tmfi\n3\t7\t910\tok\n5\t7\t790\tok\n",
    ],
)
def test_a_header_that_is_one_cell_short(text):
    assert rows(read(text), "patient day mfi") == [("7", 3, 910), ("7", 5, 790)]


def test_split_numbers_are_not_taken_for_row_names():
    with pytest.raises(data.UnreadableCells, match="12,345"):
        read("day,mfi\n1,12,345\n2,11,200\n")


def test_a_short_header_in_doubt_is_mentioned():
    assert "one cell shorter" in warnings_of(b"day\tmfi\n4\t3\t910\n9\t5\t790\n")[0]
