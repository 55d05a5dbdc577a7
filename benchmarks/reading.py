"""CPU time and peak memory of `dsafit read`: at 100,000 and 1,000,000 rows, and past each limit.

Run as `python -m benchmarks.reading` on Linux. Every run is capped at 4 GB of address space and 120 s of CPU.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import xlsxwriter

TIDY = "patient,antibody,day,mfi"


def _tidy(count: int) -> Iterator[tuple[str, str, int, float]]:
    rng = random.Random(0)
    for row in range(count):
        yield (
            f"P{row // 75:06}",
            ("A2", "B7", "DQ7")[row // 25 % 3],
            row % 25 * 3,
            round(rng.uniform(0, 2e4), 2),
        )


def _write(path: Path, header: str, lines: Iterable[str]) -> Path:
    with path.open("w") as file:
        file.writelines(f"{line}\n" for line in chain([header], lines))
    return path


def tidy_csv(folder: Path, count: int) -> list[Path]:
    return [_write(folder / "tidy.csv", TIDY, (",".join(map(str, row)) for row in _tidy(count)))]


def tidy_workbook(folder: Path, count: int) -> list[Path]:
    with xlsxwriter.Workbook(folder / "tidy.xlsx", {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(chain([TIDY.split(",")], _tidy(count))):
            sheet.write_row(number, 0, row)
    return [folder / "tidy.xlsx"]


def fusion_export(folder: Path, count: int) -> list[Path]:
    """100 beads a sample, 20 samples a patient."""
    rng, samples = random.Random(0), range(count // 100)
    beads = (
        f"P{sample // 20};S{sample};19-06-2024;{bead:03};B*{bead:02}:01,-,-,-;{rng.randrange(20000)},{bead}"
        for sample in samples
        for bead in range(1, 101)
    )
    draws = (f"S{sample},P{sample // 20},2024-03-{sample % 20 + 1:02}" for sample in samples)
    patients = (f"P{sample // 20},2024-02-27,B7 B60" for sample in samples[::20])
    return [
        _write(folder / "export.csv", "PatientID;SampleIDName;RunDate;BeadID;Specificity;RawData", beads),
        _write(folder / "draws.csv", "Sample ID,Patient ID,Draw date", draws),
        _write(folder / "patients.csv", "Patient ID,Transplant date,Donor HLA", patients),
    ]


def _past_limits(folder: Path) -> Iterator[tuple[str, Path]]:
    path, book = folder / "large.csv", folder / "large.xlsx"
    yield "bytes", _write(path, TIDY, ("x" * 999 for _ in range(210_000)))
    yield "rows", _write(path, TIDY, ("P,A2,1,1" for _ in range(2_100_000)))
    yield "cells", _write(path, TIDY, ["," * 40_000_000])
    yield "series", _write(path, TIDY, (f"P{row},A2,1,1" for row in range(260_000)))
    yield "samples in one series", _write(path, TIDY, (f"P,A2,{row},1" for row in range(1_000_000)))
    with zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("sheet.xml", "w") as entry:
        entry.writelines(islice(iter(lambda: b" " * 1_000_000, b""), 700))
    yield "unpacked bytes", book
    with xlsxwriter.Workbook(book) as sparse:
        sheet = sparse.add_worksheet()
        sheet.write(0, 0, "day")
        sheet.write(999_999, 90, 1)
    yield "a stray far cell", book


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (4 * 1024**3,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))


def _measure(label: str, files: list[Path]) -> None:
    command = [sys.executable, "-m", "dsafit", "read", *map(str, files)]
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=_cap)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        message = errors.read().decode().strip()[-150:] if child.returncode else ""
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"{label:32} {seconds:5.1f} s {megabytes:5.0f} MB  exit {child.returncode} {message}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:

        def measure_sizes(make: Callable[[Path, int], list[Path]]) -> None:
            for count in (100, 100_000, 1_000_000):
                _measure(f"{make.__name__}, {count:,} rows", make(Path(name), count))

        measure_sizes(tidy_csv)
        measure_sizes(fusion_export)
        for limit, path in _past_limits(Path(name)):
            _measure(f"past: {limit}", [path])
        measure_sizes(tidy_workbook)


if __name__ == "__main__":
    main()
