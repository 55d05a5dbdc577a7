"""The administrator's settings, read from DSAFIT_* environment variables and refused when unsafe."""

import ipaddress
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

HOW_TO_SET_UP_SIGN_IN = """\
To serve other machines, set DSAFIT_URL to the https address that users type, and then either
  for OpenID Connect: DSAFIT_OIDC_ISSUER, DSAFIT_OIDC_CLIENT_ID and DSAFIT_OIDC_CLIENT_SECRET,
    with DSAFIT_ALLOWED_USERS or DSAFIT_ALLOWED_GROUPS; or
  for a proxy that signs users in: DSAFIT_PROXY_SECRET.
docs/deployment.md has the steps."""
SHORTEST_PROXY_SECRET = 32


@dataclass(frozen=True)
class Provider:
    """An OpenID Connect provider, and which of its claims name the user and their groups."""

    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    scopes: str
    user_claim: str
    groups_claim: str


@dataclass(frozen=True)
class Proxy:
    """A proxy that signs users in, names them in headers and proves itself with a secret."""

    secret: str = field(repr=False)
    user_header: str
    groups_header: str


@dataclass(frozen=True)
class SignIn:
    source: Provider | Proxy
    url: str
    users: frozenset[str]
    groups: frozenset[str]
    lifetime_seconds: float

    def admits(self, user: str, groups: list[str]) -> bool:
        if not self.users and not self.groups:  # the proxy decides
            return True
        return user.lower() in self.users or any(group.lower() in self.groups for group in groups)


@dataclass(frozen=True)
class ServerSettings:
    sign_in: SignIn | None
    workers: int
    debug: bool


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def read_settings(address: str | None, variables: Mapping[str, str] = os.environ) -> ServerSettings:
    """The settings of a server that listens on `address`, or a ValueError that says what to change."""
    given = {name: value.strip() for name, value in variables.items() if value.strip()}
    sign_in = _read_sign_in(given)
    if sign_in is None and not is_loopback(address):
        raise ValueError(
            f"Refusing to listen on {address or 'every address'} with no sign-in.\n{HOW_TO_SET_UP_SIGN_IN}"
        )
    debug = given.get("DSAFIT_DEBUG") == "1"
    if debug and sign_in:
        raise ValueError("DSAFIT_DEBUG logs the text of errors, which may quote patient data. Unset it.")
    workers = _positive(given, "DSAFIT_WORKERS", default=min(max((os.cpu_count() or 1) - 1, 1), 8))
    return ServerSettings(sign_in, math.ceil(workers), debug)


def _read_sign_in(given: Mapping[str, str]) -> SignIn | None:
    users, groups = _names(given, "DSAFIT_ALLOWED_USERS"), _names(given, "DSAFIT_ALLOWED_GROUPS")
    wants_provider = any(name.startswith("DSAFIT_OIDC_") for name in given)
    wants_proxy = any(name.startswith("DSAFIT_PROXY_") for name in given)
    if wants_provider and wants_proxy:
        raise ValueError("Set either the DSAFIT_OIDC_ variables or the DSAFIT_PROXY_ ones, not both.")
    if not wants_provider and not wants_proxy:
        if "DSAFIT_URL" in given or users or groups:
            raise ValueError(f"Refusing to serve other machines with no sign-in.\n{HOW_TO_SET_UP_SIGN_IN}")
        return None
    source = _read_provider(given) if wants_provider else _read_proxy(given)
    if wants_provider and not users and not groups:
        raise ValueError("Say who may sign in: set DSAFIT_ALLOWED_USERS or DSAFIT_ALLOWED_GROUPS.")
    minutes = _positive(given, "DSAFIT_SESSION_MINUTES", default=8 * 60)
    return SignIn(source, _public_url(given), users, groups, 60 * minutes)


def _read_provider(given: Mapping[str, str]) -> Provider:
    return Provider(
        issuer=_https_url(given, "DSAFIT_OIDC_ISSUER"),
        client_id=_required(given, "DSAFIT_OIDC_CLIENT_ID"),
        client_secret=_required(given, "DSAFIT_OIDC_CLIENT_SECRET"),
        scopes=given.get("DSAFIT_OIDC_SCOPES", "openid profile email"),
        user_claim=given.get("DSAFIT_OIDC_USER_CLAIM", "email"),
        groups_claim=given.get("DSAFIT_OIDC_GROUPS_CLAIM", "groups"),
    )


def _read_proxy(given: Mapping[str, str]) -> Proxy:
    secret = _required(given, "DSAFIT_PROXY_SECRET")
    if len(secret) < SHORTEST_PROXY_SECRET:
        raise ValueError(
            f"DSAFIT_PROXY_SECRET needs at least {SHORTEST_PROXY_SECRET} characters. "
            "`openssl rand -hex 32` makes one."
        )
    return Proxy(
        secret,
        user_header=given.get("DSAFIT_PROXY_USER_HEADER", "X-Forwarded-User"),
        groups_header=given.get("DSAFIT_PROXY_GROUPS_HEADER", "X-Forwarded-Groups"),
    )


def _public_url(given: Mapping[str, str]) -> str:
    """The address as a browser writes it in an Origin header."""
    url = urlsplit(_https_url(given, "DSAFIT_URL").lower())
    if url.path.strip("/") or url.query:
        raise ValueError("DSAFIT_URL takes no path: dsafit needs a host name of its own.")
    return f"{url.scheme}://{url.netloc}".removesuffix(":443")


def _https_url(given: Mapping[str, str], name: str) -> str:
    url = urlsplit(_required(given, name))
    if not (url.hostname and url.scheme == "https") and not (
        url.scheme == "http" and is_loopback(url.hostname)
    ):
        raise ValueError(f"{name} must be an address that starts with https://.")
    return given[name]


def _required(given: Mapping[str, str], name: str) -> str:
    if name not in given:
        raise ValueError(f"{name} is not set.\n{HOW_TO_SET_UP_SIGN_IN}")
    return given[name]


def _names(given: Mapping[str, str], name: str) -> frozenset[str]:
    return frozenset(part.strip().lower() for part in given.get(name, "").split(",") if part.strip())


def _positive(given: Mapping[str, str], name: str, default: float) -> float:
    try:
        number = float(given.get(name, default))
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise ValueError(f"{name} must be a number above zero.")
    return number
