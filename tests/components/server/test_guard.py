"""The real dashboard with no sign-in. Foreign names appear in headers only, and sockets are mocked."""

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.servers import ROOT, free_port, running_sealed
from tests.support.tab import http_client, open_tab

FOREIGN_ORIGIN = {"Origin": "https://elsewhere.example"}


@pytest.fixture(scope="module", params=[None, ROOT / "app.py"], ids=["dsafit serve", "streamlit run"])
def local(request, tmp_path_factory):
    with running_sealed(request.param, free_port(), tmp_path_factory.mktemp("local")) as server:
        yield server


def test_it_draws_a_fit_from_loopback_and_reaches_for_nothing(local):

    with open_tab(local, {"Origin": local.url}) as tab:
        tab.run()
    assert tab.shown("plotly_chart")
    sockets = psutil.Process(local.process.pid).net_connections()
    assert {link.laddr.ip for link in sockets if link.status == "LISTEN"} == {"127.0.0.1"}
    assert "OUTBOUND" not in local.log
    assert "WROTE" not in local.log


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "dsafit.hospital.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "[broken"},
        {"X-Forwarded-For": "192.0.2.7"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        FOREIGN_ORIGIN,
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_on_every_path(local, guarded_paths, headers):
    with http_client(local, headers=headers) as client:
        for method, path in [*guarded_paths, ("GET", "/_stcore/health")]:
            reply = client.request(method, path)
            assert reply.status_code == 403, path
            assert ("other sites" if "Origin" in headers else "DSAFIT_OIDC_ISSUER") in reply.text


@pytest.mark.parametrize("foreign", [{"headers": FOREIGN_ORIGIN}, {"host": "elsewhere.example"}], ids=str)
def test_a_foreign_websocket_is_refused_with_no_look_up(local, foreign):
    with pytest.raises(InvalidStatus, match="403"), open_tab(local, **foreign):
        pass
    assert "OUTBOUND" not in local.log


def test_the_mock_does_catch_the_look_up_of_an_unguarded_streamlit(tmp_path):
    (tmp_path / "bare.py").write_text("")
    with running_sealed(tmp_path / "bare.py", free_port(), tmp_path) as bare:
        with pytest.raises(InvalidStatus), open_tab(bare, FOREIGN_ORIGIN):
            pass
        assert "OUTBOUND" in bare.log


def test_every_reply_has_the_content_policy_and_is_not_stored(local, guarded_paths):
    with http_client(local) as client:
        for method, path in guarded_paths:
            headers = client.request(method, path).headers
            assert headers["Cache-Control"] == "no-store", path
            assert "default-src 'self'" in headers["Content-Security-Policy"], path


def test_the_browser_is_told_to_send_no_usage_statistics(local):
    with open_tab(local) as tab:
        tab.run()
    assert tab.browser_settings.gather_usage_stats is False
    assert tab.browser_settings.max_cached_message_age  # so the settings did arrive
