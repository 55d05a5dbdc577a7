from functools import cache

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from dsafit import data, models
from dsafit.components.cli.main import main
from dsafit.components.patient.record import Levels, patient_record
from dsafit.components.plotting import fonts
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.report import Chapter, report_pdf
from dsafit.components.report.sheets import BOTTOM, HEIGHT, MARGIN, WIDTH, Sheets, plain
from dsafit.components.shared import escaping
from dsafit.components.shared.version import version
from tests.support.clinic import FILES, identifiers_in, pdf_text


@pytest.fixture
def report(tmp_path):
    def run(*options, files=FILES):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        out = tmp_path / "out.pdf"
        status = main(["report", *(str(tmp_path / name) for name in files), "--out", str(out), *options])
        return status, out.exists() and pdf_text(out.read_bytes())

    return run


def test_the_report_holds_everything_of_one_patient_and_nothing_of_another(report):
    status, text = report("--patient", "Okafor-7731", "--horizon", "14")
    assert status == 0 and "Brandvold" not in text
    for wanted in (
        "DQ7 is rising: from 2,100 MFI on day 1 to 6,400 on day 28.",
        "Biopsy by Dr Lindqvist on 23/11/2023",
        "Lot changed from LX-0042 to LX-0057",
        *(
            "Timeline",
            "Fit of A2",
            "95% band",
            "NRMSE",
            "Can I trust",
            "Forecast of A2",
            "The samples have only risen",
        ),
        *("Samples left out: none", "cut-off of 1,000 MFI", f"dsafit {version()}", "not a medical device"),
    ):
        assert wanted in text


def test_with_no_patient_named_each_gets_pages_of_their_own(report, capsys):
    _, text = report("--quick", "--hide-identifiers")
    assert text.count("Page 1 of") == 2 and "Antibody report: Patient 2" in text
    assert identifiers_in(text) == []
    assert "all 2 patients" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--patient", "7731"], '"Okafor-7731"'),
        (["--out", "a.csv"], ".pdf"),
        (["--out", "no/a.pdf"], "folder"),
    ],
)
def test_bad_options_exit_2_and_write_nothing(report, capsys, options, reason):
    assert report(*options) == (2, False)
    assert reason in capsys.readouterr().err


def test_users_text_appears_as_typed(report):
    name = r"$x_1$ \alpha <b>Øyen</b> *Жук* Ωμέγα 100%"
    _, text = report(files={"a.csv": f"patient,antibody,day,mfi\n{name},$A2$,1,500\n".encode()})
    assert f"Antibody report: {name}" in text and "Fit of $A2$" in text
    assert escaping.file_name('../Øyen "7"') == "_Øyen_7_"


def test_a_script_that_the_bundled_font_lacks_uses_a_font_installed_later(report, tmp_path, monkeypatch):
    letter, pen = "\N{EGYPTIAN HIEROGLYPH A001}", TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((300, 700))
    pen.lineTo((600, 0))
    pen.closePath()
    font, glyphs = FontBuilder(1000), dict.fromkeys([".notdef", "letter"], pen.glyph())
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): "letter"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (650, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "One Letter", "styleName": "Regular", "psName": "OneLetter"})
    font.setupOS2()
    font.setupPost()
    font.save(path := str(tmp_path / "font.ttf"))
    monkeypatch.setattr(fonts.font_manager, "findSystemFonts", lambda: [path])
    monkeypatch.setattr(fonts.font_manager.fontManager, "ttflist", [*fonts.font_manager.fontManager.ttflist])
    monkeypatch.setattr(fonts, "_other_fonts", cache(fonts._other_fonts.__wrapped__))

    _, text = report(files={"a.csv": f"patient,day,mfi\nP{letter},1,500\n".encode()})
    assert f"P{letter}" in text and "[U+" not in text


def test_a_letter_that_no_font_has_is_spelt_out_and_explained(report, monkeypatch):
    monkeypatch.setattr(fonts, "_other_fonts", dict)
    _, text = report(files={"a.csv": "patient,day,mfi\n山1,1,500\n".encode()})
    assert "Antibody report: [U+5C71]1" in text and "has no font for some letters" in text


def test_the_users_choices_are_reported_and_demo_data_is_marked():
    key, demo = ("DEMO-27", "B44"), data.demo_cohort()
    day, value = demo.rows(*key).iloc[8][["day", "mfi"]]
    settings = models.Settings(last_day=70, left_out=frozenset({f"day {day:g}"}))
    record = patient_record(demo, key[0], {key: settings}, Levels())
    outlooks = {"B44": models.outlook_of(record.antibodies[0].series, settings, quick=True)}
    text = pdf_text(report_pdf(Chapter(record, outlooks, {"B44": (ZoomBox(20, 30, 2221, 2229),)})))
    assert f"Samples left out: {value:,.0f} MFI on day {day:.0f}." in text
    assert "to 70, with" in text and "set by hand" in text and "2,226" in text and "Synthetic data" in text


def test_long_text_stays_inside_the_margins():
    sheets = Sheets()
    sheets.paragraph("W" * 200 + " i l" * 150)
    sheets.table(plain([{"Day": "1", "Event": "a long note " * 700}]))
    assert len(sheets.pages) == 2
    for page in sheets.pages:
        for text in page.texts:
            extent = text.get_window_extent().transformed(page.transFigure.inverted())
            assert extent.x1 * WIDTH < WIDTH - MARGIN + 2 and (1 - extent.y0) * HEIGHT < BOTTOM + 2
