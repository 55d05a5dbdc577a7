import pytest
from websockets.exceptions import InvalidStatus

from tests.support.servers import PROXY_SECRET
from tests.support.tab import http_client, open_tab

SECRET = ("X-Dsafit-Proxy-Secret", PROXY_SECRET)


@pytest.mark.parametrize(
    "headers",
    [
        pytest.param([], id="nothing"),
        pytest.param([("X-Forwarded-User", "ann")], id="forged name"),
        pytest.param([("X-Dsafit-User", "ann")], id="forged inner name"),
        pytest.param([("X-Forwarded-User", "ann"), (SECRET[0], "x" * 35)], id="wrong secret"),
        pytest.param([SECRET, ("X-Forwarded-Groups", "lab")], id="no name"),
        pytest.param([SECRET, ("X-Forwarded-User", "ann"), ("X-Forwarded-User", "eve")], id="two names"),
        pytest.param([SECRET, ("X-Forwarded-User", "eve"), ("X-Forwarded-Groups", "labs")], id="not listed"),
    ],
)
def test_only_the_health_check_is_open(proxied, guarded_paths, headers):
    with http_client(proxied, headers=headers) as client:
        assert {client.request(*request).status_code for request in guarded_paths} == {401}
        assert client.get("/_stcore/health").status_code == 200
    with pytest.raises(InvalidStatus, match="403"), open_tab(proxied, headers):
        pass


def test_the_page_and_the_log_get_the_proxys_word_and_no_other(proxied, as_user):
    headers = as_user("bob") | {"X-Forwarded-Groups": "porters, lab", "X-Dsafit-User": "ann"}
    with open_tab(proxied, headers) as tab:
        assert "user=bob" in tab.run()
    assert "Sign out" not in tab.shown("html")[0].body
    assert "connected user='bob'" in proxied.log


def test_a_name_may_have_accents(proxied, as_user):
    with http_client(proxied, headers=as_user("Zoë".encode())) as client:
        assert client.get("/").status_code == 200


@pytest.mark.parametrize("foreign", [{"Host": "elsewhere.example"}, {"Origin": "https://elsewhere.example"}])
def test_signing_in_does_not_excuse_a_foreign_host_or_origin(proxied, guarded_paths, as_user, foreign):
    with http_client(proxied, headers=as_user("ann") | foreign) as client:
        assert {client.request(*request).status_code for request in guarded_paths} == {403}
