"""A sample's id within its series and dilution, by which the user's choices find it again.

It is made of what the sample's own table says of the draw, and never of its value or its place in the file.
So it survives a new transplant date, a corrected value, a switch to raw values and a newer copy of the file.
Saved analyses hold these ids: their form must not change.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from .cells.times import clock_text


def draw_names(samples: pd.DataFrame) -> np.ndarray:
    """Such as "2024-05-08", else "day 14", else "sample 24H0155"; then any time of day, or pre or post."""
    names = np.where(
        samples["date"].notna(),
        _spelt(samples["date"], _date),
        np.where(
            samples["day"].notna(),
            _spelt(samples["day"], lambda day: f"day {day + 0.0:.12g}"),
            _spelt(samples["sample"], "sample {}".format),
        ),
    )
    clocked = (samples["clock"].notna() & samples["date"].isna()).to_numpy()
    names[clocked] += " " + _spelt(samples["clock"][clocked], clock_text)
    marked = (samples["mark"] != "").to_numpy() & samples["clock"].isna().to_numpy()
    names[marked] += " " + samples["mark"].to_numpy(object)[marked]
    return names


def numbered(samples: pd.DataFrame, draws: np.ndarray) -> np.ndarray:
    """The ids: a draw's second and later replicates in a series get " #2" and so on, in the files' order."""
    keys = pd.DataFrame(
        {
            name: pd.factorize(samples[name].to_numpy(object))[0]
            for name in ("patient", "antibody", "dilution")
        }
    ).assign(draw=pd.factorize(draws)[0])
    counts = keys.groupby(list(keys), sort=False).cumcount()
    ids, again = draws.copy(), (counts > 0).to_numpy()
    ids[again] += _spelt(counts[again], lambda count: f" #{count + 1}")
    return ids


def ids_by_day(samples: pd.DataFrame) -> np.ndarray:
    """The ids that these samples would get from a file that gave only their days."""
    return numbered(samples, draw_names(samples.assign(date=np.nan, clock=np.nan, sample="", mark="")))


def _date(days_since_1970: float) -> str:
    return str(np.datetime64(round(days_since_1970 * 86_400), "s")).removesuffix("T00:00:00")


def _spelt(column: "pd.Series[Any]", spell: Callable[[Any], str]) -> np.ndarray:
    """Each distinct value is spelt once. A missing one is empty."""
    codes, distinct = pd.factorize(column.to_numpy())
    texts: np.ndarray = np.array([*map(spell, distinct.tolist()), ""], dtype=object)[codes]
    return texts
