"""Dilutions, draws of one day, titres and graft function each stay apart."""

from datetime import date, timedelta

import pytest

from dsafit import data
from dsafit.components.shared.spreadsheets import tidy_csv
from tests.support.files import as_xlsx, read, rows

HEAD = "patient,antibody,day,mfi"


def values(dataset):
    return {name: dataset.arrays(patient, name)[1].tolist() for patient, name in dataset.traces}


@pytest.mark.parametrize("heading", ["dilution", "Serum Dilution", "Dil.", "Dilution factor", "Verdünnung"])
@pytest.mark.parametrize(
    ("neat", "diluted"),
    [("neat", "1:16"), ("1", "16"), ("1:1", "1/16"), ("", "1 in 16"), ("Undiluted", "16x"), ("1", "0.0625")],
)
def test_a_dilution_is_a_trace_of_its_own(heading, neat, diluted):
    dataset = read(f"{HEAD},{heading}\nP,DQ7,1,3000,{diluted}\nP,DQ7,1,20000,{neat}\nP,DQ7,5,18000,{neat}")
    assert values(dataset) == {"DQ7": [20000, 18000], "DQ7 1:16": [3000]}
    assert list(dataset.series) == [("P", "DQ7")] and dataset.dilutions == {("P", "DQ7"): ["DQ7 1:16"]}
    assert not dataset.warnings


@pytest.mark.parametrize("heading", ["DQ7 1:10", "DQ7 (1/10)", "DQ7_1:10", "DQ7 dil 1:10", "DQ7 1:10 MFI"])
def test_a_heading_may_hold_the_dilution(heading):
    dataset = read(f"patient,day,DQ7 neat,{heading}\nP,1,20000,9000")
    assert values(dataset) == {"DQ7": [20000], "DQ7 1:10": [9000]}


def test_columns_of_values_may_each_be_one_dilution():
    dataset = read("patient,antibody,day,MFI neat,MFI 1:10\nP,DQ7,1,20000,9000")
    assert values(dataset) == {"DQ7": [20000], "DQ7 1:10": [9000]}


def test_an_allele_is_not_taken_for_a_dilution():
    assert list(values(read("patient,day,A*01:01,DQB1*03:01\nP,1,5,6"))) == ["A*01:01", "DQB1*03:01"]


def test_with_no_neat_serum_the_least_diluted_stands_for_the_antibody_and_says_so():
    dataset = read(f"{HEAD},dilution\nP,DQ7,1,300,100\nP,DQ7,1,3000,16")
    assert list(dataset.series) == [("P", "DQ7 1:16")]


def test_a_dilution_that_is_not_understood_is_kept_apart_and_named():
    dataset = read(f"{HEAD},dilution\nP,DQ7,1,20000,neat\nP,DQ7,1,3000,strong")
    assert values(dataset) == {"DQ7": [20000], "DQ7 (strong)": [3000]} and "strong" in dataset.warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        f"{HEAD},Time\nP,A2,3,4000,14:00\nP,A2,3,9000,08:00\nP,A2,4,6000,09:30",
        f"{HEAD},Hour\nP,A2,3,4000,14\nP,A2,3,9000,8\nP,A2,4,6000,9",
        f"{HEAD},Draw time\nP,A2,3,4000,2:00 PM\nP,A2,3,9000,8:00 am\nP,A2,4,6000,",
        "patient,Tx date,date,A2\nP,2024-03-01,2024-03-04 14:00,4000\nP,2024-03-01,2024-03-04 08:00,9000\n"
        "P,2024-03-01,2024-03-05 09:30,6000",
        as_xlsx(
            {
                "DSA": [
                    ["patient", "Tx date", "date", "time", "A2"],
                    ["P", date(2024, 3, 1), date(2024, 3, 4), "14:00", 4000],
                    ["P", date(2024, 3, 1), date(2024, 3, 4), "08:00", 9000],
                    ["P", date(2024, 3, 1), date(2024, 3, 5), "", 6000],
                ]
            }
        ),
    ],
    ids=["time", "hour", "twelve hours", "date and time", "workbook"],
)
def test_the_time_of_day_orders_one_days_draws(content):
    dataset = read(content)
    days, mfi, _ = dataset.arrays("P", "A2")
    assert (days.tolist(), mfi.tolist()) == ([3, 3.25, 4], [9000, 4000, 6000])
    assert dataset.samples["day"].tolist() == [3, 3, 4] and not dataset.warnings


def test_a_treatment_lies_between_the_samples_before_and_after_it():
    samples = f"{HEAD},Timing\nP,A2,3,4000,post-PLEX\nP,A2,3,9000,pre-PLEX"
    dataset = read(samples, "patient,day,event\nP,3,Plasma exchange")
    (before, after), mfi, _ = dataset.arrays("P", "A2")
    assert mfi.tolist() == [9000, 4000] and before < dataset.treatment_days("P")[0] < after


def test_pre_and_post_on_different_days_mean_the_transplant():
    dataset = read(f"{HEAD},comment\nP,A2,-1,9000,pre\nP,A2,3,4000,post")
    assert rows(dataset, "day time") == [(-1, ""), (3, "")]


