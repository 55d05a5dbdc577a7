"""The saved analysis: versioned JSON that holds the files as they were, and every choice made about them."""

import gzip
import io
import json
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import msgspec

from dsafit import data, models
from dsafit.components.shared.version import version
from dsafit.components.workspace import format_1
from dsafit.components.workspace.choices import View, Work, customised
from dsafit.components.workspace.saved_formats import FORMAT, KIND, Saved, Saved1, SavedFile, SavedSeries
from dsafit.components.workspace.state import Workspace
from dsafit.data import SeriesKey


def save(work: Work, view: View) -> bytes:
    saved = Saved(
        kind=KIND,
        format=FORMAT,
        version=version(),
        synthetic=work.synthetic or not work.sources,
        saturation=work.saturation,
        reading=work.options,
        files=[SavedFile(each.name, gzip.compress(each.content, 6, mtime=0)) for each in work.sources],
        view=view,
        series=[_saved_series(work, key) for key in sorted({*work.settings, *work.boxes})],
    )
    return json.dumps(msgspec.to_builtins(saved), indent=1, allow_nan=False).encode() + b"\n"


def _saved_series(work: Work, key: SeriesKey) -> SavedSeries:
    own = work.settings.get(key, models.Settings())
    return SavedSeries(
        *key, own.start, own.noise, own.first_day, own.last_day, work.boxes.get(key), sorted(own.left_out)
    )


def reopen_in(workspace: Workspace, content: bytes) -> None:
    """Raises `data.InputError` with the reason if this is not a whole saved analysis, and changes nothing."""
    with _refusing_damage():
        saved = _parsed(content)
        sources = _sources(saved.files)
    files = Work(sources, synthetic=saved.synthetic and bool(sources))

    def read(options: data.ReadOptions) -> data.Dataset:
        return workspace.read(replace(files, options=options))

    if isinstance(saved, Saved1):
        with _refusing_damage():
            saved, dataset = format_1.upgraded(saved, read)
    else:
        dataset = read(saved.reading)
    settings, boxes = {}, {}
    for each in saved.series:
        key, left_out = (each.patient, each.antibody), frozenset(each.left_out)
        settings[key] = models.Settings(each.start, each.noise, each.first_day, each.last_day, left_out)
        if each.zoom_boxes is not None:
            boxes[key] = each.zoom_boxes
    work = Work(sources, saved.reading, customised(settings), boxes, saved.saturation, files.synthetic)
    workspace.open(work, saved.view, dataset)
    workspace.mark_saved()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.ValidationError, EOFError, OSError, zlib.error) as error:
        raise data.InputError("This saved analysis is damaged, so it was not opened.") from error


def _parsed(content: bytes) -> Saved | Saved1:
    try:
        saved = json.loads(content, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        raise data.InputError(
            "This is not a saved analysis, or it is incomplete: it is not valid JSON."
        ) from error
    if not isinstance(saved, dict) or saved.get("kind") != KIND:
        raise data.InputError("This JSON file is not an analysis saved by dsafit.")
    if isinstance(saved.get("format"), int) and saved["format"] > FORMAT:
        raise data.InputError(
            f"A newer dsafit saved this analysis, in format {saved['format']}. Upgrade to open it."
        )
    return msgspec.convert(saved, Saved1) if saved.get("format") == 1 else msgspec.convert(saved, Saved)


def _finite(text: str) -> float | str:
    """Python reads NaN and 1e999 as numbers. Left as text, they fail the check of types."""
    return number if math.isfinite(number := float(text)) else text


def _sources(files: list[SavedFile]) -> tuple[data.Source, ...]:
    sources, room = [], data.LIMITS["bytes"]
    for each in files:
        with gzip.open(io.BytesIO(each.gzip_base64)) as file:
            sources.append(data.Source(each.name, file.read(room + 1)))
        room -= len(sources[-1].content)
        if room < 0:
            raise data.InputError(
                f"This analysis holds over {data.LIMITS['bytes']:,} bytes, which is the limit."
            )
    return tuple(sources)
