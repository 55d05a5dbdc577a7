"""The Fit page in a real browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

ODD_LABEL = "A*02:100:01 <b>x</b> www.example.org a@b.org :smile: :material/home: $a$ -> ![i](i.png) #000001"


def chart(page):
    return page.locator(".st-key-fit-chart")


def legend(page):
    return chart(page).locator(".legendtext", has_text="NRMSE")


def box_numbers(page):
    """Each zoom box is numbered twice: on the curve and on its inset."""
    return chart(page).locator(".annotation-text", has_text=re.compile(r"^\d$"))


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    page.keyboard.press("Tab")  # a list of several choices stays open


def upload(page, files):
    page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(files)


def drag(page, start, end):
    """Between two points, given as shares of the main panel from its top left."""
    area = chart(page).locator('.nsewdrag[data-subplot="xy"]').bounding_box()
    start, end = ((area["x"] + x * area["width"], area["y"] + y * area["height"]) for x, y in (start, end))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def swipe_up(page, devtools, plot):
    area = plot.locator(".nsewdrag").first.bounding_box()
    x, y = area["x"] + 0.6 * area["width"], area["y"] + 0.6 * area["height"]
    for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
        finger = {"x": x + 8 * step, "y": y - 25 * step}
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    page.wait_for_timeout(150)  # a finger at rest does not fling the page
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def expect_chart_to_fill_the_window(page):
    """Its foot is just above the window's, and its legend is whole and above the plot."""
    page.wait_for_function(
        """() => {
            const part = name => document.querySelector(`.st-key-fit-chart ${name}`)?.getBoundingClientRect();
            const [all, legend, plot] = [".main-svg", ".legend .bg", ".nsewdrag"].map(part);
            return plot && all.bottom <= innerHeight && all.bottom > innerHeight - 20
                && legend.right <= all.right && legend.bottom <= plot.top + 1
                && part(".legend .groups:last-of-type").bottom <= legend.bottom;
        }""",
        timeout=10_000,
    )
    expect(chart(page).get_by_text("Days after transplant")).to_be_in_viewport(ratio=1)


def expect_insets(page, boxes):
    page.wait_for_function(
        """boxes => {
            const axes = document.querySelector(".st-key-fit-chart .js-plotly-plot")?.layout;
            const drawn = index => [axes?.[`xaxis${index + 2}`]?.range, axes?.[`yaxis${index + 2}`]?.range];
            return boxes.every((box, index) => `${box}` == `${drawn(index)}`);
        }""",
        arg=boxes,
        timeout=10_000,
    )


def test_from_a_real_file_to_a_dragged_zoom_box(page, settle, reference_data):
    upload(page, reference_data / "covid_antibodies.csv")
    for role, column in {
        "Patient": "sample_id",
        "Day after transplant": "dos",
        "Value (MFI)": "ug_per_ml",
    }.items():
        choose(page, f"{role} column", column)
        settle()
    page.get_by_role("button", name="Read with these columns").click()
    expect(page.get_by_text("Synthetic data")).to_have_count(0)
    settle()
    choose(page, "Patient", "920")
    settle()
    choose(page, "Antibody", "cov2_igm")
    expect(page.get_by_role("heading", name=re.compile("cov2_igm fell from .* ug_per_ml"))).to_be_visible()

    for order in (2, 1):
        page.get_by_role("radio", name=f"Order {order}").click()
        expect(legend(page)).to_have_text([re.compile(rf"M{order}: NRMSE 0\.\d{{3}}")])
    settle()
    expect(box_numbers(page)).to_have_count(4)
    drag(page, (0.95, 0.99), (0.6, 0.8))
    expect(box_numbers(page)).to_have_text(list("112233"))


def test_it_opens_on_a_synthetic_patient_with_the_whole_chart_in_view(page, settle):
    settle()
    expect(page.get_by_role("heading", name=re.compile("fell from .* is settling near"))).to_be_in_viewport()
    expect(page.get_by_test_id("stFileUploader").first).to_be_in_viewport()
    expect(chart(page)).to_be_in_viewport(ratio=1)
    expect(chart(page).get_by_text("Synthetic data")).to_be_visible()
    assert chart(page).bounding_box()["height"] > 400

    page.set_viewport_size({"width": 1280, "height": 720})
    expect_chart_to_fill_the_window(page)
    choose(page, "Patient", "DEMO-31")  # its small print and its legend both wrap
    small_print = page.get_by_test_id("stMetricDeltaDescription").first
    expect(small_print).to_contain_text("limit")
    settle()
    assert small_print.bounding_box()["height"] > 30
    for width, height in ((1280, 720), (1366, 657), (1180, 820)):
        page.set_viewport_size({"width": width, "height": height})
        expect_chart_to_fill_the_window(page)


def test_a_finger_scrolls_the_page_and_draws_no_box(page, settle):
    devtools, main = page.context.new_cdp_session(page), page.get_by_test_id("stMain")
    hint = page.get_by_text("Drag with the mouse")
    page.set_viewport_size({"width": 1180, "height": 820})
    page.get_by_role("tab", name="Residuals").click()
    residuals = page.locator(".st-key-residuals")
    expect(residuals.locator(".point").first).to_be_visible()
    expect(hint).to_be_visible()
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    expect(hint).to_be_hidden()
    for plot, top in ((chart(page), 0), (residuals, 350)):
        main.evaluate("(main, top) => main.scrollTo(0, top)", top)
        swipe_up(page, devtools, plot)
        settle()
        assert main.evaluate("main => main.scrollTop") > top + 50
    expect(box_numbers(page)).to_have_text(list("1122"))


