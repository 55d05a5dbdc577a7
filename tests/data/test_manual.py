import re
from pathlib import Path

import pytest

from tests.support.files import read

MANUAL = (Path(__file__).parents[2] / "docs" / "input-files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"```(?:csv|xml)\n(.*?)```", MANUAL, re.DOTALL))
def test_each_example_of_the_manual_is_read(example):
    dataset = read(example, "Sample,Patient,Day\nS003,007,3\n", "Patient,Tx date\n007,2024-02-27\n")
    assert dataset.samples["mfi"].iloc[0] in (9100, 2410.5, 2410, 2280.25, 2280)