def test_the_tidy_table_reads_back_with_its_dilutions_and_times():
    dataset = read(f"{HEAD},dil,time\nP,A2,3,9000,neat,8:00\nP,A2,3,4000,neat,14:00\nP,A2,3,900,1:10,8:00")
    columns = "antibody day mfi dilution time later"
    assert rows(read(tidy_csv(dataset)), columns) == rows(dataset, columns)


def test_replicates_that_cannot_be_of_one_serum_are_pointed_out():
    assert "from 3000 to 20000" in read(f"{HEAD}\nP,A2,1,20000\nP,A2,1,3000").warnings[0]
    assert not read(f"{HEAD}\nP,A2,1,20000\nP,A2,1,17000\nP,A2,9,40\nP,A2,9,200").warnings


def test_titres_are_values_in_a_unit_of_their_own():
    dataset = read("patient,day,Anti-A IgG\nP,-7,1:256\nP,0,1/8\nP,7,<1:2")
    assert rows(dataset, "antibody mfi limit") == [
        ("Anti-A IgG", 256, ""),
        ("Anti-A IgG", 8, ""),
        ("Anti-A IgG", 2, "below"),
    ]
    assert dataset.unit == "titre"


def test_titres_beside_mfi_share_no_axis_with_it():
    dataset = read(f"{HEAD}\nP,A2,1,9000\nP,anti-A,1,1:64")
    assert values(dataset) == {"A2": [9000]} and dataset.measures["value"].tolist() == [64]


@pytest.mark.parametrize(
    "contents",
    [
        ["patient,day,A2,Creatinine (µmol/L),eGFR\nP,1,9000,310,18"],
        [f"{HEAD}\nP,A2,1,9000", "patient,day,Creatinine,eGFR\nP,1,310,18"],
        ["patient,antibody,day,result\nP,A2,1,9000\nP,Creatinine,1,310\nP,eGFR,1,18"],
    ],
    ids=["columns", "a table", "rows"],
)
def test_graft_function_is_no_antibody(contents):
    dataset = read(*contents)
    assert values(dataset) == {"A2": [9000]} and dataset.unit == "MFI"
    assert dataset.measures[["kind", "value"]].to_numpy().tolist() == [["creatinine", 310], ["eGFR", 18]]


def test_what_is_not_mfi_is_not_called_dsa():
    dataset = read("id,dos,gfr\nP,1,40", columns=(data.ColumnMap((("dos", "day"), ("gfr", "mfi"))),))
    assert (dataset.unit, list(dataset.series)) == ("gfr", [("P", "gfr")])


def test_a_flag_is_honoured_if_it_says_what_it_means_and_mentioned_otherwise():
    assert rows(read(f"{HEAD},below_lod\nP,A2,1,500,1\nP,A2,2,900,0"), "limit") == [("below",), ("",)]
    assert rows(read(f"{HEAD},missing\nP,A2,1,0,TRUE\nP,A2,2,900,FALSE"), "mfi") == [(900,)]
    assert '"censored"' in read(f"{HEAD},censored\nP,A2,1,500,1\nP,A2,2,900,0").warnings[0]


def test_a_sample_in_the_future_is_asked_about_but_a_planned_visit_is_not():
    ahead = date.today() + timedelta(30)
    table = f"patient,Tx date,date,A2\nP,2024-03-01,2024-03-04,9000\nP,2024-03-01,{ahead},"
    assert len(read(table).samples) == 1
    with pytest.raises(data.Question, match="future"):
        read(f"{table}4000")
    assert len(read(f"{table}4000", answers=(("", "future_dates", "keep"),)).samples) == 2


@pytest.mark.parametrize(
    "content",
    [
        "patient,day,Neat DQ7,1:10 DQ7\nP,1,20000,9000",
        "patient,day,DQ7,\n,,neat,1:10\nP,1,20000,9000",
        "patient,antibody,day,neat,1:10\nP,DQ7,1,20000,9000",
        f"{HEAD},Comment\nP,DQ7,1,20000,PLEX 1/5\nP,DQ7,1,9000,diluted 1 in 10",
        f"{HEAD},Sample ID\nP,DQ7,1,20000,S_1_5\nP,DQ7,1,9000,S_1_5 1:10",
    ],
    ids=["in front", "second header row", "bare headings", "comment", "sample's name"],
)
def test_dilutions_wherever_they_are_written(content):
    assert values(read(content)) == {"DQ7": [20000], "DQ7 1:10": [9000]}


def test_columns_for_before_and_after_are_one_antibody():
    assert values(read("patient,day,A2 post,A2 pre\nP,3,6000,9000")) == {"A2": [9000, 6000]}


def test_a_column_that_tells_replicates_apart_is_named():
    assert '"Assay"' in read(f"{HEAD},Assay\nP,A2,1,9000,IgG\nP,A2,1,7000,C1q").warnings[0]


def test_a_sheet_of_graft_function_belongs_to_its_workbooks_patient():
    sheets = {"DSA": [["day", "A2"], [1, 2000]], "Creatinine": [["day", "value"], [1, 150]]}
    dataset = read(named={"P7.xlsx": as_xlsx(sheets)})
    assert list(dataset.series) == [("P7", "A2")] and dataset.measures["patient"].tolist() == ["P7"]
