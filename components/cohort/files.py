"""Everything that can be taken away, as files that are made only when they are asked for."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from dsafit.components.cohort.figures.groups import dynamics_sheet, quantities_sheet
from dsafit.components.cohort.figures.order import order_sheet
from dsafit.components.cohort.figures.series import Choice, fits_sheet
from dsafit.components.cohort.methods import methods
from dsafit.components.cohort.study import Groups, Study
from dsafit.components.cohort.tables import all_tables
from dsafit.components.plotting.sheet import FIGURE_MIME_TYPES, FORMATS, Sheet, render
from dsafit.components.shared import spreadsheets

MIME_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain",
    **FIGURE_MIME_TYPES,
}


class Offer(NamedTuple):
    """One thing, in each of its formats. No title holds users' text."""

    title: str
    makers: dict[str, Callable[[], bytes]]  # by extension

    def file_name(self, extension: str, synthetic: bool) -> str:
        stem = self.title.lower().replace(" ", "-")
        name = f"cohort-{stem}.{extension}"
        return f"synthetic-{name}" if synthetic else name


def table_offers(tables: Mapping[str, pd.DataFrame], paragraph: str) -> list[Offer]:
    whole = {**tables, "Methods": pd.DataFrame({"Methods": [paragraph]})}
    offers = [Offer("All tables", {"xlsx": partial(spreadsheets.to_xlsx, whole)})]
    for title, table in tables.items():
        csv, xlsx = partial(spreadsheets.to_csv, table), partial(spreadsheets.to_xlsx, {title: table})
        offers.append(Offer(title, {"csv": csv, "xlsx": xlsx}))
    return [*offers, Offer("Methods", {"txt": f"{paragraph}\n".encode})]


def figure_offers(sheets: Sequence[Sheet], synthetic: bool) -> list[Offer]:
    return [
        Offer(sheet.title, {each: partial(render, sheet, each, synthetic) for each in FORMATS})
        for sheet in sheets
        if sheet.tiles
    ]


def write_all(
    folder: Path, study: Study, groups: Groups | None, order: int, typical: Sequence[Choice]
) -> None:
    sheets = [order_sheet(study), fits_sheet(study, typical)]
    if groups:
        sheets += [quantities_sheet(groups, study.dataset.unit), dynamics_sheet(study, groups)]
    synthetic = study.dataset.synthetic
    tables = table_offers(all_tables(study, groups, order), methods(study, groups))
    for offer in (*tables, *figure_offers(sheets, synthetic)):
        for extension, make in offer.makers.items():
            (folder / offer.file_name(extension, synthetic)).write_bytes(make())
