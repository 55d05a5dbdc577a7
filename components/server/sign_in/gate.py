"""The middleware that lets only signed-in users past, on every path but the health check."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dsafit.components.server import patches
from dsafit.components.server.downloads import belongs_to_another
from dsafit.components.server.guard import HEALTH_PATH, LOGIN_END_HEADER, USER_HEADER, refuse
from dsafit.components.server.log import log
from dsafit.components.server.settings import Proxy, SignIn
from dsafit.components.server.sign_in.login import SIGN_IN_PATH, SIGNED_OUT_PATH, IdentitySource, Login
from dsafit.components.server.sign_in.proxy import ProxyIdentity
from dsafit.components.server.users import requesting_user


def identity_source(rules: SignIn) -> IdentitySource:
    if isinstance(rules.source, Proxy):
        return ProxyIdentity(rules, rules.source)
    from dsafit.components.server.sign_in.oidc import OidcIdentity  # Authlib is slow to import

    return OidcIdentity(rules, rules.source)


@dataclass
class Gate:
    app: ASGIApp
    source: IdentitySource

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] == HEALTH_PATH:
            await self.app(scope, receive, send)
        elif self.source.pages and scope["path"].startswith("/auth/"):
            await self.source.pages(scope, receive, send)
        elif (login := self.source.identify(HTTPConnection(scope))) is None:
            await self._turn_away(scope, receive, send)
        elif belongs_to_another(scope["path"], login.user):
            await refuse(scope, receive, send, 404, "File not found")
        else:
            end = str(login.expires) if self.source.pages else ""
            MutableHeaders(scope=scope).update({USER_HEADER: quote(login.user), LOGIN_END_HEADER: end})
            requesting_user.set(login.user)
            if scope["type"] == "websocket":
                log.info("connected user=%r", login.user)
                await self._stream_while_signed_in(login, scope, receive, send)
            else:
                await self.app(scope, receive, send)

    async def _turn_away(self, scope: Scope, receive: Receive, send: Send) -> None:
        wants_a_page = "text/html" in HTTPConnection(scope).headers.get("accept", "")
        if self.source.pages and scope.get("method") == "GET" and wants_a_page:
            await RedirectResponse(SIGN_IN_PATH, 302)(scope, receive, send)
        else:
            reason = "You are not signed in, or not allowed to use dsafit. Reload the page to sign in."
            await refuse(scope, receive, send, 401, reason)

    async def _stream_while_signed_in(self, login: Login, scope: Scope, receive: Receive, send: Send) -> None:
        """A WebSocket is checked only as it opens, so it has to be closed when the login ends."""
        closed = False

        async def send_while_open(message: Message) -> None:
            if not closed:
                await send(message)

        async def close_at_the_end() -> None:
            nonlocal closed
            with suppress(TimeoutError):
                await asyncio.wait_for(login.signed_out.wait(), login.seconds_left)
            closed = True
            with suppress(OSError, RuntimeError):  # the browser left first
                if self.source.pages:  # off the screen too; behind a proxy the tab reconnects through it
                    await send({"type": "websocket.send", "bytes": _order_to_leave()})
                await send({"type": "websocket.close", "code": 1008})

        async def receive_while_open() -> Message:
            message = await receive()
            return {"type": "websocket.disconnect", "code": 1008} if closed else message

        closer = asyncio.create_task(close_at_the_end())
        try:
            await self.app(scope, receive_while_open, send_while_open)
        finally:
            closer.cancel()


def _order_to_leave() -> bytes:
    """A script, since a plain redirect would stop at the question about unsaved work, patient in view."""
    return patches.message_that_runs(f'window.onbeforeunload = null; location.replace("{SIGNED_OUT_PATH}")')
