import pytest

from dsafit.components.cli.main import main
from dsafit.components.server.settings import read_settings

URL = {"DSAFIT_URL": "https://dsafit.hospital.example"}
PROXY = URL | {"DSAFIT_PROXY_SECRET": "x" * 32}
OIDC = URL | {
    "DSAFIT_OIDC_ISSUER": "https://id.hospital.example",
    "DSAFIT_OIDC_CLIENT_ID": "dsafit",
    "DSAFIT_OIDC_CLIENT_SECRET": "hush",
    "DSAFIT_ALLOWED_GROUPS": "lab, Renal Unit,",
}


@pytest.mark.parametrize("address", ["127.0.0.1", "localhost", "::1"])
def test_loopback_needs_no_sign_in(address):
    assert read_settings(address, {"DSAFIT_OIDC_ISSUER": " "}).sign_in is None


@pytest.mark.parametrize("address", [None, "", "0.0.0.0", "::", "192.0.2.1", "localhost.example"])
def test_any_other_address_needs_sign_in(address):
    with pytest.raises(ValueError, match=r"(?s)no sign-in.*DSAFIT_OIDC_ISSUER"):
        read_settings(address, {})
    assert read_settings(address, OIDC).sign_in.url == URL["DSAFIT_URL"]


def test_the_command_refuses_before_it_listens_and_says_what_to_set(capsys, monkeypatch):
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: pytest.fail("it started"))
    assert main(["serve", "--address", "0.0.0.0"]) == 2
    assert "DSAFIT_PROXY_SECRET" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        (URL, "no sign-in"),
        ({"DSAFIT_ALLOWED_USERS": "ann"}, "no sign-in"),
        (OIDC | {"DSAFIT_ALLOWED_GROUPS": " , "}, "who may sign in"),
        (OIDC | {"DSAFIT_OIDC_CLIENT_SECRET": ""}, "DSAFIT_OIDC_CLIENT_SECRET is not set"),
        (OIDC | {"DSAFIT_OIDC_ISSUER": "http://id.hospital.example"}, "https://"),
        (OIDC | {"DSAFIT_URL": "dsafit.hospital.example"}, "https://"),
        (OIDC | {"DSAFIT_URL": "https://hospital.example/dsafit"}, "no path"),
        (OIDC | {"DSAFIT_SESSION_MINUTES": "8h"}, "above zero"),
        (OIDC | {"DSAFIT_SESSION_MINUTES": "inf"}, "above zero"),
        (OIDC | {"DSAFIT_DEBUG": "1"}, "patient data"),
        (OIDC | PROXY, "not both"),
        (PROXY | {"DSAFIT_PROXY_SECRET": "CHANGE-ME"}, "at least 32"),
        ({"DSAFIT_WORKERS": "0"}, "above zero"),
    ],
)
def test_unsafe_or_incomplete_settings_name_the_cause(variables, cause):
    with pytest.raises(ValueError, match=cause):
        read_settings("127.0.0.1", variables)


def test_the_address_is_spelt_as_a_browser_spells_it():
    settings = read_settings(None, OIDC | {"DSAFIT_URL": "https://DSAfit.Hospital.example:443/"})
    assert settings.sign_in.url == "https://dsafit.hospital.example"


def test_the_allow_list_ignores_case_but_not_parts_of_names():
    rules = read_settings(None, OIDC).sign_in
    assert rules.admits("ann", ["renal unit"])
    assert not rules.admits("lab", ["laboratory", ""])


def test_secrets_are_not_printed():
    assert "hush" not in repr(read_settings(None, OIDC))
