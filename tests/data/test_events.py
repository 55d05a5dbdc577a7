"""The kinds that an event's text names. The expected kinds here are model-labelled."""

import csv

import pytest

from dsafit import data
from dsafit.components.plotting.events import EVENT_LOOKS
from tests.support.files import read

SAMPLES = "Patient,Day,MFI\nP,1,5\n"
TEXTS = {
    "plasma exchange": [
        *("PEX", "PE #3", "PLEXx5", "Plasmapheresis no. 2", "PLEX, no complications", "PLEX as planned"),
        *("PLEX without IVIG", "PLEX, IVIG not given", "PLEX; cancelled rituximab", "PLEX (FFP not given)"),
    ],
    "plasma exchange;IVIG": ["PP/IVIg", "PLEX then IV Ig", "IVIG and plasma exchange, rituximab declined"],
    "immunoadsorption": ["IA", "Immunoadsorption (Glycosorb)", "immunoabsorption"],
    "IVIG": [
        "Intravenous immunoglobulin",
        "Planned IVIG given",
        "No rejection, IVIG given",
        "PLEX cancelled IVIG given",
    ],
    "steroids": ["Methylpred 500 mg x3", "Solu-Medrol", "Pulse steroids", "IVMP", "ATG + prednisolone"],
    "depleting antibody": ["Alemtuzumab", "Campath 30 mg", "daratumumab", "Obinutuzumab"],
    "biopsy": [
        *(
            "Biopsy negative for AMR",
            "Biopsy ?rejection",
            "Bx to rule out rejection",
            "Biopsy r/o AMR",
            "Planned biopsy: no rejection",
            "Biopsy: no glomerulitis, tubulitis or rejection",
        ),
        *("Biopsy: no evidence of TCMR or ABMR", "Biopsy: suspicious for AMR", "Biopsy - rejection excluded"),
        *("Biopsy: no acute cellular or antibody-mediated rejection", "Biopsy: AMR negative"),
    ],
    "biopsy;rejection": [
        *("Biopsy: active AMR, g2 ptc2 C4d3", "Biopsy: C4d negative AMR", "Bx: TCMR IA", "Biopsy: Banff IIA"),
        *(
            "Biopsy: no TCMR but caABMR",
            "Biopsy: AMR, no TCMR",
            "Biopsy for suspected rejection: TCMR (grade IA)",
        ),
    ],
    "rejection": ["Steroid-resistant rejection", "ACR 1A", "AMR, biopsy not done"],
    "other": [
        *(
            "PLEX and IVIG cancelled",
            "No PLEX, IVIG or rituximab",
            "Rituximab (not given)",
            "Biopsy postponed",
        ),
        *("Rituximab 375 mg/m2 withheld", "Rituximab planned but not given", "Planned PLEX", "Rejection: no"),
        *("IVIG (2 g/kg) - patient declined", "Plasma exchange (PLEX) cancelled", "Pulmonary embolism (PE)"),
        *(
            "Post-PLEX sample",
            "Steroid withdrawal",
            "Basiliximab",
            "Rituximab wasn't given",
            "Rituximab due",
            "AMR -ve",
            "ATG",
            "CMV immunoglobulin",
            "Rejection?",
        ),
        *("Urine ACR 30 mg/mmol", "Anti-rejection drugs missed"),
    ],
}


def kinds(event, comment="", **options):
    dataset = read(SAMPLES, typed_events=(("P", "2", "", event, comment),), **options)
    return ";".join(sorted(dataset.events["kind"], key=data.EVENT_KINDS.index))


def test_the_table_of_faults(example_faults):
    cases = dict(list(csv.reader((example_faults / "event-texts.csv").read_text().splitlines()))[1:])
    assert {text: kinds(text) for text in cases} == cases


@pytest.mark.parametrize(("expected", "texts"), TEXTS.items())
def test_texts(expected, texts):
    assert {text: kinds(text) for text in texts} == dict.fromkeys(texts, expected)


def test_each_kind_names_itself_and_has_a_look():
    assert tuple(map(kinds, data.EVENT_KINDS)) == data.EVENT_KINDS == tuple(EVENT_LOOKS)


def test_the_comment_holds_a_result_or_a_denial():
    events = "Patient,Day,Event,Comment\nP,2,Biopsy,active AMR\nP,3,Biopsy,no rejection\nP,4,IVIG,not given\n"
    assert read(SAMPLES, events).events_of("P") == (
        data.Event(2, "biopsy", "Biopsy: active AMR"),
        data.Event(2, "rejection", "Biopsy: active AMR"),
        data.Event(3, "biopsy", "Biopsy: no rejection"),
        data.Event(4, "other", "IVIG: not given"),
    )
    assert kinds("other", "Talked about PLEX") == "other"


def test_the_user_corrects_the_kinds():
    corrected = (("RTX: 1 g", ("rituximab", "other", "steroids")), ("PE", ()))
    assert kinds("RTX", "1 g", event_kinds=corrected) == "rituximab;steroids"
    assert kinds("PE", event_kinds=corrected) == "other"
    assert kinds("PEX", event_kinds=corrected) == "plasma exchange"


def test_a_whole_record(example_records):
    dataset = read(named={"imlifidase.xlsx": (example_records / "imlifidase.xlsx").read_bytes()})
    assert dataset.events["kind"].tolist() == ["imlifidase", "depleting antibody", "IVIG", "rituximab"]
