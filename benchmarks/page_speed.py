"""The Fit page beside a bare Streamlit page, in one browser: `python -m benchmarks.page_speed`.

The two take turns, so that other work on the machine slows both alike. Times are medians.
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.servers import free_port, running

SCRIPTS = {"bare page": "benchmarks/bare_page.py", "dsafit": "app.py"}
STARTS, ROUNDS = 3, 4
# Milliseconds before the button is released. Plotly reports a box only 100 ms after the pointer's last move.
DRAGS = {"Adding a zoom box": 0, "The same, released at rest": 150}
CURVE = ".js-plotly-plot .scatterlayer path.js-line"

# From the release of the mouse button to the end of the last frame that changes the visible curves.
STOPWATCH = """curve => {
    const drawn = () => [...document.querySelectorAll(curve)]
        .filter(line => !line.closest("[style*='visibility: hidden']"))
        .map(line => line.getAttribute("d")).join();
    window.elapsed = new Promise(done => addEventListener("pointerup", () => {
        const start = performance.now();
        let before = drawn(), painted;
        const look = () => {
            const now = drawn();
            if (now && now != before) {
                before = now;
                setTimeout(() => painted = performance.now());
            }
            performance.now() > painted + 300 ? done(painted - start) : requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
}"""


def timed(page, action):
    page.bring_to_front()
    page.evaluate(STOPWATCH, CURVE)
    action()
    milliseconds = page.evaluate("window.elapsed")
    page.wait_for_timeout(200)
    page.locator('[data-test-script-state="notRunning"]').wait_for()
    return milliseconds


def choose_patient(page, patient):
    page.get_by_role("combobox", name="Patient").focus()
    page.keyboard.press("ArrowDown")
    page.get_by_role("option", name=patient).click()


def drag(page, left, rest):
    area = page.locator(".nsewdrag").first.bounding_box()
    page.mouse.move(area["x"] + left * area["width"], area["y"] + 0.8 * area["height"])
    page.mouse.down()
    page.mouse.move(area["x"] + (left + 0.15) * area["width"], area["y"] + 0.95 * area["height"], steps=3)
    page.wait_for_timeout(rest)
    page.mouse.up()


def measure(browser, folder, times):
    with ExitStack() as stack:
        pages = {}
        for name, script in SCRIPTS.items():
            page = pages[name] = stack.enter_context(
                browser.new_page(viewport={"width": 1366, "height": 768})
            )
            port, start = free_port(), time.perf_counter()
            command = [sys.executable, "-m", "streamlit", "run", script, f"--server.port={port}"]
            page.goto(stack.enter_context(running(command, port, folder / f"{port}.log")).url)
            page.locator(CURVE).first.wait_for(state="attached", timeout=300_000)
            times["Start to the first curve", name].append(1000 * (time.perf_counter() - start))
            page.wait_for_timeout(1500)
        for order in [1, 2, 3] * ROUNDS:
            for name, page in pages.items():
                button = page.get_by_role("radio", name=f"Order {order}")
                times["Switching order", name].append(timed(page, button.click))
        page = pages["dsafit"]
        for patient, (work, rest) in enumerate([*DRAGS.items()] * 3, start=2):
            timed(page, partial(choose_patient, page, f"DEMO-{patient:02}"))
            for left in (0.55, 0.75):
                times[work, "dsafit"].append(timed(page, partial(drag, page, left, rest)))
            times[work, "bare page"] = times["Switching order", "bare page"]


def main():
    times = defaultdict(list)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for _ in range(STARTS):
            measure(browser, Path(folder), times)
        browser.close()
    print("| Work | Bare page | dsafit | Ratio |\n|---|--:|--:|--:|")
    for work in dict.fromkeys(work for work, _ in times):
        bare, ours = (statistics.median(times[work, name]) for name in SCRIPTS)
        print(f"| {work} | {bare:,.0f} ms | {ours:,.0f} ms | {ours / bare:.2f} |")


if __name__ == "__main__":
    main()
