"""Sign-in with OpenID Connect: the authorization code flow with PKCE, by Authlib.

Logins are kept in memory and the cookie is only a random key to one, so signing out really ends it.
"""

import html
import secrets
import time
from collections.abc import Mapping
from typing import Any

from authlib.integrations.starlette_client import OAuth
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from dsafit.components.server.log import log, report_error
from dsafit.components.server.settings import Provider, SignIn
from dsafit.components.server.sign_in.login import SIGN_IN_PATH, SIGN_OUT_PATH, SIGNED_OUT_PATH, Login

CALLBACK_PATH = "/auth/callback"
SECONDS_TO_SIGN_IN = 600


class OidcIdentity:
    def __init__(self, rules: SignIn, provider: Provider) -> None:
        self._rules = rules
        self._provider = provider
        self._logins: dict[str, Login] = {}
        self._secure = rules.url.startswith("https://")
        # The prefix stops other servers in the hospital's domain from setting the cookie.
        self._cookie = "__Host-dsafit" if self._secure else "dsafit"
        self._client = OAuth().register(
            "provider",
            client_id=provider.client_id,
            client_secret=provider.client_secret,
            server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={"scope": provider.scopes, "code_challenge_method": "S256", "timeout": 15},
        )
        routes = [
            Route(SIGN_IN_PATH, self._start),
            Route(CALLBACK_PATH, self._finish),
            Route(SIGN_OUT_PATH, self._sign_out),
            Route(SIGNED_OUT_PATH, lambda _request: _notice("You signed out, or your sign-in ran out.")),
        ]
        self.pages: ASGIApp | None = SessionMiddleware(
            Router(routes, redirect_slashes=False),
            secret_key=secrets.token_urlsafe(32),
            session_cookie=f"{self._cookie}-attempt",
            max_age=SECONDS_TO_SIGN_IN,
            https_only=self._secure,
        )

    def identify(self, connection: HTTPConnection) -> Login | None:
        login = self._logins.get(connection.cookies.get(self._cookie, ""))
        return login if login and login.seconds_left else None

    async def _start(self, request: Request) -> Response:
        # After a sign-out or a refusal, the next person at this computer must not be taken for the last.
        options = {"prompt": "login"} if "again" in request.query_params else {}
        try:
            redirect: Response = await self._client.authorize_redirect(
                request, self._rules.url + CALLBACK_PATH, **options
            )
        except Exception as error:
            return _failure(error, "The sign-in service could not be reached.", 502)
        return redirect

    async def _finish(self, request: Request) -> Response:
        try:
            claims = await self._claims(request)
        except Exception as error:
            return _failure(error, "Signing in did not succeed.", 401)
        user, groups = self._user(claims), claims.get(self._provider.groups_claim) or []
        groups = [str(group) for group in groups] if isinstance(groups, list) else [str(groups)]
        if not user or not self._rules.admits(user, groups):
            log.warning("refused user=%r claims=%s", user, sorted(claims))
            return _notice(f"{user or 'This account'} may not use dsafit. Ask your administrator.", 403)
        log.info("signed in user=%r", user)
        key = secrets.token_urlsafe(32)
        self._logins = {key: login for key, login in self._logins.items() if login.seconds_left}
        self._logins[key] = Login(user, time.time() + self._rules.lifetime_seconds)
        response = RedirectResponse("/", 302)
        response.set_cookie(self._cookie, key, secure=self._secure, httponly=True, samesite="lax")
        return response

    async def _claims(self, request: Request) -> Mapping[str, Any]:
        token = await self._client.authorize_access_token(request)
        claims: dict[str, Any] = token["userinfo"]  # the ID token's, once verified
        lacks_groups = self._rules.groups and self._provider.groups_claim not in claims
        lacks_something = self._provider.user_claim not in claims or lacks_groups
        if lacks_something and "userinfo_endpoint" in self._client.server_metadata:
            return {**await self._client.userinfo(token=token), **claims}
        return claims

    def _user(self, claims: Mapping[str, Any]) -> str:
        # An address that the provider calls unverified is whatever its owner typed.
        if self._provider.user_claim == "email" and claims.get("email_verified") in (False, "false"):
            return ""
        return str(claims.get(self._provider.user_claim) or "")

    async def _sign_out(self, request: Request) -> Response:
        if request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return RedirectResponse("/", 302)  # another site's link must not cost the user their work
        if login := self._logins.pop(request.cookies.get(self._cookie, ""), None):
            login.signed_out.set()
            log.info("signed out user=%r", login.user)
        response = RedirectResponse(SIGNED_OUT_PATH, 302)
        response.delete_cookie(self._cookie, secure=self._secure, httponly=True)
        return response


def _failure(error: Exception, summary: str, status: int) -> Response:
    reference = report_error(error, None)
    log.error("sign-in failed reference=%s cause=%.300r", reference, error)  # no patient is known yet
    return _notice(
        f"{summary} If it happens again, quote reference {reference} to your administrator.", status
    )


def _notice(text: str, status: int = 200) -> Response:
    return HTMLResponse(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>dsafit</title>'
        '<link rel="icon" href="data:,">'
        '<main style="font: 1.1rem/1.5 sans-serif; max-width: 34rem; margin: 20vh auto">'
        f'<h1>dsafit</h1><p>{html.escape(text)}</p><a href="{SIGN_IN_PATH}?again">Sign in</a></main></html>',
        status,
    )
