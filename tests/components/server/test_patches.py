"""An upgrade that moves what the server patches stops the server, and is named."""

import asyncio
import re
import subprocess
import sys

import pytest
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.backend_operation_handler import DeferredFileHandler

from dsafit.components.server.patches import MovedInternals, check_targets
from tests.support.servers import PROBE_APP, ROOT, free_port

WITHOUT_THE_SPOOL_SIZE = """
import runpy
from starlette.formparsers import MultiPartParser

del MultiPartParser.spool_max_size
runpy.run_module("tests.support.sealed", run_name="__main__")
"""


def faults():
    with pytest.raises(MovedInternals) as caught:
        check_targets()
    return [line.strip() for line in str(caught.value).splitlines()[1:-1]]


def test_the_installed_libraries_pass():
    check_targets()


@pytest.mark.parametrize(
    "target",
    [
        "starlette.formparsers.MultiPartParser.spool_max_size",
        "asyncio.base_events._set_nodelay",
        "streamlit.runtime.memory_media_file_storage._calculate_file_id",
        "streamlit.runtime.media_file_manager.MediaFileManager.remove_orphaned_files",
    ],
)
def test_a_missing_target_is_named(target, monkeypatch):
    monkeypatch.delattr(target)
    assert faults() == [f"{target} is missing"]


def test_a_missing_class_is_named(monkeypatch):
    monkeypatch.delattr("streamlit.runtime.caching.ttl_cache.TTLCache")
    assert faults() == ["streamlit.runtime.caching.ttl_cache.TTLCache.expire is missing"]


def test_a_renamed_attribute_of_sessions_is_found_before_there_is_a_session(monkeypatch):
    def constructor(self):
        self._client_state = self._fragment_storage = self._state_of_session = None

    monkeypatch.setattr(AppSession, "__init__", constructor)
    assert faults() == ["streamlit.runtime.app_session.AppSession._session_state is missing"]


def test_every_changed_signature_is_named(monkeypatch):
    monkeypatch.setattr(asyncio.base_events, "_set_nodelay", lambda sock, enabled: None)
    monkeypatch.setattr(DeferredFileHandler, "handle", lambda self, request, session_id: None)
    more_parameters, not_async = faults()
    assert more_parameters.endswith("should be `_set_nodelay(sock)`, but is `_set_nodelay(sock, enabled)`")
    assert "DeferredFileHandler.handle should be `async handle(" in not_async


def test_the_server_does_not_start_without_a_target():
    command = ["streamlit", "run", str(PROBE_APP), f"--server.port={free_port()}", "--server.headless=true"]
    ended = subprocess.run(
        [sys.executable, "-c", WITHOUT_THE_SPOOL_SIZE, *command, "--server.address=127.0.0.1"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=90,
        check=False,
    )
    assert ended.returncode == 2
    assert "MultiPartParser.spool_max_size is missing" in ended.stderr
    assert "Traceback" not in ended.stderr
    assert "dsafit is at" not in ended.stdout


def test_no_other_part_of_the_server_imports_streamlits_internals():
    modules = (ROOT / "components/server").rglob("*.py")
    importers = [path.name for path in modules if re.search(r"(from|import) streamlit\.", path.read_text())]
    assert importers == ["patches.py"]
