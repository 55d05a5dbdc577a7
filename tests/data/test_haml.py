"""HAML's spellings and versions."""

import pytest

from dsafit import data
from tests.support.files import cells_of, read, rows, warnings_of

PATIENTS = "Patient,Tx date\nP,2024-02-27\n"


def bead(name="A*02:01", raw="8000", corrected=None):
    adjusted = (
        "<bead-adjusted-data><adjustment-method>Normalised</adjustment-method>"
        f"<adjusted-mfi>{corrected}</adjusted-mfi></bead-adjusted-data>"
    )
    return (
        f"<target-bead-observation><bead-info><HLA-target-type>{name}</HLA-target-type></bead-info>"
        f"<bead-raw-data><raw-MFI>{raw}</raw-MFI></bead-raw-data>{'' if corrected is None else adjusted}"
        "</target-bead-observation>"
    )


def haml(assay, drawn="2024-03-01", steps="", version="0.6.1"):
    return (
        f'<haml version="{version}"><patient><patient-id>P</patient-id><sample><sample-date>{drawn}'
        f"</sample-date><working-sample>{steps}<assay>{assay}</assay></working-sample></sample></patient></haml>"
    ).encode()


def column(content, heading):
    headings, *lines = cells_of(content)
    return [line[headings.index(heading)] for line in lines]


@pytest.mark.parametrize("drawn", ["2024-03-01Z", "2024-03-01-05:00", "2024-03-01T23:30:00+01:00"])
def test_spellings(drawn):
    content = haml(bead("who#3.61.0#HLA-DQA1*05:01~HLA-DQB1*02:01", "8.234E3"), drawn)
    assert rows(read(content, PATIENTS)) == [("P", "DQA1*05:01~DQB1*02:01", 3, 8234)]
    assert column(content, "Draw date") == [drawn]


@pytest.mark.parametrize(
    ("steps", "dilution"),
    [
        ("<treatment><method>EDTA</method></treatment>", ""),
        ("<dilution><ratio>10</ratio></dilution>", "10"),
        ("<treatment><ratio>1:16</ratio></treatment>", "16"),
        ("<treatment><ratio>0.25</ratio></treatment>", "4"),
        ("<treatment><dilution-factor>4</dilution-factor></treatment>" * 2, "16"),
    ],
)
def test_dilutions(steps, dilution):
    assert column(haml(bead() + "<ratio>3</ratio>", steps=steps), "Dilution") == [dilution]


def test_a_control_serums_date_is_not_the_samples():
    control = "<negative-control-serum><sample-date>2020-01-01</sample-date></negative-control-serum>"
    assert column(haml(control + bead()), "Draw date") == ["2024-03-01"]


def test_version_0_3_5_keeps_its_beads_apart():
    text = """<haml version="0.3.5"><patient-antibody-assessment patientID="P" sampleID="S"
        sample-draw-datetime="2024-03-01T10:00:00"><solid-phase-panel>
        <bead allele-specificity="A*02:01" raw-MFI="900"/><bead allele-specificity="B*07:02" raw-MFI="70"/>
        </solid-phase-panel></patient-antibody-assessment></haml>"""
    assert rows(read(text, PATIENTS)) == [("P", "A*02:01", 3, 900), ("P", "B*07:02", 3, 70)]


def test_an_unsupported_version_is_named():
    with pytest.raises(data.InputError, match=r'version "2\.0".*not supported'):
        read(haml("<bead><target>A*02:01</target><raw-MFI>5</raw-MFI></bead>", version="2.0"))
    assert '"2.0" is not supported' in warnings_of(haml(bead(), version="2.0"))[0]


@pytest.mark.parametrize(
    ("corrected", "taken"), [((81.5, 3.1), [8000, 300]), ((7900, 200), [7900, 200]), ((0, 0), [0, 0])]
)
def test_ratios_are_not_taken_for_corrected_values(corrected, taken):
    content = haml(bead("A*02:01", 8000, corrected[0]) + bead("B*07:02", 300, corrected[1]))
    assert list(read(content, PATIENTS).samples["mfi"]) == taken
    assert len(warnings_of(content)) == (taken == [8000, 300])


def test_version_0_4_4():
    text = """<haml version="0.4.4"><patient><patient-id>P</patient-id><sample>
        <sample-date>2024-03-01</sample-date><assay><working-sample><solid-phase-panel>
        <bead><bead-info><type>control</type></bead-info>
          <raw-data><sample-raw-MFI>9</sample-raw-MFI></raw-data></bead>
        <bead><bead-info><type>test</type><HLA-target-type>A*02:01</HLA-target-type></bead-info>
          <raw-data><sample-raw-MFI>640</sample-raw-MFI></raw-data></bead>
        </solid-phase-panel></working-sample></assay></sample></patient></haml>"""
    assert rows(read(text, PATIENTS)) == [("P", "A*02:01", 3, 640)]
