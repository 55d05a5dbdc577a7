"""The server's log: who signed in, and where errors arose. It never holds patient data.

The text of an exception or of a library's message may quote a cell or a file name, so only the parts
that were written in source code are kept.
"""

import logging
import secrets
import sys
import threading
import traceback
import warnings
from typing import Any

log = logging.getLogger("dsafit")


def report_error(error: BaseException, user: str | None) -> str:
    """Log an error, and return the reference that the user can quote."""
    reference = secrets.token_hex(4)
    log.error("error reference=%s user=%r", reference, user, exc_info=error)
    return reference


def apology(error: BaseException, user: str | None) -> str:
    """Log an error, and return what to tell the user."""
    reference = report_error(error, user)
    return f"Something went wrong. If it happens again, quote reference {reference} to your administrator."


def start_log(*, debug: bool) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    for chatty in ("uvicorn.error", "uvicorn.access"):  # by filter, since Streamlit resets their levels
        logging.getLogger(chatty).addFilter(lambda record: record.levelno >= logging.WARNING)
    if not debug:
        logging.setLogRecordFactory(DatalessRecord)
        threading.excepthook = lambda crash: log.error("thread failed", exc_info=crash.exc_value)
        hide_text_of_warnings()


def hide_text_of_warnings() -> None:
    def place_only(_text: object, kind: type[Warning], file: str, line: int, *_source: object) -> str:
        return f"{file}:{line}: {kind.__name__}\n"

    warnings.formatwarning = place_only  # type: ignore[assignment]


class DatalessRecord(logging.LogRecord):
    """A record without the text of its exception and, unless it is ours, without its arguments."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.name != log.name:
            self.args = None
            if not isinstance(self.msg, str):
                self.msg = type(self.msg).__name__
        if self.exc_info and self.exc_info[1]:
            self.exc_text = trace_without_text(self.exc_info[1])
        self.exc_info = None


def trace_without_text(error: BaseException | None) -> str:
    """The kinds of an exception and of its causes, each with the lines of code that it passed."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return "\nwhich came from\n".join(
        f"Traceback of {type(link).__name__}:\n{''.join(traceback.format_tb(link.__traceback__))}".rstrip()
        for link in chain
    )
