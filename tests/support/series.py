"""Series written as text."""

from dsafit.models import Series


def series(text, treatments=()):
    """'1:<500 10:9000' is a limit on day 1 and a value on day 10. Each sample's id is its own text."""
    days, cells = zip(*(pair.split(":") for pair in text.split()), strict=True)
    limits = [{"<": "below", ">": "above"}.get(cell[0], "") for cell in cells]
    values = [float(cell.lstrip("<>")) for cell in cells]
    return Series.of(list(map(float, days)), values, limits, ids=text.split(), treatments=treatments)
