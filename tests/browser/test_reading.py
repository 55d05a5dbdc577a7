"""Mapping columns and editing cells in a real browser."""

from playwright.sync_api import expect


def test_columns_are_mapped_and_a_cell_is_edited(page, settle, reference_data, tmp_path):
    page.get_by_test_id("stFileUploaderDropzoneInput").first.set_input_files(
        reference_data / "covid_antibodies.csv"
    )
    question = page.locator(".st-key-reading-question")
    for role, heading in [("Patient", "sample_id"), ("Day after", "dos"), ("Value", "ug_per_ml")]:
        question.get_by_role("combobox", name=role).first.click()
        page.get_by_role("option", name=heading, exact=True).click()
    page.keyboard.press("Escape")
    page.screenshot(path=tmp_path / "picker.png")
    question.get_by_role("button", name="Read with these columns").click()
    expect(question).to_have_count(0)

    page.get_by_role("link", name="Data", exact=True).click()
    expect(page.get_by_text("Series: 90 · Values: 822")).to_be_visible()
    settle()
    page.screenshot(path=tmp_path / "files.png")
    page.get_by_role("tab", name="Edit cells").click()
    settle()
    cells = page.get_by_test_id("stForm").get_by_test_id("stDataFrame")
    cells.dblclick(position={"x": cells.bounding_box()["width"] - 80, "y": 88})  # the first value
    page.locator("#portal textarea").fill("NT")
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)  # the editor passes its changes on after a pause
    page.screenshot(path=tmp_path / "cells.png")
    page.get_by_role("button", name="Apply the changes").click()
    expect(page.get_by_text("Series: 90 · Values: 821")).to_be_visible()


def test_an_export_is_completed_by_typing(page, settle, example_inputs, tmp_path):
    def upload(*names):
        files = [example_inputs / "fusion" / name for name in names]
        page.get_by_test_id("stFileUploaderDropzoneInput").first.set_input_files(files)

    def open_tab(name):
        page.get_by_role("tab", name=name, exact=True).click()
        settle()
        page.screenshot(path=tmp_path / f"{name}.png")

    page.get_by_role("link", name="Data", exact=True).click()
    settle()
    upload("export.csv", "patients.csv")
    expect(page.get_by_text("The run date is not the day")).to_be_visible()
    settle()
    page.screenshot(path=tmp_path / "question.png")
    upload("samples.csv")
    expect(page.get_by_text("Series: 2 · Values: 8")).to_be_visible()
    for name in ("Beads", "Events", "Patients"):
        open_tab(name)
    table = page.get_by_test_id("stForm").get_by_test_id("stDataFrame")
    table.dblclick(position={"x": table.bounding_box()["width"] * 0.6, "y": 53})  # the donor type
    page.locator("#portal textarea").fill("DR4")
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)
    page.get_by_role("button", name="Apply the changes").click()
    expect(page.get_by_text("Series: 1 · Values: 4")).to_be_visible()
