"""Installed outside the checkout, from a wheel with no index and from a git URL, dsafit serves and fits.

Both are made from the last commit. Too slow for `make test`: run `pytest .ci/installed.py`.
"""

import json
import math
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.servers import ROOT, free_port, running
from tests.support.tab import http_client, open_tab

DAYS = list(range(0, 40, 2))
VALUES = [900 + 8000 * math.exp(-0.1 * day) for day in DAYS]
THETA = pytest.approx([90, 0.1], rel=1e-4)
LIBRARY_CALL = f"""
import importlib.util, json, dsafit.components.workspace, dsafit.data, dsafit.models
print(json.dumps(list(dsafit.models.fit({DAYS}, {VALUES}, 1).theta)))
assert not any(importlib.util.find_spec(name) for name in ("models", "data", "components", "app"))
"""


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The steps of docs/deployment.md for a server with no internet, on a clone with a stray file."""
    site = tmp_path_factory.mktemp("site")
    run("git", "clone", "--quiet", ROOT, "source", cwd=site)
    (site / "source/data/patients.csv").write_text("day,mfi\n")
    run(sys.executable, "-m", "venv", "venv", cwd=site)
    pins = "source/deploy/constraints.txt"
    run("venv/bin/pip", "wheel", "--wheel-dir", "wheels", "--constraint", pins, "./source", cwd=site)
    run("venv/bin/pip", "install", "--no-compile", "--no-index", "--find-links", "wheels", "dsafit", cwd=site)
    (site / "dsa.csv").write_text("day,mfi\n" + "".join(map("{},{}\n".format, DAYS, VALUES)))
    return site


def check_the_library(site):
    assert json.loads(run("venv/bin/python", "-c", LIBRARY_CALL, cwd=site)) == THETA


def check_the_command(site):
    fitted = json.loads(run("venv/bin/dsafit", "fit", "dsa.csv", "--quick", "--json", "--jobs=2", cwd=site))
    assert fitted["series"][0]["models"]["M1"]["theta"] == THETA


def check_the_dashboard(site):
    port = free_port()
    command = [site / "venv/bin/dsafit", "serve", f"--port={port}"]
    with running(command, port, site / "server.log", cwd=site) as server:
        with open_tab(server) as tab, http_client(server) as client:
            tab.run()
            assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 403
        assert tab.shown("plotly_chart"), server.log
        assert not tab.browser_settings.gather_usage_stats  # so config.toml was shipped and read
    assert "Traceback" not in server.log


def test_the_wheel_holds_the_tracked_product_and_nothing_else(site):
    product = [":(glob)*.py", ".streamlit", "components", "data", "models"]
    tracked = {
        f"dsafit/{name}" for name in run("git", "ls-files", *product, cwd=site / "source").splitlines()
    }
    with zipfile.ZipFile(next(site.glob("wheels/dsafit-*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == tracked


def test_from_a_wheel(site):
    check_the_command(site)
    compiled = set(site.glob("venv/**/dsafit/**/*.nbc"))
    check_the_library(site)
    assert compiled and set(site.glob("venv/**/dsafit/**/*.nbc")) == compiled  # one compilation serves both
    check_the_dashboard(site)


def test_from_a_git_url(site):
    run("venv/bin/pip", "uninstall", "--yes", "dsafit", cwd=site)
    run("venv/bin/pip", "install", f"git+{(site / 'source').as_uri()}", cwd=site)
    check_the_library(site)
    check_the_command(site)
    check_the_dashboard(site)
