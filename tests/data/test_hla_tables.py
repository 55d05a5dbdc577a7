"""The built-in antigens and groups against the IPD-IMGT/HLA Database, for the alleles of bead panels."""

from collections import defaultdict

import pytest

from dsafit.data.hla.antigens import is_first_field
from dsafit.data.hla.donor_type import donor_type
from dsafit.data.hla.matching import Panel

# One Lambda LABScreen and Immucor LIFECODES single-antigen panels together. The list is model-compiled.
ALLELES = {
    "A": "01:01 02:01 02:02 02:03 02:05 02:06 03:01 11:01 11:02 23:01 24:02 24:03 25:01 26:01 29:01 "
    "29:02 30:01 30:02 31:01 32:01 33:01 33:03 34:01 34:02 36:01 43:01 66:01 66:02 68:01 68:02 "
    "69:01 74:01 80:01",
    "B": "07:02 07:03 08:01 13:01 13:02 14:01 14:02 15:01 15:02 15:03 15:10 15:11 15:12 15:13 15:16 "
    "15:18 18:01 27:03 27:05 27:08 35:01 35:08 37:01 38:01 39:01 40:01 40:02 40:06 41:01 42:01 "
    "44:02 44:03 45:01 46:01 47:01 48:01 49:01 50:01 51:01 51:02 52:01 53:01 54:01 55:01 55:04 "
    "56:01 57:01 57:03 58:01 59:01 67:01 73:01 78:01 81:01 82:01 82:02 83:01",
    "C": "01:02 02:02 03:02 03:03 03:04 04:01 04:03 05:01 06:02 07:01 07:02 08:01 08:02 12:02 12:03 "
    "14:02 15:02 16:01 17:01 18:01 18:02",
    "DRB1": "01:01 01:02 01:03 03:01 03:02 03:03 04:01 04:02 04:03 04:04 04:05 07:01 08:01 08:02 09:01 "
    "09:02 10:01 11:01 11:03 11:04 12:01 12:02 13:01 13:03 13:05 14:01 14:02 14:03 14:04 14:54 "
    "15:01 15:02 15:03 16:01 16:02",
    "DRB3": "01:01 02:02 03:01",
    "DRB4": "01:01 01:03",
    "DRB5": "01:01 02:02",
    "DQA1": "01:01 01:02 01:03 01:04 02:01 03:01 03:02 03:03 04:01 05:01 05:03 05:05 06:01",
    "DQB1": "02:01 02:02 03:01 03:02 03:03 03:19 04:01 04:02 05:01 05:02 05:03 06:01 06:02 06:03 06:04 06:09",
    "DPA1": "01:03 01:04 01:05 02:01 02:02 03:01 04:01",
    "DPB1": "01:01 02:01 03:01 04:01 04:02 05:01 06:01 09:01 10:01 11:01 13:01 14:01 15:01 17:01 18:01 "
    "19:01 20:01 23:01 28:01 105:01",
}
BEADS = [f"{gene}*{allele}" for gene, alleles in ALLELES.items() for allele in alleles.split()]
SERIES = {"A": "A", "B": "B", "C": "Cw", "DQB1": "DQ"} | dict.fromkeys(["DRB1", "DRB3", "DRB4", "DRB5"], "DR")


def lines_of(folder, name):
    text = (folder / "imgt" / name).read_text()
    return [line.split(";") for line in text.splitlines() if not line.startswith("#")]


def protein(gene, allele):
    return gene + ":".join(allele.split(":")[:2])


def selected(panel, donor):
    found, _ = panel.match(donor_type(donor), set(BEADS))
    return {bead: match for bead, match in found.items() if match.kind}


@pytest.fixture(scope="module")
def panel():
    return Panel(BEADS, {})


def test_each_antigen_selects_its_alleles_and_no_others(reference_data, panel):
    broader = {
        series + narrow: series + broad
        for series, broad, *narrower in lines_of(reference_data, "rel_ser_ser.txt")
        for narrow in "/".join(narrower).split("/")
        if narrow
    }
    expected, compared = defaultdict(set), set()
    for gene, allele, certain, _, assumed, *_ in lines_of(reference_data, "rel_dna_ser.txt"):
        bead, number = protein(gene, allele), certain or assumed
        if bead in BEADS and gene[:-1] in SERIES and allele[-1].isdigit() and number != "0":
            # Where serology has no name, laboratories use the first field.
            antigen = SERIES[gene[:-1]] + (number if number.isdigit() else str(int(allele.split(":")[0])))
            compared.add(bead)
            while antigen:
                expected[antigen].add(bead)
                antigen = broader.get(antigen)
    assert compared == {bead for bead in BEADS if bead.split("*")[0] in SERIES}
    expected["DQ7"].add("DQB1*03:19")  # listed as DQ3, and in the P group of DQB1*03:01
    found = {
        antigen: {bead for bead, match in selected(panel, antigen).items() if match.kind == "donor-specific"}
        for antigen in expected
    }
    assert found == expected


@pytest.mark.parametrize("file", ["hla_nom_g.txt", "hla_nom_p.txt"])
def test_each_group_selects_its_members_and_no_others(reference_data, panel, file):
    expected, found = {}, {}
    for gene, alleles, group in lines_of(reference_data, file):
        expressed = {protein(gene, each.rstrip("LSQ")) for each in alleles.split("/") if each[-1] != "N"}
        if group and (members := expressed.intersection(BEADS)):
            expected[gene + group], found[gene + group] = members, set(selected(panel, gene + group))
    assert len(expected) > 150
    assert found == expected


def test_the_first_fields_are_those_of_the_database(reference_data):
    known = defaultdict(set)
    for gene, allele, *_ in lines_of(reference_data, "rel_dna_ser.txt"):
        if gene[:-1] in ALLELES:
            known[gene[:-1]].add(int(allele.split(":")[0]))
    for gene in ALLELES.keys() - {"DPB1"}:
        assert {number for number in range(200) if is_first_field(gene, number)} == known[gene], gene
