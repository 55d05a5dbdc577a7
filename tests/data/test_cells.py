"""Numbers, limits, days and dates, and the conventions that settle them."""

import pytest

from dsafit import data
from tests.support.files import as_xlsx, read, rows


def column(*cells, separator=";"):
    return f"day{separator}mfi\n" + "".join(f'{day}{separator}"{cell}"\n' for day, cell in enumerate(cells))


def dated(transplant, *dates):
    return "Tx date;Date;MFI\n" + "".join(f"{transplant};{date};1\n" for date in dates)


@pytest.mark.parametrize(
    ("cells", "separator", "expected"),
    [
        (["6,120", "900"], ",", [6120, 900]),
        (["6.120", "900"], ",", [6.12, 900]),
        (["6.120", "900,5"], ";", [6120, 900.5]),
        (["6,120", "900,5"], ";", [6.12, 900.5]),
        (["6.120", "0.125"], ";", [6.12, 0.125]),
        (["6.120", "1.200.000"], ";", [6120, 1200000]),
        (["12 345", "1'200", "−4", "1.5E+03", "６１２", "900 MFI"], "\t", [12345, 1200, -4, 1500, 612, 900]),
        (["NT", "n/a", "", "-", "Not tested", "0"], ",", [0]),
    ],
)
def test_numbers(cells, separator, expected):
    assert read(column(*cells, separator=separator)).samples["mfi"].tolist() == expected


def test_limits():
    dataset = read(column("<500", "≥ 20,000", "NEG", "<=1.5", separator=","), cutoff=1500)
    assert rows(dataset, "mfi limit") == [(500, "below"), (20000, "above"), (1500, "below"), (1.5, "below")]


def test_an_open_decimal_mark_is_asked():
    with pytest.raises(data.Question, match=r"row 3, column B.*6\.120") as asked:
        read(column("900", "6.120"))
    assert (asked.value.option, list(asked.value.choices)) == ("decimal", ["point", "comma"])
    assert rows(read(column("6.120"), decimal=(("a.csv", "comma"),)), "mfi") == [(6120,)]


def test_another_column_settles_the_decimal_mark_but_another_file_does_not():
    assert rows(read("day;mfi;creatinine\n1;6.120;1,4\n"), "mfi") == [(6120,)]
    with pytest.raises(data.Question):
        read(column("1,5"), column("6.120"))


def test_a_workbooks_own_numbers_need_no_convention():
    assert rows(read(as_xlsx({"s": [["day", "mfi"], [1, 6.125]]})), "mfi") == [(6.125,)]


def test_each_column_of_a_wide_table_has_its_own_decimal_mark():
    assert rows(read("day;A2;B7\n1;1,5;2.5\n2;1.000;1.000\n"), "mfi") == [(1.5,), (1000,), (2.5,), (1,)]


@pytest.mark.parametrize("cell", ["7O00", "ND", "pos", "inf", "1e999", "1,2,3", "#DIV/0!", "<", "500-900"])
def test_an_unreadable_cell_is_named_and_can_be_edited(cell):
    with pytest.raises(data.UnreadableCells) as error:
        read(column("1", cell))
    assert error.value.cells == (data.Cell("a.csv", "", 3, 2, cell),)
    assert rows(read(column("1", cell), edits=(data.Cell("a.csv", "", 3, 2, "7"),)), "mfi") == [(1,), (7,)]


def test_one_column_has_one_convention():
    with pytest.raises(data.UnreadableCells, match=r"row 4.*decimal mark"):
        read(column("1,5", "2,5", "3.5"))
    with pytest.raises(data.UnreadableCells, match=r"row 4.*date order"):
        read(dated("2024-01-01", "13/01/2024", "14/01/2024", "01/15/2024"))


def test_an_unquoted_comma_does_not_cut_a_number_short():
    with pytest.raises(data.UnreadableCells, match=r"row 3.*quotation marks"):
        read("day,mfi,comment\n1,900,\n2,12,345,\n")


def test_days():
    days = ["D-2", "POD -1", "0", "pod1", "Day +2", "3 days", "4d", "J5", "POD #6", "7.5"]
    dataset = read("day,mfi\n" + "".join(f"{day},1\n" for day in days))
    assert dataset.samples["day"].tolist() == [-2, -1, 0, 1, 2, 3, 4, 5, 6, 7.5]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2024-03-01",
            "2024/3/1",
            "20240301",
            "45352",
            "01-Mar-24",
            "01MAR2024",
            "1st March 2024",
            "1. März 2024",
        ),
        *("Mar 1, 2024", "Friday, March 1, 2024", "2024-03-01T23:30:00Z", "1/3/24 2:05 PM", "01.03.2024"),
    ],
)
def test_dates(text):
    assert rows(read(dated("27/02/2024", text)), "day") == [(3,)]


def test_days_have_fractions_only_if_the_transplant_has_a_time():
    assert rows(read(dated("2024-02-27 18:00", "2024-02-28 06:00")), "day") == [(0.5,)]


@pytest.mark.parametrize(("order", "day"), [("dmy", 1), ("mdy", 31)])
def test_an_open_date_order_is_asked(order, day):
    text = dated("01/01/2024", "02/01/2024")
    with pytest.raises(data.Question, match=r"2 January 2024.*1 February 2024"):
        read(text)
    assert rows(read(text, date_order=(("", order),)), "day") == [(day,)]


def test_a_file_that_shows_its_order_keeps_it():
    assert rows(read(dated("01/13/2024", "02/01/2024"), date_order=(("", "dmy"),)), "day") == [(19,)]


def test_years_in_front_are_not_taken_for_days():
    with pytest.raises(data.Question, match="year/month/day"):
        read(dated("24-02-27", "24-03-01", "24-03-11", "24-03-20"))


def test_a_day_that_contradicts_the_dates_is_reported():
    dataset = read("Tx date,Date,Day,MFI\n2024-01-01,2024-01-05,9,1\n")
    assert rows(dataset, "day") == [(9,)]
    assert "does not agree" in dataset.warnings[0]


def test_dates_need_a_transplant_date():
    text = "Patient,Date,MFI,Tx date\nP1,2024-01-05,1,2024-01-01\nP2,2024-01-05,1,\n"
    with pytest.raises(data.MissingFacts, match='no transplant date for "P2"'):
        read(text)
    assert rows(read(text, typed_patients=(("*", "2024-01-03", "", ""),)), "day") == [(4,), (2,)]
    assert '"P2"' in read(text, answers=(("", "undated", "skip"),)).warnings[0]
