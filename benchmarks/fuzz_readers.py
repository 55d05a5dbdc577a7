"""Damages small files of each kind at random. A reading may succeed or raise InputError, and nothing else.

Run as `python -m benchmarks.fuzz_readers [RUNS] [SEED]`.
"""

import argparse
import io
import random
import re
import sys
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Iterator

import numpy as np
import xlsxwriter

from dsafit import data

_PATIENTS = (
    "Patient ID,Transplant date,Donor HLA,Group,Sex\n007,2024-02-27,A2 B60 DQA1*05:01 DQB1*02:01,AMR,F\n"
)
_DRAWS = "Sample ID,Patient ID,Draw date\nS1,007,2024-03-01\nS2,007,2024-03-19\n"
_EVENTS = "Patient,Date,Event,Comment\n007,13/03/2024,PLEX,first\n007,15/03/2024,Biopsy,\n"
_WIDE = 'Patient: 007\n\nPOD,Date,A2,DQ7,Total\nPOD 3,01-Mar-24,"6,120",neg,6120\n9,07-Mar-24,>20000,NT,\n'
_BEAD = "<target-bead-observation><bead-info><HLA-target-type>A*02:01</HLA-target-type></bead-info>"
SEEDS = [
    ["patient,antibody,day,mfi,limit,group\n007,A2,3,900,,AMR\n007,A2,9,500,below,AMR\n7,B8,3,1.5,,no\n"] * 2,
    ["Patient;Antibody;Tx date;Date;MFI;Age\n007;A2;27.02.2024;01.03.2024;61,5;40\n;DQ7;;;<500;\n", _EVENTS],
    [_WIDE, _PATIENTS, _EVENTS],
    ["Patient\tSpecificity\tDay 1\tDay 5\n\tLot\tL1\tL2\n007\tA2\t900\t800\n\tB7\t70\t60\n\tSum\t9\t8\n"],
    [_WIDE + "\n" + _WIDE.replace("007", "7"), "Allele,Antigen\nB*40:01,B60\n"],
    [
        "PatientID;SampleIDName;RunDate;BeadID;SpecAbbr;Specificity;RawData;NormalValue;\n"
        "007;S1;19-06-2024;001;;-,-;61,25;0;\n007;S1;19-06-2024;003;B60;-,B*40:01;900,5;800;\n"
        "007;S2;19-06-2024;004;A2;A*02:01,-;700;;\n007;S2;19-06-2024;005;A2;A*02:03,-;600;500;\n",
        _PATIENTS,
        _DRAWS,
    ],
    [
        "Sample ID,Patient Name,Lot ID,Run Date,Allele,Raw Value\nS1 ,007,L,19-06-2024,DQA1*05:01,22\n"
        "S1 ,007,L,19-06-2024,DQB1*02:01,22\nS2 ,007,L,19-06-2024,A*02:01,90\n",
        _PATIENTS,
        _DRAWS,
    ],
    [
        "<haml><patient><patient-id>007</patient-id><sample><sample-date>2024-03-01</sample-date><assay>"
        f"{_BEAD}<raw-MFI>34.5</raw-MFI></target-bead-observation></assay></sample></patient></haml>",
        _PATIENTS,
    ],
    ['"patient"\t"day"\t"mfi"\n"1"\t7\t3\t9100\n"2"\t7\t5\t7900\n'],
    ["<table><tr><th>day<th colspan=1>A2<tr><td>3<td>&lt;500<tr><td rowspan=2>5<td>900<tr><td>800</table>"],
]
_WORDS = [
    *'"",;\t\n\r\0*<>=-²٣é',
    *(
        "",
        "",
        "",
        "NT",
        "neg",
        "1e99",
        "9" * 400,
        "0",
        "1.234",
        "1,234",
        "01/02/03",
        "31/02/2024",
        "45352",
        "12:30",
    ),
    *("Total", "NC", "DSA", "A2", "DQA1*", "POD", "POD 7", "Donor A", "Patient: 7", "1900-01-01", "column A"),
    *sorted({word for files in SEEDS for text in files for word in re.split(r"[,;\t\n]", text)[:9]}),
]
_FORMAT_PARTS = [*'0#?.,;@/"\\', "000", '"<"', '"POD "', "[<500]", "[Red]", "General", "[h]:mm"]
_OPTIONS = [
    data.ReadOptions(),
    data.ReadOptions(
        date_order=(("", "ymd"),),
        decimal=(("", "comma"),),
        answers=(("", "undated", "skip"),),
        combine="mean",
    ),
    data.ReadOptions(
        answers=(("", "undated", "run-date"),),
        values="raw",
        all_beads=True,
        typed_patients=(("*", "2024-01-01", "A2", ""),),
    ),
    data.ReadOptions(columns=(data.ColumnMap((("Patient", "antibody"),)),), combine="highest"),
]


