"""Ten browser users of one server on loopback, one of them running a large synthetic cohort.

It starts its own server, makes a fixed number of clicks, and stops after MOST_SECONDS whatever happens.
"""

import argparse
import asyncio
import os
import random
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.async_api import Browser, Page, async_playwright

from dsafit.components.workers import IDLE_SECONDS
from dsafit.data import demo_cohort
from tests.support.servers import PROXY_SECRET, Server, free_port, running, running_sealed

USERS, LONE_CLICKS = 10, 40
MOST_SECONDS = 900
RECONNECT_SECONDS = 10  # in place of two minutes, to shorten the waits
PATIENTS = [f"DEMO-{number:02}" for number in range(2, 24)]

# Gives the milliseconds from the next click or Enter until the run is over and a new chart is painted.
START_STOPWATCH = """() => { window.stopwatch = new Promise((resolve, reject) => {
    const chart = () => document.querySelector(".js-plotly-plot")?.data, before = chart();
    const state = () => document.querySelector("[data-testid=stApp]").dataset.testScriptState;
    setTimeout(() => reject("no new chart in a minute"), 60000);
    const start = event => {
        if (event.type === "keydown" && event.key !== "Enter") return;
        for (const kind of ["click", "keydown"]) removeEventListener(kind, start, true);
        const look = () => chart() && chart() !== before && state() === "notRunning"
            ? requestAnimationFrame(() => resolve(performance.now() - event.timeStamp))
            : setTimeout(look, 5);
        look();
    };
    for (const kind of ["click", "keydown"]) addEventListener(kind, start, true);
}) }"""


