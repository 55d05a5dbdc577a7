import pytest

from tests.support.servers import PROBE_APP, PROXY_SECRET, free_port, running_sealed


@pytest.fixture(scope="session")
def guarded_paths():
    return [
        ("GET", "/"),
        ("GET", "/cohort"),
        ("GET", "/favicon.png"),
        ("GET", "/static/js/index.js"),
        ("GET", "/media/0123.csv"),
        ("GET", "/_stcore/metrics"),
        ("GET", "/_stcore/host-config"),
        ("GET", "/_stcore/health/../metrics"),
        ("GET", "/_stcore/health%2F..%2Fmetrics"),
        ("PUT", "/_stcore/upload_file/session/file"),
        ("DELETE", "/_stcore/upload_file/session/file"),
    ]


@pytest.fixture(scope="session")
def proxied(tmp_path_factory):
    """The probe page, taking identity from a proxy whose part the tests play."""
    port = free_port()
    variables = {
        "DSAFIT_URL": f"http://localhost:{port}",
        "DSAFIT_PROXY_SECRET": PROXY_SECRET,
        "DSAFIT_ALLOWED_USERS": "ann, zoë",
        "DSAFIT_ALLOWED_GROUPS": "lab",
        "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "6",
    }
    with running_sealed(PROBE_APP, port, tmp_path_factory.mktemp("proxied"), variables) as server:
        yield server
    assert "OUTBOUND" not in server.log


@pytest.fixture(scope="session")
def as_user():
    return lambda name: {"X-Dsafit-Proxy-Secret": PROXY_SECRET, "X-Forwarded-User": name}
