"""What is known of patients, draws and events, from whichever tables say it."""

import unicodedata

import numpy as np
import pandas as pd

from ..errors import InputError, MissingFacts, listed, quoted
from ..files.grid import NO_RESULT, Mask
from ..tables.table import Layout, Table
from .records import Records
from .texts import Fields

EVERY_PATIENT = "*"

_MOST_FACTS = 200


def patient_facts(records: Records, patients: pd.Index) -> pd.DataFrame:
    """Transplant date (days since 1970), donor type, group and other columns, for each of the patients."""
    dates = _fact(records, "transplant_date", np.nan)
    if (clash := dates[dates.duplicated("patient", keep=False) & dates["patient"].isin(patients)]).size:
        both = clash[clash["patient"] == clash["patient"].iloc[0]]
        raise MissingFacts(
            f"Patient {quoted(both['patient'].iloc[0])} has two transplant dates: "
            f"{records.place(both.iloc[0])} and {records.place(both.iloc[1])}. Say which one holds.",
            "typed_patients",
            [(name,) for name in clash["patient"].unique()],
            file=records.file_of(both.iloc[0], both.iloc[1]),
        )
    donors, groups = _fact(records, "donor", ""), _fact(records, "group", "")
    # AMR and amr are one group, under the spelling that comes first.
    groups["group"] = (
        groups["group"].groupby(groups["group"].map(_group_key)).transform("first").astype(object)
    )
    groups = groups.drop_duplicates(["patient", "group"])
    if len(mixed := groups.loc[groups.duplicated("patient"), "patient"].unique().tolist()):
        records.warnings.append(
            f"Patients in more than one group have no group of their own: {listed(mixed)}."
        )
    columns = {
        "transplant_date": dates.drop_duplicates("patient").set_index("patient")["transplant_date"],
        "donor": donors.groupby("patient")["donor"].agg(" ".join),
        "group": groups.drop_duplicates("patient", keep=False).set_index("patient")["group"],
    }
    columns |= {name: column for name, column in _other_columns(records).items() if name not in columns}
    facts = {}
    for name, column in columns.items():
        blank = np.nan if name == "transplant_date" else ""
        facts[name] = column.reindex(patients, fill_value=column.get(EVERY_PATIENT, blank))
    listing = records.frame({"patient": ""}, lambda table, fields: _whole(table, fields, Layout.PATIENTS))
    records.leave_out(
        listing, ~listing["patient"].isin([*patients, EVERY_PATIENT]), "no samples of this patient"
    )
    return pd.DataFrame(facts, index=patients)


def _group_key(group: str) -> str:
    return unicodedata.normalize("NFKC", group).casefold().replace("no-", "no ").removesuffix(".")


def _whole(table: Table, fields: Fields, layout: Layout) -> Mask | None:
    return fields["row"] >= 0 if table.layout is layout else None


def _fact(records: Records, name: str, blank: str | float) -> pd.DataFrame:
    def stated(_: Table, fields: Fields) -> Mask | None:
        if name not in fields or "patient" not in fields:
            return None
        return np.asarray(pd.notna(fields[name]) & (fields[name] != blank) & (fields["patient"] != ""))

    frame = records.frame({"patient": "", name: blank}, stated).drop_duplicates(["patient", name, "table"])
    return records.overruled(frame, ["patient"]).drop_duplicates(["patient", name])


def _other_columns(records: Records) -> dict[str, "pd.Series[str]"]:
    """Columns without a role that never change within a patient: sex, say, or an outcome."""
    found: dict[str, list[pd.DataFrame]] = {}
    for table, fields in zip(records.tables, records.fields, strict=True):
        per_row = "patient" in fields and fields["patient"].shape == (len(table.rows), 1)
        if per_row and not table.is_export and (table.layout.has_samples or table.layout is Layout.PATIENTS):
            headed = table.grid.row(table.heads.row) if table.heads.height else None
            columns = [each for each in table.columns("", "event", "function") if headed and headed[each]]
            if len(columns) > _MOST_FACTS:
                table.notes.append(
                    f"Of the other columns, only the first {_MOST_FACTS} are kept for grouping."
                )
            patients = pd.factorize(fields["patient"][:, 0])[0] if columns else None
            for column in columns[:_MOST_FACTS]:
                codes = table.grid.codes[table.rows, column]
                pairs = pd.DataFrame({"patient": patients, "code": codes})
                first = pairs[codes != 0].drop_duplicates().groupby("patient").head(2).index.to_numpy()
                block = table.grid.block(table.rows[first], [column])
                if NO_RESULT in block.values:  # nothing needs this column, so the reading goes on
                    continue
                texts = block.texts()[:, 0]
                part = pd.DataFrame({"patient": fields["patient"][first, 0], "text": texts}, dtype=object)
                found.setdefault(table.heads.headings[column], []).append(part)
    joined = {name: pd.concat(parts).drop_duplicates() for name, parts in found.items()}
    return {
        name: frame.set_index("patient")["text"]
        for name, frame in joined.items()
        if len(frame) and frame["patient"].is_unique and name != "patient"
    }


