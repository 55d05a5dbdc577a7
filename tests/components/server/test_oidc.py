"""Sign-in against a real provider on loopback, which is all that the server's mocked sockets can reach."""

import re
from contextlib import contextmanager, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.provider import running_provider
from tests.support.servers import PROBE_APP, free_port, running_sealed
from tests.support.tab import http_client, open_tab


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    with running_provider() as provider:

        @contextmanager
        def started(**changes):
            port = free_port()
            variables = provider | {"DSAFIT_URL": f"http://localhost:{port}"} | changes
            with running_sealed(PROBE_APP, port, tmp_path_factory.mktemp("oidc"), variables) as server:
                yield server
            assert "OUTBOUND" not in server.log

        yield started


@pytest.fixture(scope="module")
def server(start):
    with start() as running:
        yield running


@pytest.fixture
def client(server):
    with http_client(server) as opened:
        yield opened


def callback_for(client, name):
    form = client.get("/", headers={"Accept": "text/html"}, follow_redirects=True)
    assert form.url.params["code_challenge_method"] == "S256"
    return client.post(form.url, data={"sub": name}).headers["Location"]


def sign_in(client, name):
    return client.get(callback_for(client, name))


def cookie_of(client):
    return {"Cookie": f"dsafit={client.cookies['dsafit']}"}


def assert_shut_out(server, guarded_paths, headers):
    with http_client(server, headers=headers) as client:
        assert {client.request(*request).status_code for request in guarded_paths} == {401}
    with pytest.raises(InvalidStatus, match="403"), open_tab(server, headers):
        pass


def assert_sent_away(tab):
    while "/auth/signed-out" not in tab.receive(30).delta.new_element.html.body:
        pass
    with pytest.raises(ConnectionClosed):
        tab.run()


@pytest.mark.parametrize(
    "headers",
    [{}, {"Cookie": "dsafit=guess"}, {"X-Dsafit-User": "ann", "X-Forwarded-User": "ann@hospital.example"}],
    ids=["nothing", "invented cookie", "forged headers"],
)
def test_only_the_health_check_is_open(server, client, guarded_paths, headers):
    assert_shut_out(server, guarded_paths, headers)
    assert client.get("/_stcore/health").status_code == 200


@pytest.mark.parametrize(("name", "user"), [("ann", "Ann@hospital.example"), ("bob", "bob@hospital.example")])
def test_a_listed_user_or_a_member_of_a_listed_group_gets_in(server, client, name, user):
    assert "HttpOnly" in sign_in(client, name).headers["Set-Cookie"]
    assert client.get("/_stcore/metrics").status_code == 200
    with open_tab(server, cookie_of(client)) as tab:
        assert f"user={user}" in tab.run()
    assert not tab.shown("alert")
    assert f"signed in user='{user}'" in server.log


@pytest.mark.parametrize("name", ["eve", "unverified"])
def test_anybody_else_is_refused(server, client, name):
    reply = sign_in(client, name)
    assert reply.status_code == 403
    assert "may not use dsafit" in reply.text
    assert "<b>" not in reply.text
    assert client.get("/").status_code == 401
    assert "refused user=" in server.log


def test_a_callback_works_only_in_the_browser_that_began_it(server, client):
    callback = callback_for(client, "ann")
    with http_client(server) as other:
        reply = other.get(callback)
        assert reply.status_code == other.get("/").status_code == 401
    assert f"reference={re.search(r'reference ([0-9a-f]+)', reply.text)[1]}" in server.log


def test_signing_out_ends_the_login_and_its_open_tabs(server, client, guarded_paths):
    sign_in(client, "ann")
    cookie = cookie_of(client)
    with open_tab(server, cookie) as tab:
        client.get("/auth/sign-out", headers={"Sec-Fetch-Site": "cross-site"})
        assert tab.run()
        client.get("/auth/sign-out")
        assert_sent_away(tab)
    assert_shut_out(server, guarded_paths, cookie)


def test_a_login_expires_even_in_an_open_tab(start, guarded_paths):
    with start(DSAFIT_SESSION_MINUTES="0.1") as server, http_client(server) as client:
        sign_in(client, "ann")
        with suppress(InvalidStatus), open_tab(server, cookie_of(client)):
            pass  # waits for the server's imports, which may outlast a login this short
        client.cookies.clear()
        sign_in(client, "ann")
        with open_tab(server, cookie_of(client)) as tab:
            tab.run()
            assert "ends within 1 min" in tab.shown("alert")[0].body
            assert_sent_away(tab)
        assert_shut_out(server, guarded_paths, cookie_of(client))


def test_a_provider_that_is_down_gives_a_reference(start):
    with start(DSAFIT_OIDC_ISSUER=f"http://127.0.0.1:{free_port()}") as server, http_client(server) as client:
        reply = client.get("/auth/sign-in")
    assert reply.status_code == 502
    assert "could not be reached" in reply.text
    assert "ConnectError" in server.log
