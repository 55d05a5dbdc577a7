"""The Cohort page in a real browser."""

import re

from playwright.sync_api import expect

from tests.browser.test_fit import choose, upload

LONG = 240_000  # milliseconds, for a whole cohort on a busy machine


def heading(page, pattern):
    return page.get_by_role("heading", name=re.compile(pattern))


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def open_cohort(page, settle, file, columns):
    upload(page, file)
    for role, column in columns.items():
        choose(page, f"{role} column", column)
        settle()
    page.get_by_role("button", name="Read with these columns").click()
    expect(page.get_by_text("Synthetic data")).to_have_count(0)
    settle()
    page.get_by_role("link", name="Cohort").click()


def test_the_demo_cohort_from_its_finding_to_a_figure_and_a_fit(page, settle):
    page.get_by_role("link", name="Cohort").click()
    expect(page.get_by_text("group differences were put there by the generator")).to_be_in_viewport()
    expect(heading(page, "The evidence recommends order 3")).to_be_visible(timeout=LONG)
    expect(page.get_by_text("If M2 were true", exact=True)).to_be_visible()
    open_tab(page, "Groups")
    expect(heading(page, "AMR and no-AMR differ in .*dissipation rate")).to_be_visible()
    choose(page, "Compare by", "HLA class")
    expect(page.get_by_text("so the tests are within patients")).to_be_visible()

    open_tab(page, "Download")
    with page.expect_download() as download:
        page.get_by_role("button", name="PDF").first.click()
    assert download.value.suggested_filename == "synthetic-cohort-model-order.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")

    open_tab(page, "Gallery")
    page.get_by_role("button", name=re.compile("DEMO-03, A32")).click()
    expect(heading(page, "A32 fell from")).to_be_visible()
    page.get_by_role("link", name="Cohort").click()
    expect(page.get_by_role("tab", name="Gallery")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_role("progressbar")).to_have_count(0)

    open_tab(page, "Series")
    settle()
    table = page.get_by_test_id("stDataFrame").first.bounding_box()  # a canvas, so cells are found by place
    for _ in ("ascending", "descending"):
        page.mouse.click(table["x"] + 80, table["y"] + 16, delay=100)
        page.wait_for_timeout(700)  # or the two would be one double click
    page.mouse.click(table["x"] + 30, table["y"] + 50, delay=100)
    expect(page.get_by_role("combobox", name="Patient")).to_have_value("DEMO-31")


def test_kidney_function_by_graft_failure(page, settle, reference_data):
    open_cohort(page, settle, reference_data / "kidney_gfr.csv", {"Value (MFI)": "gfr", "Group": "failure"})
    page.get_by_role("combobox", name="Fit every series from").click()  # most of them only rise
    page.get_by_role("option", name="The first sample").click()
    expect(page.get_by_text("from 205 patients")).to_be_visible(timeout=LONG)
    expect(heading(page, "The evidence recommends order")).to_be_visible(timeout=LONG)
    open_tab(page, "Groups")
    expect(heading(page, "The groups 0 and 1")).to_be_visible()
    expect(page.get_by_text("62 series from 62 patients in group 1")).to_be_visible()
    expect(page.get_by_role("cell", name="Settling level (gfr)")).to_be_visible()


def test_a_thousand_short_series_say_so_and_a_long_run_can_be_cancelled(page, settle, reference_data):
    columns = {"Day after transplant": "actual_day_relative_to_boost"}
    open_cohort(page, settle, reference_data / "pertussis_mfi.csv", columns)
    expect(heading(page, "No series is long enough")).to_be_visible(timeout=LONG)
    page.get_by_role("button", name="Weigh the evidence").click()
    expect(page.get_by_text(re.compile("Weighing the evidence: .* of 1,155 series"))).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    open_tab(page, "Series")
    expect(heading(page, "Left out: 1,155 series")).to_be_visible()
    table = page.get_by_test_id("stDataFrame").first
    table.hover()
    expect(table.get_by_role("button", name="Search")).to_be_visible()
    expect(table.get_by_role("button", name="Download as CSV")).to_be_hidden()  # it does not escape formulas
    expect(table.locator('[aria-label^="Download as CSV"]')).to_have_count(1)
