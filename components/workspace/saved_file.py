"""The saved analysis: versioned JSON that holds the files as they were, and every choice made about them.

A file that was ever written must open in every later release. So add keys with defaults, and change the
meaning of none without a new FORMAT and a way up from the old one.
"""

import base64
import gzip
import io
import json
import math
import zlib
from collections.abc import Container
from dataclasses import asdict, fields
from typing import Any, TypeVar, get_type_hints

from dsafit import data, models
from dsafit.components.plotting.insets import MOST_BOXES
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.shared.terms import MODEL_CHOICES
from dsafit.components.shared.version import version
from dsafit.components.workspace.choices import View, Work, customised
from dsafit.components.workspace.state import Workspace
from dsafit.data import SeriesKey

KIND, FORMAT = "dsafit analysis", 1
Value = TypeVar("Value")


def save(work: Work, view: View) -> bytes:
    saved = {
        "kind": KIND,
        "format": FORMAT,
        "version": version(),
        "synthetic": work.synthetic or not work.sources,
        "cutoff": work.cutoff,
        "saturation": work.saturation,
        "view": asdict(view),
        "series": [_save_series(work, key) for key in sorted({*work.settings, *work.boxes})],
        "reading": work.options.to_json(),
        "files": [
            {
                "name": each.name,
                "gzip_base64": base64.b64encode(gzip.compress(each.content, 6, mtime=0)).decode(),
            }
            for each in work.sources
        ],
    }
    return json.dumps(saved, indent=1, allow_nan=False).encode() + b"\n"


def _save_series(work: Work, key: SeriesKey) -> dict[str, Any]:
    settings = work.settings.get(key, models.Settings())
    own = {"left_out": sorted(settings.left_out), "zoom_boxes": work.boxes.get(key)}
    return {"patient": key[0], "antibody": key[1]} | asdict(settings) | own


def is_saved_analysis(source: data.Source) -> bool:
    return source.name.casefold().endswith(".json")


def reopen_in(workspace: Workspace, content: bytes) -> None:
    """Raises `data.InputError`, and then changes nothing."""
    workspace.open(*reopen(content))
    workspace.mark_saved()


def reopen(content: bytes) -> tuple[Work, View]:
    """Raises `data.InputError` with the reason if this is not a whole saved analysis."""
    try:
        saved = json.loads(content)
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
    try:
        _one_of(saved["format"], (FORMAT,))
        return _work(saved), _view(saved["view"])
    except data.InputError:
        raise
    except (ValueError, TypeError, LookupError, OverflowError, EOFError, OSError, zlib.error) as error:
        raise data.InputError("This saved analysis is damaged, so it was not opened.") from error


def _work(saved: dict[str, Any]) -> Work:
    series = {(_typed(each["patient"], str), _typed(each["antibody"], str)): each for each in saved["series"]}
    settings = {key: _settings(each) for key, each in series.items()}
    sources = _sources(saved["files"])
    return Work(
        sources=sources,
        options=data.ReadOptions.from_json(_typed(saved["reading"], dict)),
        cutoff=_number(saved["cutoff"]),
        saturation=_number(saved["saturation"]),
        settings=customised(settings),
        boxes={
            key: _boxes(each["zoom_boxes"]) for key, each in series.items() if each["zoom_boxes"] is not None
        },
        synthetic=_typed(saved["synthetic"], bool) and bool(sources),
    )


def _sources(files: list[dict[str, str]]) -> tuple[data.Source, ...]:
    sources, room = [], data.LIMITS["bytes"]
    for each in files:
        with gzip.open(io.BytesIO(base64.b64decode(each["gzip_base64"], validate=True))) as file:
            sources.append(data.Source(_typed(each["name"], str), file.read(room + 1)))
        room -= len(sources[-1].content)
        if room < 0:
            raise data.InputError(
                f"This analysis holds over {data.LIMITS['bytes']:,} bytes, which is the limit."
            )
    return tuple(sources)


def _settings(saved: dict[str, Any]) -> models.Settings:
    first_day, last_day = (
        None if saved[end] is None else _number(saved[end]) for end in ("first_day", "last_day")
    )
    return models.Settings(
        start=_one_of(saved["start"], ("peak", "first")),
        noise=_one_of(saved["noise"], ("auto", "constant", "proportional")),
        first_day=first_day,
        last_day=last_day,
        left_out=frozenset((_number(day), _number(value)) for day, value in saved["left_out"]),
    )


def _boxes(saved: list[list[float]]) -> tuple[ZoomBox, ...]:
    boxes = tuple(ZoomBox(*map(_number, each)) for each in saved)
    if len(boxes) > MOST_BOXES or not all(
        box.first_day < box.last_day and box.low < box.high for box in boxes
    ):
        raise ValueError("zoom boxes")
    return boxes


def _view(saved: dict[str, Any]) -> View:
    """A choice that a later release no longer offers is passed over, and a new one takes its default."""
    patient, antibody = (_typed(each, str) for each in saved["series"])
    kinds = get_type_hints(View)
    names = [each.name for each in fields(View) if each.name in saved and each.name != "series"]
    view = View((patient, antibody), **{name: _typed(saved[name], kinds[name]) for name in names})
    _one_of(view.model, MODEL_CHOICES)
    return view


def _typed(value: Value, kind: Any) -> Value:
    # Tools that rewrite JSON drop the ".0" of a whole number.
    if not (isinstance(value, kind) or (isinstance(value, int) and isinstance(0.0, kind))):
        raise TypeError(kind)
    return value


def _number(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError("not finite")
    return float(value)


def _one_of(value: Value, choices: Container[object]) -> Value:
    if value not in choices:
        raise ValueError(choices)
    return value
