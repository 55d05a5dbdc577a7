"""Results that are kept, so that a click does not compute them again."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

from dsafit import models

Result = TypeVar("Result")


class Memo:
    """Keeps the results used most recently."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        result: Result = self._results.pop(key) if key in self._results else compute()
        self._results[key] = result
        while len(self._results) > self._size:
            self._results.popitem(last=False)
        return result

    def clear(self) -> None:
        self._results.clear()


def fingerprint(series: models.Series, settings: models.Settings) -> tuple[bytes, models.Settings]:
    """A key made of all that a fit depends on, and of no name. An edited cell never meets an old result."""
    arrays = (series.days, series.values, series.limits, series.among(settings.left_out))
    content = b"%d " % len(series) + b"".join(array.tobytes() for array in (*arrays, series.treatments))
    return hashlib.blake2b(content, digest_size=16).digest(), replace(settings, left_out=frozenset())
