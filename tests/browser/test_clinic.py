import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.clinic import FILES, identifiers_in, pdf_text

PAGES = ("All patients", "Patient", "Fit", "Cohort", "Data", "Method")


@pytest.fixture
def visit(page, settle):
    def open_page(title):
        page.get_by_role("link", name=title, exact=True).click()
        settle()

    return open_page


@pytest.fixture
def uploaded(page, settle):
    files = [{"name": name, "mimeType": "text/csv", "buffer": content} for name, content in FILES.items()]
    page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(files)
    expect(page.get_by_text("Unsaved work")).to_be_visible()
    settle()


def download(page, label):
    with page.expect_download(timeout=90_000) as started:
        page.get_by_role("button", name=label).click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def asks_before_a_refresh(page):
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.evaluate("location.reload()")
    page.wait_for_timeout(700)
    return asked == ["beforeunload"]


def shown(page):
    """The page's words, and everything that its first chart draws."""
    chart = page.locator(".js-plotly-plot").first
    drawn = chart.evaluate("chart => JSON.stringify([chart.data, chart.layout.shapes])")
    return page.get_by_test_id("stMain").inner_text(), page.get_by_test_id("stSidebar").inner_text(), drawn


def test_from_upload_to_report_by_keyboard(page, settle, visit, uploaded):
    visit("All patients")
    rows = page.locator(".st-key-patients").get_by_role("button")
    expect(rows).to_have_text(["Okafor-7731", "Brandvold-12"])
    page.get_by_placeholder("Patient, antibody or group").fill("dq7")
    expect(rows).to_have_text(["Okafor-7731"])
    settle()
    rows.press("Enter")
    expect(page.get_by_role("heading", name="DQ7 is rising: from 2,100 MFI on day 1")).to_be_visible()
    settle()
    page.get_by_role("switch", name="Dates").press("Space")
    expect(page.locator(".xtick").filter(has_text="14 Nov")).to_be_visible()
    name, content = download(page, "PDF report")
    text = pdf_text(content)
    assert name == "dsafit-report-Okafor-7731.pdf"
    assert "DQ7 is rising" in text and "Fit of A2" in text and "Brandvold" not in text


def test_from_save_to_reopen(page, settle, visit, uploaded):
    visit("All patients")
    page.get_by_role("button", name="Okafor-7731").click()
    page.get_by_role("button", name="Fit of A2").click()
    expect(page.get_by_role("heading", name="A2 fell from 9,000")).to_be_visible()
    settle()
    page.get_by_role("button", name="Save or reopen").click()
    download(page, "Save this analysis")
    expect(page.get_by_text("Unsaved work")).to_have_count(0)
    page.keyboard.press("Escape")
    settle()

    page.get_by_role("button", name="Zoom boxes").click()  # a change inside a fragment counts too
    page.get_by_role("button", name="Add a box").click()
    expect(page.get_by_text("Unsaved work")).to_be_visible()
    page.get_by_role("button", name="Zoom boxes").click()
    settle()
    assert asks_before_a_refresh(page)

    page.get_by_role("button", name="Save or reopen").click()
    name, content = download(page, "Save this analysis")
    assert len(json.loads(content)["series"][0]["zoom_boxes"]) == 3
    page.keyboard.press("Escape")
    settle()
    before = shown(page)
    assert not asks_before_a_refresh(page)
    expect(page.get_by_text("DEMO-01").first).to_be_visible()
    settle()

    page.get_by_role("button", name="Save or reopen").click()
    chooser = page.get_by_test_id("stPopoverBody").locator("input[type=file]")
    chooser.set_input_files({"name": name, "mimeType": "application/json", "buffer": content[:-50]})
    expect(page.get_by_text("it is incomplete")).to_be_visible()
    settle()
    chooser.set_input_files({"name": name, "mimeType": "application/json", "buffer": content})
    expect(page.get_by_role("heading", name="A2 fell from 9,000")).to_be_visible()
    settle()
    assert shown(page) == before


def test_the_switch_hides_identifiers_on_every_page_and_in_downloads(page, settle, visit, uploaded):
    def everything():
        words = "all => all.flatMap(chart => chart.data.map(trace => [trace.name, trace.text]))"
        charts = page.locator(".js-plotly-plot").evaluate_all(words)
        values = page.locator("input").evaluate_all("all => all.map(each => each.value)")
        return page.locator("body").text_content() + repr((charts, values))

    visit("All patients")
    page.get_by_placeholder("Patient, antibody or group").fill("Okafor")
    page.get_by_role("button", name="Okafor-7731").click()
    expect(page.get_by_text("Transplant on 14 Nov 2023")).to_be_visible()
    settle()
    assert len(identifiers_in(everything())) >= 4
    page.get_by_text("Hide identifiers").click()
    expect(page.get_by_text("Okafor")).to_have_count(0)
    settle()
    name, content = download(page, "PDF report")
    assert identifiers_in(name + pdf_text(content)) == []
    for title in PAGES:
        visit(title)
        assert identifiers_in(everything()) == [], title
    page.get_by_role("button", name="Save or reopen").click()
    name, content = download(page, "Save a copy without identifiers")
    saved = json.loads(content)
    assert [each["name"] for each in saved.pop("files")] == ["samples.csv"]
    assert identifiers_in(name + json.dumps(saved)) == []


def test_the_method_page_guides_and_its_sliders_move_the_equation(page, visit):
    visit("Method")
    expect(page.get_by_role("heading", name="Order 1 misses the stall")).to_be_visible()
    page.get_by_text("4. How sure?").click()
    expect(page.get_by_text("M3 (order 3) is recommended")).to_be_visible()
    page.get_by_text("Order 1", exact=True).click()
    expect(page.locator(".katex-html")).to_contain_text("0.11552")  # ln 2 over 6 days
    page.get_by_role("slider", name="Half-life of the fall").press("ArrowRight")
    expect(page.locator(".katex-html")).to_contain_text("0.10664")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(page, settle, visit, scheme):
    if not (script := os.environ.get("DSAFIT_AXE_SCRIPT")):
        pytest.skip("DSAFIT_AXE_SCRIPT does not name axe.min.js")
    page.emulate_media(color_scheme=scheme)
    page.evaluate(Path(script).read_text("utf-8") + ";0")
    found = []
    for title in PAGES:
        visit(title)
        if title == "All patients":
            page.get_by_role("spinbutton", name="Cut-off").press("ArrowUp")  # so that the mark shows
            settle()
        page.wait_for_timeout(400)  # colours fade in
        violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(result => result.violations)")
        found += [
            (title, each["id"], node["html"][:160], node["failureSummary"][:230])
            for each in violations
            for node in each["nodes"]
            if each["impact"] in ("serious", "critical")
        ]
    assert found == [], "\n".join(map(str, found))


def test_a_chart_follows_the_system_into_the_dark(page, settle):
    settle()
    text, label = page.get_by_role("heading").first, page.locator(".xtick text").first
    light = text.evaluate("text => getComputedStyle(text).color")
    expect(label).to_have_css("fill", light)
    page.emulate_media(color_scheme="dark")
    expect(text).not_to_have_css("color", light)
    expect(label).to_have_css("fill", text.evaluate("text => getComputedStyle(text).color"))
