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