@dataclass
class Trial:
    browser: Browser
    server: Server
    errors: list[str] = field(default_factory=list)
    peak_megabytes: float = 0

    @asynccontextmanager
    async def user(self, name: str) -> AsyncIterator[Page]:
        identity = {"X-Dsafit-Proxy-Secret": PROXY_SECRET, "X-Forwarded-User": name}
        async with await self.browser.new_context(
            viewport={"width": 1366, "height": 768}, extra_http_headers=identity
        ) as context:
            page = await context.new_page()
            page.set_default_timeout(180_000)
            page.on("pageerror", lambda error: self.errors.append(f"{name}: {error}"))
            await page.goto(self.server.url)
            await page.locator(".js-plotly-plot").first.wait_for()
            yield page

    def megabytes(self) -> float:
        """Of the server and its workers. Pages shared with other processes count in full."""
        server, total = psutil.Process(self.server.process.pid), 0
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 2**20

    def _has_workers(self) -> bool:
        for child in psutil.Process(self.server.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if "LokyProcess" in " ".join(child.cmdline()):
                    return True
        return False

    async def watch_memory(self) -> None:
        while True:
            self.peak_megabytes = max(self.peak_megabytes, self.megabytes())
            await asyncio.sleep(1)

    async def megabytes_once_freed(self) -> float:
        """Idle workers leave last: by then the sessions are swept and their runs stopped."""
        await asyncio.sleep(RECONNECT_SECONDS + IDLE_SECONDS)
        while self._has_workers():
            await asyncio.sleep(1)
        return self.megabytes()


async def click_around(page: Page, clicks: int, pause: float, seed: int) -> list[tuple[str, float]]:
    """Switch order and patient by turns. Pauses are exponential with mean `pause`, as for separate people."""
    # By CSS, since Playwright's searches by text or role cost the browser as much as the click itself.
    chance, times = random.Random(seed), []
    patients, orders = cycle(chance.sample(PATIENTS, len(PATIENTS))), cycle([1, 2, 3])
    for click in range(clicks):
        await asyncio.sleep(0.3 + min(chance.expovariate(1 / pause), 4 * pause))
        if click % 2 == 0:
            await page.evaluate(START_STOPWATCH)
            await page.locator(".st-key-model [role=radio]").nth(next(orders)).click()
        else:
            box = page.locator("input[aria-label=Patient]")
            await box.click()
            await box.fill(next(patients))
            await page.evaluate(START_STOPWATCH)
            await box.press("Enter")
        times.append((("order", "series")[click % 2], await page.evaluate("window.stopwatch")))
    return times


def large_cohort(size: int) -> bytes:
    """The demo's series over and over, each time with fresh noise."""
    demo, noise = demo_cohort(), np.random.default_rng(0)
    tables = []
    for number, key in zip(range(size), cycle(demo.series)):
        rows = demo.rows(*key)
        values = (rows["mfi"] * noise.lognormal(0, 0.03, len(rows))).round()
        tables.append(rows[["antibody", "day", "group"]].assign(patient=f"SYNTHETIC-{number}", mfi=values))
    return pd.concat(tables).to_csv(index=False).encode()


async def start_cohort(page: Page, size: int) -> None:
    upload = {"name": "synthetic.csv", "mimeType": "text/csv", "buffer": large_cohort(size)}
    await page.locator("input[type=file]").first.set_input_files(upload)
    await page.get_by_test_id("stMain").get_by_text("SYNTHETIC-").first.wait_for()
    await page.get_by_role("link", name="Cohort").click()
    await page.get_by_role("button", name="Weigh the evidence").click()
    await page.get_by_test_id("stProgress").first.wait_for()


async def measure(trial: Trial, arguments: argparse.Namespace) -> None:
    async with trial.user("first") as page:  # loads whatever is loaded on first use
        await click_around(page, 4, 0.1, seed=0)
        await start_cohort(page, 300)
    before = await trial.megabytes_once_freed()
    async with trial.user("lone") as page:
        lone = await click_around(page, LONE_CLICKS, 0.3, seed=1)

    watcher = asyncio.create_task(trial.watch_memory())
    async with AsyncExitStack() as stack:
        researcher, *others = [await stack.enter_async_context(trial.user(f"user{n}")) for n in range(USERS)]
        await start_cohort(researcher, arguments.series)
        for pause in arguments.pauses:
            users = (
                click_around(page, arguments.clicks, pause, hash((n, pause))) for n, page in enumerate(others)
            )
            crowd = await asyncio.gather(*users)
            print(f"With a mean pause of {pause:g} s")
            print_times(lone, [time for times in crowd for time in times])
        progress = await researcher.get_by_test_id("stProgress").all_inner_texts()
    watcher.cancel()
    after = await trial.megabytes_once_freed()

    print(f"The cohort at the last click: {progress or 'already finished, so ask for more --series'}")
    print(f"Memory, MB: {before:.0f} before, {trial.peak_megabytes:.0f} at the peak, {after:.0f} after")


def print_times(lone: list[tuple[str, float]], crowd: list[tuple[str, float]]) -> None:
    print("Click to paint, ms  | lone: n, median, 95% | crowd: n, median, 95% | ratio at 95%")
    for kinds in (["order"], ["series"], ["order", "series"]):
        samples = [[time for kind, time in times if kind in kinds] for times in (lone, crowd)]
        cells = [f"{len(s):7} {np.median(s):6.0f} {np.percentile(s, 95):6.0f}" for s in samples]
        ratio = np.percentile(samples[1], 95) / np.percentile(samples[0], 95)
        print(f"{' and '.join(kinds):19} | {cells[0]} |  {cells[1]} | {ratio:.2f}")


@contextmanager
def chromium() -> Iterator[str]:
    """Playwright would start it in a session of its own, where Linux ignores the workers' low priority."""
    port, quiet = free_port(), ["gpu", "quic", "background-networking", "component-update", "sync"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = [shutil.which("chromium"), "--headless", "--no-first-run", f"--user-data-dir={folder}"]
        command += [
            f"--remote-debugging-port={port}",
            *(f"--disable-{name}" for name in quiet),
            "about:blank",
        ]
        with running(command + ["--no-sandbox"] * (os.geteuid() == 0), port, Path(folder) / "log"):
            yield f"http://127.0.0.1:{port}"


async def run(server: Server, arguments: argparse.Namespace) -> list[str]:
    async with asyncio.timeout(MOST_SECONDS), async_playwright() as playwright:
        with chromium() as address:
            trial = Trial(await playwright.chromium.connect_over_cdp(address), server)
            await measure(trial, arguments)
    return trial.errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=3000, help="in the cohort; over 250")
    parser.add_argument("--clicks", type=int, default=6, help="by each of nine users, at each pace")
    parser.add_argument(
        "--pauses", type=float, nargs="+", default=[15, 5], help="mean seconds between clicks"
    )
    arguments, port = parser.parse_args(), free_port()
    variables = {
        "DSAFIT_URL": f"http://localhost:{port}",
        "DSAFIT_PROXY_SECRET": PROXY_SECRET,
        "MALLOC_ARENA_MAX": "2",  # as in deploy/
        "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(RECONNECT_SECONDS),
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        running_sealed(None, port, Path(folder), variables) as server,
    ):
        errors = asyncio.run(run(server, arguments))
        faults = ("ERROR", "Traceback", "OUTBOUND", "WROTE")
        errors += [line for line in server.log.splitlines() if any(fault in line for fault in faults)]
    print(f"Errors: {len(errors)}", *errors, sep="\n")
    return int(bool(errors))


if __name__ == "__main__":
    raise SystemExit(main())
