"""Users' data reaches no other user, no disk and no log, and goes when they go."""

import re
import time

import pytest

from dsafit.components.server.downloads import download_name
from tests.support.servers import wait_until
from tests.support.tab import http_client, open_tab


@pytest.fixture
def ann(as_user):
    return as_user("ann")


@pytest.fixture
def bob(as_user):
    return as_user("bob") | {"X-Forwarded-Groups": "lab"}


def test_only_its_own_user_can_return_to_a_session(proxied, ann, bob):
    with open_tab(proxied, ann) as first:
        first.run("keep=P-1")
        with open_tab(proxied, bob, resume=first.session_id) as other:
            assert "held=" in other.run()
    with open_tab(proxied, ann, resume=first.session_id) as again:
        assert "held=P-1" in again.run()


def test_a_download_is_served_only_to_its_owner_however_busy_the_others_are(proxied, ann, bob):
    with open_tab(proxied, ann) as tab, open_tab(proxied, bob) as busy, http_client(proxied) as client:
        tab.run("keep=P-2")
        paths = tab.download_paths()
        for _ in range(3):
            busy.run()
        assert [client.get(path, headers=ann).text for path in paths] == ["P-2 now", "P-2 on click"]
        assert [client.get(path, headers=bob).status_code for path in paths] == [404, 404]


def test_large_downloads_that_differ_in_one_byte_get_different_names():
    table = bytearray(4_000_000)
    before = download_name(bytes(table), "text/csv")
    table[1_000_000] = 1
    assert download_name(bytes(table), "text/csv") != before


def test_a_large_upload_stays_off_the_disk(proxied, ann):
    with open_tab(proxied, ann) as tab, http_client(proxied, headers=ann) as client:
        tab.run()
        token = client.get("/_stcore/health").cookies["_streamlit_xsrf"]
        reply = client.put(
            f"/_stcore/upload_file/{tab.session_id}/file",
            files={"file": ("dsa.csv", bytes(5_000_000))},
            headers={"X-Xsrftoken": token},
        )
    assert reply.status_code == 204
    assert "WROTE" not in proxied.log


def test_an_error_shows_a_reference_and_logs_its_place_but_no_data(proxied, ann):
    with open_tab(proxied, ann) as tab:
        tab.run("keep=Jane+Doe&wish=fail")
    (alert,) = tab.shown("alert")
    reference = re.search(r"reference (\w+)", alert.body)[1]
    assert not tab.shown("exception")
    assert f"error reference={reference} user='ann'" in proxied.log
    for trace in ("KeyError", "ValueError", "float(held)", "UserWarning", "cannot read %s"):
        assert trace in proxied.log
    assert "Jane" not in proxied.log


def test_a_download_that_fails_has_a_reference_too(proxied, ann):
    with open_tab(proxied, ann) as tab:
        tab.run("keep=Jane+Doe&wish=bad-download")
        message = tab.click_download(tab.shown("download_button")[-1]).error_msg
    reference = re.search(r"reference (\w+)", message)[1]
    assert f"error reference={reference} user='ann'" in proxied.log
    assert "Jane" not in message + proxied.log


def test_data_and_downloads_are_freed_after_the_user_leaves(proxied, ann, bob):
    # The watcher connects first and stays, since another user's leaving makes Streamlit tidy up anyway.
    with open_tab(proxied, bob) as watcher, http_client(proxied, headers=ann) as client:
        with open_tab(proxied, ann) as tab:
            tab.run("keep=P-3")
            paths = tab.download_paths()
            assert "P-3" in watcher.run("wish=census")[-1]

        def all_gone():
            time.sleep(0.5)
            served = [client.get(path).is_success for path in paths]
            return not any(served) and "P-3" not in watcher.run("wish=census")[-1]

        wait_until(all_gone)


def test_heavy_work_runs_in_another_process_at_a_lower_priority(proxied, ann):
    with open_tab(proxied, ann) as tab:
        assert int(tab.run("wish=worker")[-1].removeprefix("niceness=")) > 0
