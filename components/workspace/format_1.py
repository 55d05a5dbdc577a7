"""The way up from saved format 1.

It had a second cut-off beside that of "neg", and knew samples by their numbers and typical fits by their
place. Its files were read with fewer questions, and some patients and antibodies under other names.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

import msgspec

from dsafit import data
from dsafit.components.workspace.choices import View
from dsafit.components.workspace.saved_formats import FORMAT, KIND, Saved, Saved1, SavedSeries, Series1
from dsafit.data import SeriesKey
from dsafit.data.cells.dilutions import split_dilution, trace_name

Reader = Callable[[data.ReadOptions], data.Dataset]

# What it did where a question is now asked, and where a rule now decides otherwise.
_UNASKED = {
    "encoding": "cp1252",
    "name_case": "apart",
    "error_names": "keep",
    "formulas": "skip",
    "swapped_dates": "keep",
    "future_dates": "keep",
}
_ALWAYS = {"whose": data.BY_FILE_NAME, "plain_tables": "all"}


def upgraded(saved: Saved1, read: Reader) -> tuple[Saved, data.Dataset]:
    """`read` reads its files."""
    options, dataset = _read_as_then(saved, read)
    series = [new for each in saved.series for new in _series(each, dataset)]
    cutoff = _one_cutoff(saved.cutoff, options, dataset)
    if cutoff not in (None, options.cutoff) and dataset.has_negatives:
        dataset = read(replace(options, cutoff=cutoff))
    saturation = None if saved.saturation == data.USUAL_SATURATION else saved.saturation
    return Saved(
        kind=KIND,
        format=FORMAT,
        version=saved.version,
        synthetic=saved.synthetic,
        saturation=saturation,
        files=saved.files,
        reading=replace(options, cutoff=cutoff),
        view=_view(saved, dataset),
        series=series,
    ), dataset


def _read_as_then(saved: Saved1, read: Reader) -> tuple[data.ReadOptions, data.Dataset]:
    files = [file.name for file in saved.files]
    options = msgspec.convert({"cutoff": data.USUAL_CUTOFF} | saved.reading, data.ReadOptions)
    for matter, answer in _ALWAYS.items():
        options = options.answered(matter, answer, files)
    if (undated := saved.reading.get("undated")) in ("skip", "run-date"):
        options = options.answered("undated", undated, files)
    unasked = dict(_UNASKED)
    while True:
        try:
            dataset = read(options)
        except data.Question as question:
            if question.option in unasked:
                settled = options.answered(question.option, unasked.pop(question.option), files)
            elif isinstance(question, data.MissingFacts):
                settled = _typed_for([key[0] for key in question.keys], options)
            else:
                raise
            if settled == options:
                raise
        else:
            if (settled := _typed_for(dataset.antibodies, options)) == options:
                return options, dataset
        options = settled


def _typed_for(patients: Collection[str], options: data.ReadOptions) -> data.ReadOptions:
    """With the typed rows under today's names."""
    typed = {row[0] for row in options.typed_patients}
    others = [patient for patient in patients if patient not in typed]

    def renamed(rows: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
        return tuple(
            (row[0] if row[0] in patients else _now_called(row[0], others), *row[1:]) for row in rows
        )

    return replace(
        options, typed_patients=renamed(options.typed_patients), typed_events=renamed(options.typed_events)
    )


def _now_called(name: str, names: Collection[str]) -> str:
    """Titles are now read whole and workbooks as they show: "RX" may be "RX 12", and "7" may be "007"."""
    if name in names:
        return name
    alike = [
        each
        for each in names
        if each.lstrip("0") == name
        or f" {name} " in f" {each} "
        or name.endswith((f"#{each}", f"HLA-{each}"))
    ]
    return alike[0] if len(alike) == 1 else name


def _key(old: SeriesKey, dataset: data.Dataset) -> SeriesKey:
    """Choices that fit no series keep their old name, so that they are not lost."""
    if old in dataset.traces:
        return old
    patient = _now_called(old[0], dataset.antibodies)
    antibodies = dataset.antibodies.get(patient, [])
    name, dilution = split_dilution(old[1])
    for antibody in (trace_name(name, dilution or ""), _now_called(old[1], antibodies)):
        if (patient, antibody) in dataset.traces:
            return patient, antibody
    return (patient, antibodies[0]) if old[1] == "DSA" and len(antibodies) == 1 else old


def _series(choices: Series1, dataset: data.Dataset) -> list[SavedSeries]:
    """A series held all its dilutions, and a day all its draws. Equal replicates were left out together."""
    fields: dict[str, Any] = msgspec.structs.asdict(choices) | {"left_out": []}
    key, pairs = _key((choices.patient, choices.antibody), dataset), set(choices.left_out)
    if key not in dataset.traces:
        return [SavedSeries(**fields)]
    found = []
    for name in (key[1], *dataset.dilutions.get(key, [])):
        rows = dataset.rows(key[0], name)
        samples = rows[["id", "day", "mfi"]].itertuples(index=False)
        left_out = [each for each, day, value in samples if (day, value) in pairs]
        own: dict[str, Any] = {"patient": key[0], "antibody": name, "left_out": left_out}
        if len(last := rows.loc[rows["day"] == choices.last_day, "later"]) and choices.last_day is not None:
            own["last_day"] = choices.last_day + float(last.max())
        if name == key[1] or left_out:
            found.append(SavedSeries(**fields | own))
    return found


def _one_cutoff(sidebar: float, options: data.ReadOptions, dataset: data.Dataset) -> float | None:
    """The one that the user moved; the sidebar's if they moved both."""
    cutoff = sidebar if sidebar != data.USUAL_CUTOFF and sidebar >= 0 else options.cutoff
    gave_values = dataset.has_negatives and dataset.unit != "MFI"
    return cutoff if cutoff != data.USUAL_CUTOFF or gave_values else None


def _view(saved: Saved1, dataset: data.Dataset) -> View:
    keys = {str(place): key for place, key in enumerate(dataset.series)}
    places = msgspec.convert(saved.view.get("typical"), str | None)
    typical = None if places is None else [keys[place] for place in places.split() if place in keys]
    view = msgspec.convert(saved.view | {"typical": typical}, View)
    return replace(view, series=_key(view.series, dataset))
