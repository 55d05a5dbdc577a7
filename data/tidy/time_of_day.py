"""The order of one day's samples and treatments.

A day's first sample or event stands at the day itself, and each other one `later`, by the share of a day that
has passed since. So a day with one draw is a whole day, whatever its hour.
"""

from functools import partial

import numpy as np
import pandas as pd

from ..cells.numbers import is_not_taken
from ..cells.times import POST, PRE, clock_of, clock_text, mark_of, names_treatment, split_mark
from ..errors import listed
from ..events import TREATMENT_KINDS
from ..files.grid import Array, Block, text_of
from ..tables.headers import counts_hours
from ..tables.table import Table
from .texts import Fields

_USUAL_CLOCKS = {PRE: 8 / 24, POST: 16 / 24}  # for a mark with no time beside it
_TREATMENT_LASTS = 4 / 24
_DAY = ["patient", "day"]


def time_of_day_fields(table: Table, fields: Fields) -> Fields:
    """`clock` and `mark`, where the table gives them; and `date`, with the clock added."""
    found: Fields = {}
    for column in table.columns("time"):
        block, hours = table.grid.block(table.rows, [column]), counts_hours(table.heads.headings[column])
        clocks = block.map(partial(clock_of, hours=hours), float)
        if np.isfinite(clocks).any():
            found.setdefault("clock", clocks)
        if unread := [
            text_of(each)
            for each in block.values
            if np.isnan(clock_of(each, hours=hours)) and not mark_of(each) and not is_not_taken(each)
        ]:
            table.warnings.append(f"not understood as a time of day: {listed(unread)}.")
    if "clock" in found and "date" in fields:
        found["date"] = np.where(
            np.isnan(found["clock"]), fields["date"], np.floor(fields["date"]) + found["clock"]
        )
    if table.layout.has_samples and (marks := _marks(table, fields)) is not None:
        found["mark"] = marks
    return found


def _marks(table: Table, fields: Fields) -> Array | None:
    timing: list[str] = [role for role in ("day", "date") if role in fields]
    for role in timing:
        marks = table.blocks(role)[0].map(lambda value: split_mark(value)[1])
        if (marks != "").any():
            return marks
    for column in (
        table.columns("time", "comment", "sample", "")
        if timing and not table.is_export
        else table.columns("time")
    ):
        block = table.grid.block(table.rows, [column])
        marks = block.map(mark_of)
        if (marks != "").any() and (
            table.heads.roles[column] == "time" or _are_of_treatment(block, marks, fields, timing)
        ):
            return marks
    return None


def _are_of_treatment(block: Block, marks: Array, fields: Fields, timing: list[str]) -> bool:
    """Bare marks that never share a day mean before and after the transplant."""
    if any(map(names_treatment, block.values)):
        return True
    keys = {
        role: np.broadcast_to(fields[role][:, 0], len(marks))
        for role in ("patient", *timing)
        if role in fields
    }
    marked = pd.DataFrame(keys).assign(mark=marks[:, 0]).query("mark != ''").drop_duplicates()
    return bool(marked.duplicated(list(keys)).any())


def with_clocks(frame: pd.DataFrame) -> pd.DataFrame:
    """A date may hold the time of day. Midnight is how a date without one is written."""
    in_date = frame["date"] % 1
    return frame.assign(clock=frame["clock"].fillna(in_date.where(in_date > 0)))


def in_daily_order(samples: pd.DataFrame, events: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Both with `later`, and the samples with `time`, as the tidy table writes it."""
    timed = samples[samples["clock"].notna() | (samples["mark"] != "")]
    if timed.empty:
        return samples.assign(time="", later=0.0), events.assign(later=0.0)
    spelt = {clock: clock_text(clock) for clock in timed["clock"].dropna().unique()}
    times = timed["clock"].map(spelt).astype(object).fillna(timed["mark"])
    draws = timed[[*_DAY, "mark"]].assign(clock=timed["clock"].fillna(timed["mark"].map(_USUAL_CLOCKS)))
    treated = events["kind"].isin(TREATMENT_KINDS)
    assumed = _looked_up(_usual_treatment_clocks(draws.drop_duplicates()), events)
    given = events[_DAY].assign(clock=events["clock"].fillna(assumed.where(treated)))
    first = pd.concat([draws, given[treated]]).groupby(_DAY)["clock"].min()

    def later(frame: pd.DataFrame) -> "pd.Series[float]":
        return (frame["clock"] - _looked_up(first, frame)).clip(lower=0).round(4)

    samples = samples.assign(
        time=times.reindex(samples.index, fill_value=""),
        later=later(draws).reindex(samples.index, fill_value=0.0),
    )
    return samples, events.assign(later=later(given).fillna(0.0))


def _usual_treatment_clocks(draws: pd.DataFrame) -> "pd.Series[float]":
    """By day: between the samples marked before and after it, else between the first two. With one, none."""

    def earliest(rows: pd.DataFrame) -> "pd.Series[float]":
        return rows.groupby(_DAY)["clock"].min()

    first, after = earliest(draws), earliest(draws[draws["mark"] == POST])
    second = earliest(draws[draws["clock"] > _looked_up(first, draws)])
    before = draws[draws["mark"] == PRE].groupby(_DAY)["clock"].max().reindex(first.index).fillna(first)
    after = after.reindex(first.index).fillna(second.reindex(first.index))
    return (before.where(before < after, after - _TREATMENT_LASTS) + after) / 2


def _looked_up(by_day: "pd.Series[float]", frame: pd.DataFrame) -> "pd.Series[float]":
    return by_day.reindex(pd.MultiIndex.from_frame(frame[_DAY])).set_axis(frame.index)
