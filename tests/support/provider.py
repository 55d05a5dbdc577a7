"""A real OpenID Connect provider on loopback, with invented users."""

import warnings
from contextlib import contextmanager

USERS = {
    "ann": {"email": "Ann@hospital.example"},
    "bob": {"email": "bob@hospital.example", "groups": ["porters", "tissue-typing"]},
    "eve": {"email": "<b>eve</b>@hospital.example", "groups": ["porters"]},
    "unverified": {"email": "ann@hospital.example", "email_verified": False},
}


@contextmanager
def running_provider():
    """Yields the variables that make dsafit use it, and admit ann by name and bob by group."""
    with warnings.catch_warnings(record=True):  # it uses parts of Authlib that are on their way out
        from oidc_provider_mock import User, run_server_in_thread

    users = [User(sub=name, claims=claims) for name, claims in USERS.items()]
    with run_server_in_thread(require_nonce=True, user_claims=users) as provider:
        yield {
            "DSAFIT_OIDC_ISSUER": f"http://127.0.0.1:{provider.server_port}",
            "DSAFIT_OIDC_CLIENT_ID": "dsafit",
            "DSAFIT_OIDC_CLIENT_SECRET": "for tests",
            "DSAFIT_ALLOWED_USERS": "ann@hospital.example",
            "DSAFIT_ALLOWED_GROUPS": "Tissue-Typing",
        }
