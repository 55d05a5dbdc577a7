"""Folders of files, each with its right reading."""

import csv

_NUMBERS = ("day", "mfi")


def folders_of(examples):
    folders = sorted(path for path in examples.iterdir() if path.is_dir())
    assert folders
    return folders


def assert_rows_as_expected(found, folder):
    """In every column of expected.csv, except that an empty patient or antibody there may be anything."""
    expected = list(csv.DictReader((folder / "expected.csv").read_text(encoding="utf-8").splitlines()))
    names = [name for name, text in expected[0].items() if text or name not in ("patient", "antibody")]

    def plain(table):
        return sorted(
            [float(row[name]) if name in _NUMBERS else row[name] for name in names] for row in table
        )

    assert plain(found) == plain(expected), folder