def _damaged(text: str, rng: random.Random) -> str:
    for _ in range(rng.randint(1, 4)):
        pieces = (
            re.split(r"([,;\t\n<>])", text) if rng.random() < 0.7 else text.splitlines(keepends=True) or [""]
        )
        place = rng.randrange(len(pieces))
        pieces[place] = rng.choice(
            [rng.choice(_WORDS), rng.choice(_WORDS), rng.choice(pieces), "", pieces[place] * 2]
        )
        text = "".join(pieces)
    return text


def _as_workbook(text: str, rng: random.Random) -> bytes:
    with xlsxwriter.Workbook(
        output := io.BytesIO(), {"in_memory": True, "strings_to_formulas": False}
    ) as book:
        sheet = book.add_worksheet()
        code = "".join(rng.choices(_FORMAT_PARTS, k=rng.randint(1, 5)))
        sheet.set_column(column := rng.randrange(5), column, None, book.add_format({"num_format": code}))
        for number, line in enumerate(text.split("\n")):
            cells = re.split("[;\t]" if re.search("[;\t]", text) else ",", line)
            sheet.write_row(
                number, 0, [float(cell) if re.fullmatch(r"[0-9]{1,9}", cell) else cell for cell in cells]
            )
    content = bytearray(output.getvalue())
    if rng.random() < 0.5:
        content[rng.randrange(len(content))] = rng.randrange(256)
    return bytes(content)


def outcomes(runs: int, seed: int) -> Iterator[tuple[str, list[data.Source], float]]:
    """For each run: "read", "clear error" or a traceback; the files; the CPU time."""
    rng = random.Random(seed)
    for _ in range(runs):
        texts = list(rng.choice(SEEDS))
        victim = rng.choice([0, rng.randrange(len(texts))])
        texts[victim] = _damaged(texts[victim], rng)
        contents = [text.encode() for text in texts]
        if rng.random() < 0.03:
            contents[victim] = _as_workbook(texts[victim], rng)
        sources = [data.Source(f"file{number}", content) for number, content in enumerate(contents)]
        start = time.process_time()
        try:
            with warnings.catch_warnings(action="error"):
                samples = data.read(sources, rng.choices(_OPTIONS, [5, 2, 2, 1])[0]).samples
            assert np.isfinite(samples[["day", "mfi"]].to_numpy()).all()
            assert (samples[["patient", "antibody"]].fillna("") != "").all(axis=None)
            outcome = "read"
        except data.InputError:
            outcome = "clear error"
        except Exception:
            outcome = traceback.format_exc()
        yield outcome, sources, time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int, nargs="?", default=10_000)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    slowest = 0.0
    for outcome, sources, seconds in outcomes(arguments.runs, arguments.seed):
        if "\n" in outcome and outcome not in counts:
            print(outcome, [source.content for source in sources], end="\n\n")
        counts[outcome] += 1
        slowest = max(slowest, seconds)
    faults = arguments.runs - counts["read"] - counts["clear error"]
    print(f"{counts['read']} read, {counts['clear error']} refused, {faults} faults; slowest {slowest:.2f} s")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
