"""Vendors' exports, and the beads that a donor's type selects."""

import pytest

from dsafit import data
from tests.support.files import read, rows

PANEL = [
    *(
        "A*02:01",
        "A*02:03",
        "A*23:01",
        "A*24:02",
        "B*15:01",
        "B*15:03",
        "B*40:01",
        "B*40:02",
        "B*40:99",
        "C*03:03",
    ),
    *("DRB1*01:03", "DRB1*03:01", "DRB3*02:02", "DQA1*05:01,DQB1*02:01", "DQA1*02:01,DQB1*02:01"),
    *("DQA1*05:01,DQB1*03:01", "DQA1*03:01,DQB1*03:02", "DPA1*01:03,DPB1*04:01"),
]
DRAWS = "Sample ID,Patient ID,Day\nS1,P,3\nS2,P,9\n"


def fusion(beads=PANEL, sample="S1", heading="RawData"):
    lines = "".join(
        f"P;{sample};{number};-,{bead},-;{number * 100}\n" for number, bead in enumerate(beads, 3)
    )
    return f"PatientID;SampleIDName;BeadID;Specificity;{heading}\nP;{sample};001;-,-;61\n{lines}"


def typed(donor, *files, **options):
    return read(*(files or [fusion()]), DRAWS, f"Patient;Donor type\nP;{donor}\n", **options)


def matched(dataset, kind):
    return " ".join(dataset.beads.loc[dataset.beads["match"] == kind, "bead"])


@pytest.mark.parametrize(
    ("donor", "specific", "doubtful"),
    [
        ("A2", "A*02:01 A*02:03", ""),
        ("HLA-A*02:01:01G", "A*02:01", ""),
        ("A*0201", "A*02:01", ""),
        ("A*02:05", "", "A*02:01 A*02:03"),
        ("A9", "A*23:01 A*24:02", ""),
        ("A: 2, 24(9) Bw6", "A*02:01 A*02:03 A*24:02", ""),
        ("A*02:01/24:02", "A*02:01 A*24:02", ""),
        ("B60", "B*40:01", "B*40:99"),
        ("B*40", "B*40:01 B*40:02 B*40:99", ""),
        ("B62", "B*15:01", ""),
        ("B15", "B*15:01", "B*15:03"),
        ("Cw9 DR17 DR52 DR103", "C*03:03 DRB1*01:03 DRB1*03:01 DRB3*02:02", ""),
        ("dq7", "DQA1*05:01/DQB1*03:01", ""),
        ("DQ3", "DQA1*05:01/DQB1*03:01 DQA1*03:01/DQB1*03:02", ""),
        ("DP4", "DPA1*01:03/DPB1*04:01", ""),
        ("DQA1*05:01DQB1*02:01", "DQA1*05:01/DQB1*02:01", "DQA1*02:01/DQB1*02:01 DQA1*05:01/DQB1*03:01"),
    ],
)
def test_donor_types(donor, specific, doubtful):
    dataset = typed(donor)
    assert (matched(dataset, "donor-specific"), matched(dataset, "doubtful")) == (specific, doubtful)
    assert set(dataset.antibodies["P"]) == {*specific.split(), *doubtful.split()}
    assert bool(dataset.warnings) == bool(doubtful)


def test_a_donor_type_in_a_column_for_each_locus():
    dataset = read(fusion(), DRAWS, "Patient,Donor A1,Donor A2,Donor DQ\nP,23,24,8\n")
    assert dataset.antibodies["P"] == ["A*23:01", "A*24:02", "DQA1*03:01/DQB1*03:02"]


def test_what_matches_no_bead_is_reported():
    assert typed("A2 B8 unknown").warnings == (
        'Patient "P": not understood in the donor type: "unknown".',
        'Patient "P": no bead matches the donor\'s "B8".',
    )
    with pytest.raises(data.Question, match="B8"):
        typed("B8")


