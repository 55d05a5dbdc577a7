"""The highest and the sum of several antibodies, day by day."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..readings import Reading
from ..series import ABOVE, BELOW, Mask, Series


@dataclass(frozen=True, eq=False)
class Totals:
    """`carried` marks the days on which some antibody was not measured, and counts at its last value."""

    highest: Series
    sum: Series
    carried: Mask
    highest_now: int  # its position among the antibodies


def totals(antibodies: Sequence[Sequence[Reading]]) -> Totals:
    """From the day by which each has been measured once: any earlier sum would lack one, and so dip."""
    tables = [np.array(readings).T for readings in antibodies]
    days = np.unique(np.concatenate([table[0] for table in tables]))
    days = days[days >= max(table[0, 0] for table in tables)]
    known = np.array([table[:, np.searchsorted(table[0], days, side="right") - 1] for table in tables])
    measured_on, values, limits = known.transpose(1, 0, 2)

    above, below = (limits == ABOVE).any(axis=0), (limits == BELOW).any(axis=0)
    # With a limit on each side the sum is given as a least value, to which <500 adds nothing.
    summed = np.where(above & (limits == BELOW), 0, values).sum(axis=0)
    top = values.argmax(axis=0)
    top_limits = limits[top, np.arange(days.size)].astype(np.int64)
    return Totals(
        Series(days, values.max(axis=0), np.where(above, ABOVE, top_limits)),
        Series(days, summed, np.where(above, ABOVE, BELOW * below)),
        (measured_on < days).any(axis=0),
        int(top[-1]),
    )
