"""One real server and one Chromium for all browser tests. Each test gets a session of its own."""

import os
import shutil
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import free_port, running

PATIENCE_SECONDS = 90  # the first fit on a fresh machine compiles the kernels

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 3)


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def server_log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log.txt"


@pytest.fixture(scope="session")
def server(browser, server_log):
    """The address of `streamlit run app.py` on a free loopback port."""
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={port}"]
    with running(command, port, server_log, {"DSAFIT_DEBUG": "1"}):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def page(browser, server, server_log):
    """The opened dashboard. Fails on a request to any other host, and on an exception on either side."""
    faults = []
    logged_before = server_log.stat().st_size

    def is_foreign(url):
        return (
            urlsplit(url).scheme not in ("data", "blob") and urlsplit(url).netloc != urlsplit(server).netloc
        )

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.route(is_foreign, refuse)
    opened = context.new_page()
    opened.on("pageerror", lambda error: faults.append(f"exception in the page: {error}"))
    opened.on("websocket", lambda link: is_foreign(link.url) and faults.append(f"WebSocket to {link.url}"))
    opened.goto(server)
    opened.locator(".js-plotly-plot").first.wait_for(timeout=PATIENCE_SECONDS * 1000)
    yield opened
    faults += opened.get_by_test_id("stException").all_inner_texts()
    context.close()
    logged = server_log.read_bytes()[logged_before:].decode(errors="replace")
    assert "Traceback" not in logged, logged
    assert not faults


@pytest.fixture
def settle(page):
    """Call it after a click, to wait until the script has finished and nothing on the page is stale."""

    def wait():
        page.wait_for_timeout(250)  # the run has to start before its end can be awaited
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        expect(page.locator('[data-stale="true"]')).to_have_count(0)

    return wait