def test_the_export_or_the_site_can_say_which_antigen_an_allele_is():
    export = (
        "SampleIDName;BeadID;SpecAbbr;Specificity;RawData\nS1;3;B60,-,Bw6;B*40:99;5\nS1;4;B61;B*40:98;5\n"
    )
    assert typed("B60", export).antibodies["P"] == ["B*40:99"]
    assert typed("B61", fusion(), "Allele,Antigen\nB*40:99,B61\n").beads.query("read")["match"].nunique() == 1


def test_the_user_picks_beads():
    assert len(read(fusion(), DRAWS).series) == len(typed("A2", all_beads=True).series) == len(PANEL)
    dataset = typed("B60", beads=(("P", "B*40:99", False), ("", "A*23:01", True)))
    assert (dataset.antibodies["P"], dataset.warnings) == (["A*23:01", "B*40:01"], ())


@pytest.mark.parametrize(("how", "value"), [("highest", 400), ("mean", 350)])
def test_combining_the_beads_of_an_antigen(how, value):
    assert rows(typed("A2 A23", combine=how), "antibody mfi") == [
        (f"A2 ({how} of 2 beads)", value),
        ("A*23:01", 500),
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_two_rows_are_one_bead_even_among_equal_values(step):
    chains = ["DQA1*01:01", "DQB1*05:01", "DQA1*02:01", "DQB1*02:02"][::step]
    dataset = read("Sample ID,Allele,Raw Value\n" + "".join(f"S1,{chain},0\n" for chain in chains), DRAWS)
    assert sorted(rows(dataset)) == [
        ("P", "DQA1*01:01/DQB1*05:01", 3, 0),
        ("P", "DQA1*02:01/DQB1*02:02", 3, 0),
    ]


@pytest.mark.parametrize(("second", "value"), [("DPB1*04:01", 5), ("DQB1*05:01", 6), ("DQA1*02:01", 5)])
def test_chains_of_another_locus_value_or_kind_are_not_paired(second, value):
    dataset = read(f"Sample ID,Allele,Raw Value\nS1,DQA1*01:01,5\nS1,{second},{value}\n", DRAWS)
    assert set(dataset.antibodies["P"]) == {"DQA1*01:01", second}


def test_each_export_has_its_own_order_of_chains():
    heading = "Sample ID,Allele,Raw Value\n"
    alpha_first, beta_first = "S1,DPA1*01:03,5\nS1,DPB1*04:01,5\n", "S2,DPB1*04:01,6\nS2,DPA1*01:03,6\n"
    dataset = read(heading + alpha_first, heading + beta_first, DRAWS)
    assert rows(dataset, "antibody mfi") == [("DPA1*01:03/DPB1*04:01", 5), ("DPA1*01:03/DPB1*04:01", 6)]


def test_an_export_of_one_sample_is_named_by_its_file():
    export = (
        'BeadID,SpecAbbr,Specificity,NormalValue,RawData,CountValue\n1,,,0,61,9\n3,A2,"A*02:01,-",800,900,9\n'
    )
    files = {"S2.csv": export}
    assert rows(read(DRAWS, named=files), "patient day mfi basis") == [("P", 9, 800, "corrected")]
    assert rows(read(DRAWS, named=files, values="raw"), "mfi basis") == [(900, "raw")]


def test_raw_and_corrected_values_never_share_a_series():
    raw, both = (
        fusion(["A*02:01"]),
        "SampleIDName;BeadID;Specificity;RawData;NormalValue\nS2;3;A*02:01;900;800\n",
    )
    assert rows(read(raw, both, DRAWS), "mfi basis") == [(300, "raw"), (900, "raw")]
    apart = read(raw, fusion(["A*02:01"], "S2", "NormalValue"), DRAWS)
    assert apart.antibodies["P"] == ["A*02:01 (raw)", "A*02:01 (corrected)"]


def test_a_run_date_is_taken_only_on_request():
    export = "PatientID,SampleIDName,RunDate,Specificity,RawData\nP,S1,2024-01-09,A2,5\n"
    patients = "Patient,Tx date\nP,2024-01-01\n"
    with pytest.raises(data.MissingFacts, match="run date is not") as asked:
        read(export, patients)
    assert asked.value.keys == (("S1", "P"),)
    assert rows(read(export, patients, answers=(("", "undated", "run-date"),)), "day") == [(8,)]
    assert rows(read(export, patients, typed_draws=(("S1", "P", "2024-01-03"),)), "day") == [(2,)]


def test_a_sample_of_two_patients_or_two_days_is_refused():
    with pytest.raises(data.InputError, match=r'"S1" is patient "P".*patient "Q"'):
        read(fusion(), "Sample,Patient,Day\nS1,Q,3\nS2,P,4\n")
    with pytest.raises(data.InputError, match="two draw dates"):
        read(fusion(), DRAWS + "S1,P,4\n")


def test_haml():
    def bead(kind, name, more=""):
        return (
            f"<target-bead-observation><bead-info><bead-type>{kind}</bead-type><HLA-target-type>{name}"
            f"</HLA-target-type></bead-info><bead-raw-data><raw-MFI>344.125</raw-MFI></bead-raw-data>{more}"
            "</target-bead-observation>"
        )

    adjusted = "".join(
        f"<bead-adjusted-data><adjustment-method>{method}</adjustment-method><adjusted-mfi>{mfi}</adjusted-mfi>"
        "</bead-adjusted-data>"
        for method, mfi in [("AD-MFI", 200), ("BG-MFI", 300)]
    )
    text = f"""<?xml version="1.0"?><haml xmlns="urn:HAML.Namespace"><patient><sample>
        <sample-id>S9</sample-id><sample-date>2024-01-04</sample-date><working-sample>
        <treatment><dilution-factor>16</dilution-factor></treatment>
        <assay><assay-kit><detection-reagent-catalog><lot-number>R</lot-number></detection-reagent-catalog>
        <assay-catalog><lot-number>014</lot-number></assay-catalog></assay-kit>
        {bead("negative-control", "")}{bead("target", "A*01:01", adjusted)}{bead("target", "B*08:01")}</assay>
        <assay>{bead("target", "A*02:01")}
        <assay-interpretation><reject-assay>true</reject-assay></assay-interpretation>
        </assay></working-sample></sample><patient-id>007</patient-id></patient></haml>"""
    dataset = read(text, "Patient,Tx date\n007,2024-01-01\n")
    assert rows(dataset, "patient antibody day mfi lot dilution") == [
        ("007", "A*01:01", 3, 300, "014", "16"),
        ("007", "B*08:01", 3, 344.125, "014", "16"),
    ]
    assert any("rejected" in note for note in dataset.reports[0].notes)


def test_early_haml_has_only_a_run_date():
    text = """<haml><patient-antibody-assessment sampleID="S1" patientID="P" sample-test-date="2024-06-19">
        <solid-phase-panel lot="L"><bead HLA-allele-specificity="DQA1*05:01~DQB1*02:01" raw-MFI="70"/>
        </solid-phase-panel></patient-antibody-assessment></haml>"""
    assert rows(read(text, DRAWS)) == [("P", "DQA1*05:01~DQB1*02:01", 3, 70)]
    with pytest.raises(data.MissingFacts, match="draw date"):
        read(text)


@pytest.mark.parametrize(
    ("label", "locus", "hla_class"),
    [
        *[
            ("HLA-A2", "A", "I"),
            ("b*40:01", "B", "I"),
            ("Cw7", "C", "I"),
            ("DR4", "DR", "II"),
            ("DP4", "DP", "II"),
        ],
        *[
            ("DR52", "DR51/52/53", "II"),
            ("DRB3*01", "DR51/52/53", "II"),
            ("DQA1*05:01~DQB1*02:01", "DQ", "II"),
        ],
        *[("A2 B7", "", "I"), ("cov2_iga", "", ""), ("MICA*002", "", ""), ("C4d", "", ""), ("DSA1", "", "")],
    ],
)
def test_locus_and_class(label, locus, hla_class):
    assert (data.locus(label), data.hla_class(label)) == (locus, hla_class)
