"""Mapping columns, answering questions and typing in tables, in a real browser."""

from playwright.sync_api import expect

ROW_HEIGHT = 35


def drop(page, files):
    page.get_by_test_id("stFileUploaderDropzoneInput").first.set_input_files(
        [{"name": name, "mimeType": "text/csv", "buffer": text.encode()} for name, text in files.items()]
    )


def editor(page):
    return page.get_by_role("tabpanel").get_by_test_id("stDataFrame").last


def cell(page, row, column):
    """The table is a canvas, which describes its cells to screen readers. Both count from 0."""
    return editor(page).locator("tbody tr").nth(row).locator("td").nth(column)


def type_in(page, row, across, text):
    """`across` is the cell's place, as a share of the table's width."""
    table = editor(page)
    table.scroll_into_view_if_needed()
    table.dblclick(position={"x": table.bounding_box()["width"] * across, "y": ROW_HEIGHT * (row + 1.5)})
    page.locator("#portal").locator("textarea, input").fill(text)
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)  # the editor passes its changes on after a pause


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
    cells = editor(page)
    cells.dblclick(position={"x": cells.bounding_box()["width"] - 80, "y": 88})  # the first value
    page.locator("#portal textarea").fill("NT")
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)  # the editor passes its changes on after a pause
    for tab in ("Files", "Edit cells"):
        page.get_by_role("tab", name=tab).click()
        settle()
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
    type_in(page, 0, 0.6, "DR4")  # the donor type
    open_tab("Files")
    open_tab("Patients")
    expect(cell(page, 0, 2)).to_have_text("DR4")
    page.get_by_role("button", name="Apply the changes").click()
    expect(page.get_by_text("Series: 1 · Values: 4")).to_be_visible()
    expect(page.get_by_text("Not applied yet")).to_have_count(0)


def test_typed_draws_and_events_are_kept_until_they_are_complete(page, settle, tmp_path):
    def go(role, name):
        page.get_by_role(role, name=name, exact=True).click()
        settle()

    def look(name):
        settle()
        page.screenshot(path=tmp_path / f"{name}.png")

    go("link", "Data")
    drop(page, {f"run{n}.csv": f"Sample ID,Allele,Raw Value\nS{n},A*02:01,{n}000\n" for n in (1, 2)})
    page.get_by_label("Patient of all these files").fill("007")
    look("whose")
    go("button", "Use these names")
    go("button", "Paste")
    page.get_by_label("Paste or type cells").fill("Patient,Tx date,Donor type\n007,2024-03-01,A2")
    go("button", "Read these cells")
    expect(page.get_by_label("Paste or type cells")).to_be_hidden()

    go("tab", "Draw dates")
    expect(cell(page, 1, 0)).to_have_text("S2")
    type_in(page, 0, 0.85, "2024-03-04")
    look("draws")
    go("button", "Apply the changes")
    go("button", "Leave these samples out")
    expect(page.get_by_text("Series: 1 · Values: 1")).to_be_visible()
    go("tab", "Draw dates")
    expect(cell(page, 1, 0)).to_have_text("S2")
    type_in(page, 1, 0.85, "2024-03-09")
    go("button", "Apply the changes")
    expect(page.get_by_text("Series: 1 · Values: 2")).to_be_visible()

    go("tab", "Events")
    editor(page).click(position={"x": 100, "y": ROW_HEIGHT * 1.5})  # a new row
    settle()
    type_in(page, 0, 0.7, "Line removed")
    go("button", "Apply the changes")
    expect(page.get_by_text("Row 1 is not applied: it needs a day or a date.")).to_be_visible()
    look("events")
    go("link", "Method")
    go("link", "Data")
    go("tab", "Events")
    expect(cell(page, 0, 3)).to_have_text("Line removed")
    type_in(page, 0, 0.3, "5")
    go("button", "Apply the changes")
    expect(page.get_by_text("not applied")).to_have_count(0)
    look("applied")
    known = page.get_by_role("tabpanel").get_by_test_id("stDataFrame").first.locator("tbody tr")
    expect(known.locator("td")).to_contain_text(["007", "5", "other", "Line removed"])
