"""Remakes the picture in the README and the guide: `python -m benchmarks.screenshot`."""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.servers import ROOT, free_port, running


def main():
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}"]
    with (
        tempfile.TemporaryDirectory() as folder,
        running(command, port, Path(folder) / "log.txt") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1366, "height": 768}, device_scale_factor=1.5)
        page.goto(server.url)
        page.get_by_role("radio", name="All three").click(timeout=300_000)
        expect(page.locator(".legendtext", has_text="NRMSE")).to_have_count(3, timeout=60_000)
        page.mouse.click(800, 5)  # takes the focus ring off the button
        page.wait_for_timeout(2000)
        page.screenshot(path=ROOT / "docs/images/fit.png")
        browser.close()


if __name__ == "__main__":
    main()
