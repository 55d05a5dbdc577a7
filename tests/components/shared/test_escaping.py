"""The browser tests show that the escaped text is drawn as typed."""

import pytest

from dsafit.components.shared import escaping


def test_markdown_has_no_bare_punctuation():
    assert escaping.markdown("DRB3*01:01 ![a](b)\n# $x$") == r"DRB3\*01\:01 \!\[a\]\(b\) \# \$x\$"


@pytest.mark.parametrize("text", ["www.example.org", "http://localhost", "a@b.c", "A*02:100:01", "a -> b"])
def test_markdown_splits_what_streamlit_would_find_in_plain_text(text):
    assert ":gray[]" in escaping.markdown(text)


def test_plotly_gets_no_tags_fields_or_placeholders():
    assert escaping.plotly("<b>%{y} $ #000001 &") == "&lt;b&gt;%&#123;y} &#36; &#35;000001 &amp;"


def test_a_terminal_gets_no_control_characters():
    assert escaping.terminal("Zoë\x1b[2J\n") == r"Zoë\x1b[2J\n"


@pytest.mark.parametrize(
    ("text", "cell"), [("=1+1", "'=1+1"), ("'@a", "''@a"), ("A*02", "A*02"), ("'t", "'t")]
)
def test_a_spreadsheet_gets_no_formula(text, cell):
    assert escaping.spreadsheet(text) == cell