def test_the_chart_follows_the_theme_and_the_window(page, settle):
    sample = chart(page).locator(".xy .point").last
    for scheme, ink, paper in (
        ("dark", "rgb(228, 233, 239)", "rgb(18, 23, 30)"),
        ("light", "rgb(14, 20, 27)", "rgb(255, 255, 255)"),
    ):
        page.emulate_media(color_scheme=scheme)
        expect(page.get_by_role("heading").first).to_have_css("color", ink)
        expect(sample).to_have_css("fill", ink)
        expect(sample).to_have_css("stroke", paper)
    page.set_viewport_size({"width": 1920, "height": 1080})
    settle()
    assert chart(page).locator(".main-svg").first.bounding_box()["height"] > 600
    expect(page.get_by_role("tab", name="Forecast")).to_be_in_viewport()


def test_a_changed_chart_is_drawn_once_and_the_open_tab_follows_it(page, settle):
    page.get_by_role("tab", name="Can I trust this fit?").click()
    settle()
    page.evaluate("""() => {
        window.drawings = 0;
        const isAxis = ({target}) => target.matches(".st-key-fit-chart .xy .xlines-above");
        new MutationObserver(changes => window.drawings += changes.some(isAxis))
            .observe(document.body, {subtree: true, attributeFilter: ["d"]});
    }""")
    page.get_by_role("radio", name="Order 1").click()
    expect(page.get_by_text("Check of M1")).to_be_visible()
    expect(legend(page)).to_contain_text("M1")
    settle()
    assert page.evaluate("window.drawings") == 1


def test_zoom_boxes_are_added_edited_removed_and_kept_for_their_series(page, settle):
    settle()
    expect(page.get_by_text("Unsaved work")).to_have_count(0)
    for left, numbers in ((0.55, "112233"), (0.8, "11223344")):
        drag(page, (left, 0.8), (left + 0.15, 0.95))
        expect(box_numbers(page)).to_have_text(list(numbers))
        expect(page.get_by_text("Unsaved work")).to_be_visible()
        settle()
    expect(page.get_by_text("Four boxes is the most")).to_be_visible()

    page.get_by_role("button", name="Zoom boxes").click()
    page.get_by_role("spinbutton", name="From day, box 2").fill("25")
    page.get_by_role("button", name="Remove 1").click()
    expect(box_numbers(page)).to_have_text(list("112233"))
    expect(page.get_by_role("spinbutton", name="From day, box 1")).to_have_value("25")
    settle()
    editor = page.locator(".st-key-box-editor").bounding_box()
    assert editor["y"] + editor["height"] <= chart(page).bounding_box()["y"]
    expect_chart_to_fill_the_window(page)

    typed = [[60, 70, 500, 1500], [11, 15, 4000, 9000], [20, 30, 1000, 3800]]  # two pass through from > to
    page.get_by_role("spinbutton", name="From day, box 1").select_text()
    for number in (number for box in typed for number in box):
        page.keyboard.type(str(number), delay=15)
        page.keyboard.press("Tab")
    expect_insets(page, typed)
    last_day = page.get_by_role("spinbutton", name="To day, box 3")
    last_day.fill("5")
    last_day.press("Enter")
    expect(page.get_by_text("Box 3: “from” must be less than “to”.")).to_be_visible()
    expect(last_day).to_have_value("5")
    expect_insets(page, typed)

    for patient, numbers in (("DEMO-02", "1122"), ("DEMO-01", "112233")):
        settle()
        choose(page, "Patient", patient)
        expect(box_numbers(page)).to_have_text(list(numbers))
    settle()
    expect(last_day).to_have_value("30")
    page.get_by_role("button", name="Back to those proposed").click()
    expect(page.get_by_text("Unsaved work")).to_have_count(0)


def test_the_figure_is_saved_as_it_is_on_screen(page, settle):
    page.get_by_role("radio", name="All three").click()
    expect(legend(page)).to_have_count(3)
    settle()
    page.get_by_role("button", name="Save figure").click()
    files = {}
    for kind, start in (("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")):
        with page.expect_download() as download:
            page.get_by_role("button", name=kind).click()
        assert download.value.suggested_filename == f"synthetic-fit-DEMO-01-B60-MFI.{kind}"
        files[kind] = Path(download.value.path()).read_bytes()
        assert files[kind].startswith(start)
    entries = chart(page).locator(".legendtext").all_text_contents()
    for text in ("Patient DEMO-01 · B60 (MFI)", "Synthetic data.", *entries):
        assert f"<!-- {text}" in files["svg"].decode()  # Matplotlib's note before the outlines of a text
    expect(chart(page).locator(".modebar-btn")).to_have_count(0)


def test_users_text_is_drawn_as_typed(page):
    rows = "".join(f"{ODD_LABEL},{ODD_LABEL},{day},{9000 // (day + 10)}\n" for day in range(0, 50, 10))
    content = f"patient,antibody,day,mfi\n{rows}".encode()
    upload(page, {"name": "dsa.csv", "mimeType": "text/csv", "buffer": content})
    heading = page.get_by_role("heading", name="fell from 900")
    expect(heading).to_contain_text(ODD_LABEL)
    expect(heading.locator("a, img, b, .katex")).to_have_count(0)
    expect(page.get_by_test_id("stMain").locator("strong", has_text=ODD_LABEL)).to_be_visible()
    page.set_viewport_size({"width": 1280, "height": 720})
    assert heading.bounding_box()["height"] > 36  # two lines
    expect_chart_to_fill_the_window(page)