def with_draws(samples: pd.DataFrame, records: Records) -> pd.DataFrame:
    """Complete samples from the tables of draws: their date or day and, if need be, their patient."""
    blanks = {"sample": "", "patient": "", "date": np.nan, "day": np.nan}
    draws = records.frame(blanks, lambda table, fields: _whole(table, fields, Layout.DRAWS))  # type: ignore[arg-type]
    if draws.empty:
        return samples
    known_patients = draws["patient"].unique()
    draws = records.leave_out(draws, draws["date"].isna() & draws["day"].isna(), "no draw date")
    draws = records.leave_out(
        draws,
        ~draws["sample"].isin(samples["sample"].unique()) | (draws["sample"] == ""),
        "no values of this sample",
    )
    draws = records.overruled(draws, ["sample", "patient"]).drop_duplicates(list(blanks))
    if (clash := draws[draws.duplicated(["sample", "patient"], keep=False)]).size:
        both = clash[clash["sample"] == clash["sample"].iloc[0]]
        raise InputError(
            f"Sample {quoted(both['sample'].iloc[0])} has two draw dates: "
            f"{records.place(both.iloc[0])} and {records.place(both.iloc[1])}.",
            records.file_of(both.iloc[0], both.iloc[1]),
        )
    keys = pd.MultiIndex.from_frame(samples[["sample", "patient"]])
    found = pd.MultiIndex.from_frame(draws[["sample", "patient"]]).get_indexer(keys)
    # Failing that, by the sample alone: the export may have a name where the side table has a number.
    owners = samples[["sample", "patient"]].drop_duplicates()["sample"]
    alone = np.flatnonzero(
        ~draws.duplicated("sample", keep=False) & ~draws["sample"].isin(owners[owners.duplicated()])
    )
    by_sample = np.append(alone, -1)[pd.Index(draws["sample"].iloc[alone]).get_indexer(samples["sample"])]
    found = np.where(found < 0, by_sample, found)
    drawn = draws.reset_index(drop=True).reindex(found).set_axis(samples.index)
    renamed = drawn["patient"].notna() & (drawn["patient"] != "") & (drawn["patient"] != samples["patient"])
    disputed = samples[renamed & ~samples["patient_assumed"] & (samples["patient"] != "")]
    if (wrong := disputed[disputed["patient"].isin(known_patients)]).size:
        record, draw = wrong.iloc[0], drawn.loc[wrong.index].iloc[0]
        raise InputError(
            f"Sample {quoted(record['sample'])} is patient {quoted(record['patient'])}'s in "
            f"{records.place(record)}, but patient {quoted(draw['patient'])}'s in the "
            "table of draw dates.",
            records.file_of(record, draw),
        )
    if disputed.size:
        names = listed(disputed["patient"].unique().tolist())
        records.warnings.append(
            f"The table of draw dates gives other patient IDs for {names}; those are used."
        )
    lacking = (samples["date"].isna() & samples["day"].isna()) | (drawn["table"] >= records.first_typed)
    return samples.assign(
        patient=samples["patient"].mask(renamed, drawn["patient"]),
        date=samples["date"].mask(lacking, drawn["date"]),
        day=samples["day"].mask(lacking, drawn["day"]),
    )


def antigen_table(records: Records) -> dict[str, str]:
    """The site's own list of alleles and their antigens."""
    frame = records.frame(
        {"antibody": "", "antigen": ""}, lambda table, fields: _whole(table, fields, Layout.ANTIGENS)
    )
    return dict(zip(frame["antibody"], frame["antigen"], strict=True))
