"""The order of the steps from tables' fields to a dataset."""

import numpy as np
import pandas as pd

from ..dataset import ASSAY_COLUMNS, EVENT_COLUMNS, TIDY_COLUMNS, Dataset
from ..errors import InputError, NoSamples, Question, listed
from ..identity import draw_names, numbered
from ..limits import check_limit
from ..options import ReadOptions
from .account import all_warnings, table_reports
from .beads import chosen_beads, combine_beads, whole_beads
from .events import event_records
from .measures import apart_from_antibodies, measure_records, unit_of
from .records import Records
from .series import each_once, in_order, one_basis, one_spelling, point_out_unlike_replicates
from .side_tables import patient_facts, with_draws
from .time_of_day import in_daily_order, with_clocks
from .timing import as_dates, dated_samples, transplant_dates, with_days

_BLANKS: dict[str, str | float] = {
    **dict.fromkeys(
        ["patient", "antibody", "limit", "raw_limit", "sample", "bead", "antigen", "group", "mark"], ""
    ),
    **dict.fromkeys(ASSAY_COLUMNS, ""),
    **dict.fromkeys(["day", "date", "clock", "run_date", "mfi", "raw_mfi"], np.nan),
    "patient_assumed": False,
    "titre": False,
}


def assemble(records: Records, options: ReadOptions) -> Dataset:
    values = sum(int(np.isfinite(fields.get("mfi", np.nan)).sum()) for fields in records.fields)
    check_limit("values", values)
    samples = records.frame(
        _BLANKS, lambda _, fields: np.isfinite(fields["mfi"]) if "mfi" in fields else None
    )
    samples["exported"] = np.array([table.is_export for table in records.tables])[samples["table"]]
    samples = whole_beads(_some(samples, records), records)
    samples = with_draws(samples.assign(draw=pd.Series(draw_names(samples), samples.index, object)), records)
    _require_patients(samples, records)
    samples, measures = apart_from_antibodies(one_spelling(samples, records), records)

    patients = patient_facts(records, pd.Index(samples["patient"].unique(), dtype=object, name="patient"))
    patients["transplant_date"] = transplants = transplant_dates(
        samples, patients["transplant_date"].astype(float)
    )
    samples, beads = chosen_beads(samples, patients["donor"], records, options)
    if samples.empty:
        raise Question(" ".join(["No bead is donor-specific or chosen.", *records.warnings[:5]]), "all_beads")
    samples = _some(dated_samples(with_clocks(samples), transplants, records, options), records)
    samples, events = in_daily_order(samples, _events(records, transplants, options))
    samples, conflicts = each_once(one_basis(samples, records), records)
    used = samples[["table", "row", "basis"]]
    samples = in_order(combine_beads(samples, options.combine))
    point_out_unlike_replicates(samples, records)
    measures = measure_records(measures, transplants, records)

    group = samples["patient"].map(patients["group"])
    samples = samples.assign(group=group.where(group != "", samples["group"]), date=as_dates(samples["date"]))
    patients["transplant_date"] = as_dates(transplants)
    return Dataset(
        _with_text(_identified(samples, records).reset_index(drop=True)),
        _with_text(patients[patients.index.isin(samples["patient"].unique())].reset_index()).set_index(
            "patient"
        ),
        _with_text(
            events[EVENT_COLUMNS]
            .astype({"kind": object, "text": object})
            .sort_values(["patient", "day", "later"], ignore_index=True)
        ),
        unit=unit_of(samples, records),
        measures=_with_text(measures),
        reports=table_reports(records, used),
        warnings=all_warnings(records),
        beads=beads,
        conflicts=conflicts,
        has_negatives=any(table.has_negatives for table in records.tables),
    )


def _events(records: Records, transplants: "pd.Series[float]", options: ReadOptions) -> pd.DataFrame:
    events = with_days(with_clocks(event_records(records, transplants.index, options)), transplants, records)
    if (undated := events["day"].isna()).any():
        names = listed(events.loc[undated, "patient"].unique().tolist())
        records.warnings.append(
            f"Events without a day, or a date and a transplant date, are left out: {names}."
        )
    return records.leave_out(events, undated, "no day").drop_duplicates(
        ["patient", "day", "clock", "kind", "text"]
    )


def _identified(samples: pd.DataFrame, records: Records) -> pd.DataFrame:
    tables = pd.Categorical([table.grid.name for table in records.tables])
    return samples[[*TIDY_COLUMNS, "date", "time", "later", *ASSAY_COLUMNS]].assign(
        id=numbered(samples, samples["draw"].to_numpy(object)),
        table=tables[samples["table"].to_numpy()],
        row=samples["row"] + 1,
    )


def _some(samples: pd.DataFrame, records: Records) -> pd.DataFrame:
    if samples.empty:
        files = list(dict.fromkeys(table.grid.file for table in records.tables[: records.first_typed]))
        reasons = {reason for table in records.tables for reason, rows in table.not_used if len(rows)} - {
            "title"
        }
        why = [f"Rows not used: {'; '.join(sorted(reasons))}."] if reasons else []
        raise NoSamples(
            " ".join(
                [f"There are no samples to read in {', '.join(files)}.", *why, *all_warnings(records)[:5]]
            ),
            files[0] if len(files) == 1 else "",
        )
    return samples


def _require_patients(samples: pd.DataFrame, records: Records) -> None:
    if (nameless := samples[samples["patient"] == ""]).size:
        raise InputError(
            f"{records.place(nameless.iloc[0])}: no patient is named, here or in a table of draw dates.",
            records.file_of(nameless.iloc[0]),
        )


def _with_text(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.astype({name: "str" for name in frame if frame[name].dtype == object})
