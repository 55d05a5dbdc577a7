"""Users' text in Matplotlib: the bundled font where it has the letters, else the machine's own fonts."""

import unicodedata
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

BUNDLED = "DejaVu Sans"


class Lettering(NamedTuple):
    """`text` can be drawn with `families`. A letter that no font has is `missing`, and spelt [U+1F9EA]."""

    text: str
    families: list[str]
    missing: frozenset[str]


def lettering(text: str) -> Lettering:
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    wanted = {
        letter for letter in line if ord(letter) not in _bundled_letters() and not _is_invisible(letter)
    }
    families = [BUNDLED]
    for family, (path, face) in _other_fonts().items() if wanted else ():
        font = FT2Font(path, face_index=face)
        if found := {letter for letter in wanted if font.get_char_index(ord(letter))}:
            families.append(family)
            wanted -= found
        if not wanted:
            break
    spelt = "".join(f"[U+{ord(letter):04X}]" if letter in wanted else letter for letter in line)
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in line):
        spelt = f"\N{LEFT-TO-RIGHT MARK}{spelt}"  # or a name in Arabic would turn the whole line around
    return Lettering(spelt, families, frozenset(wanted))


def _is_invisible(letter: str) -> bool:
    """Joiners and marks of direction steer the layout, and need no glyph."""
    return unicodedata.category(letter) == "Cf"


@cache
def _bundled_letters() -> frozenset[int]:
    return frozenset(font_manager.get_font(font_manager.findfont(BUNDLED)).get_charmap())


@cache
def _other_fonts() -> dict[str, tuple[str, int]]:
    """The file and face of each of the machine's families, sans-serif ones first."""
    manager = font_manager.fontManager
    # Matplotlib lists the fonts once and for all, so it misses those installed since.
    for path in sorted(set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}):
        with suppress(OSError, RuntimeError):  # a bitmap font, such as coloured emoji
            manager.addfont(path)
    # Its own fonts are for formulas, or hold only a box for every letter.
    own = matplotlib.get_data_path()
    fonts = [font for font in manager.ttflist if not font.fname.startswith(own) and Path(font.fname).exists()]
    fonts.sort(key=lambda font: ("Sans" not in font.name, "Mono" in font.name, font.name))
    regular: dict[str, tuple[str, int]] = {}
    for font in fonts:
        if font.style == "normal" and font.weight in (400, "normal"):
            regular.setdefault(font.name, (font.fname, font.index))
    return regular
