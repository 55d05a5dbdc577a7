"""The plot of a fit as a file. It leaves the page that says whose it is, so it says that itself."""

from dsafit.components.plotting.plot import Plot
from dsafit.components.plotting.sheet import Format, Sheet, Tile, render, shortened
from dsafit.components.shared import escaping
from dsafit.data import SeriesKey

HEIGHT = 4.2  # inches


def fit_file(plot: Plot, key: SeriesKey, unit: str, file_format: Format, synthetic: bool) -> bytes:
    patient, antibody = key
    title = f"Patient {shortened(patient, 36)} · {shortened(antibody, 36)} ({shortened(unit, 16)})"
    return render(Sheet(title, (Tile(title, plot),), columns=1, row_height=HEIGHT), file_format, synthetic)


def fit_file_name(key: SeriesKey, unit: str, file_format: Format, synthetic: bool) -> str:
    name = f"{escaping.file_name('fit', *key, unit)}.{file_format}"
    return f"synthetic-{name}" if synthetic else name
