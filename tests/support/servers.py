"""Real servers on loopback, for the tests and the load benchmark."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROBE_APP = Path(__file__).with_name("probe_app.py")
PROXY_SECRET = "a secret for tests and no other use"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.05)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    log_file: Path

    @property
    def url(self):
        return f"http://localhost:{self.port}"

    @property
    def log(self):
        return self.log_file.read_text()


@contextmanager
def running(command, port, log_file, variables=None, cwd=ROOT):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("DSAFIT_") and not name.lower().endswith("_proxy")
    }
    environment = inherited | {"STREAMLIT_SERVER_HEADLESS": "true"} | (variables or {})
    with log_file.open("w") as log:
        process = subprocess.Popen(command, cwd=cwd, env=environment, stdout=log, stderr=log)
    try:
        wait_until(lambda: process.poll() is not None or is_listening(port))
        assert process.poll() is None, log_file.read_text()
        yield Server(port, process, log_file)
    finally:
        process.terminate()
        try:
            process.wait(30)
        finally:
            process.kill()


def running_sealed(app, port, folder, variables=None):
    """`streamlit run app`, with the socket layer mocked. `dsafit serve` if `app` is None."""
    command = [sys.executable, "-m", "tests.support.sealed"]
    if app is None:
        command += ["dsafit", "serve", f"--port={port}"]
    else:
        command += ["streamlit", "run", str(app), f"--server.port={port}"]
    return running(command, port, folder / f"server-{port}.log", variables)
