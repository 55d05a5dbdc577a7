"""The most that one reading takes. Each is far above a large centre's needs."""

from .errors import InputError

LIMITS = {
    "bytes": 200_000_000,
    "unpacked bytes": 600_000_000,
    "rows": 2_000_000,
    "columns": 16_384,
    "cells": 30_000_000,
    "tables": 10_000,
    "values": 3_000_000,
    "series": 250_000,
    "samples in one series": 10_000,
}


def check_limit(what: str, count: int, where: str) -> None:
    if count > LIMITS[what]:
        raise InputError(
            f"{where}: too large. The limit is {LIMITS[what]:,} {what}, and here are at least {count:,}. "
            "Read the data in smaller parts."
        )
