"""`dsafit serve`: the dashboard."""

import argparse
from pathlib import Path

from dsafit.components.server.settings import read_settings

APP = Path(__file__).parents[3] / "app.py"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, help="default: the first free one from 8501")
    parser.add_argument(
        "--address", default="127.0.0.1", help="where to listen; beyond loopback only with sign-in set up"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(arguments: argparse.Namespace) -> None:
    settings = read_settings(arguments.address)  # refuses before a socket is open
    words = ["run", str(APP), f"--server.address={arguments.address}"]
    if arguments.port is not None:
        words.append(f"--server.port={arguments.port}")
    if arguments.no_browser or settings.sign_in:
        words.append("--server.headless=true")

    # Of the ways to start Streamlit, only its own command reads the config.toml beside app.py.
    from streamlit.web.cli import main as streamlit

    streamlit(words, prog_name="streamlit")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a whole number up to 65535")
    return int(text)
