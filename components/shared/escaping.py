"""Users' text stays text: one function for each medium that would otherwise read it as markup."""

import html
import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds links, emoji, icons and arrows in the parsed text, where backslashes no longer protect it.
_STILL_ACTIVE = re.compile(r":(?=//|[\w+/-]+:)|(?<=www)\.|@|[<>~-](?=[-=>])", re.IGNORECASE)
_EMPTY_SPAN = ":gray[]"


def markdown(text: str) -> str:
    """For Streamlit's labels, messages, metrics, tabs and `st.table` cells. The result is one line."""
    line = " ".join(text.split())

    def escaped(mark: re.Match[str]) -> str:
        split = _EMPTY_SPAN if _STILL_ACTIVE.match(line, mark.start()) else ""
        return f"{split}\\{mark[0]}{split}"

    return _PUNCTUATION.sub(escaped, line)


def plotly(text: str) -> str:
    """For Plotly's titles, legends and hover labels, which render tags, `%{fields}` and `$TeX$`."""
    # Streamlit swaps placeholder colours such as #000001 anywhere in a figure, its text included.
    return re.sub(r"[{$#]", lambda mark: f"&#{ord(mark[0])};", html.escape(text, quote=False))


def terminal(text: str) -> str:
    """For tables printed to a terminal, which obeys control characters."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def file_name(*parts: str) -> str:
    """For a download's name, where a slash, a quote or a leading dot would mean something."""
    return "-".join(re.sub(r"[^\w-]+", "_", part)[:60] for part in parts)


def spreadsheet(text: str) -> str:
    """For CSV cells, which spreadsheets run as formulas. Reading the file back removes the apostrophe."""
    return f"'{text}" if re.match(r"'*[=+\-@\t\r]", text) else text
