"""The outermost middleware: refuses a foreign Host or Origin, and sets the headers of every reply."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from dsafit.components.server.settings import HOW_TO_SET_UP_SIGN_IN, is_loopback

HEALTH_PATH = "/_stcore/health"
# The gate's word to the page; config.toml maps the first into `st.user`. A browser's own are dropped.
USER_HEADER, LOGIN_END_HEADER = "x-dsafit-user", "x-dsafit-login-end"
FORWARDING_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
CONTENT_POLICY = {
    "default-src": "'self'",
    "script-src": "'self' 'unsafe-inline' 'wasm-unsafe-eval'",
    "style-src": "'self' 'unsafe-inline'",
    "img-src": "'self' data: blob:",
    "font-src": "'self' data:",
    "worker-src": "'self' blob:",
    "connect-src": "'self'",
    "object-src": "'none'",
    "base-uri": "'self'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}
REPLY_HEADERS = {
    "Content-Security-Policy": "; ".join(f"{kind} {sources}" for kind, sources in CONTENT_POLICY.items()),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def refuse(scope: Scope, receive: Receive, send: Send, status: int, reason: str) -> None:
    reply = WebSocketClose(1008) if scope["type"] == "websocket" else PlainTextResponse(reason, status)
    await reply(scope, receive, send)


@dataclass
class Guard:
    """With no `public_url` there is no sign-in, and only this machine's own browser is served.

    Streamlit must never see a foreign Origin: it would ask an outside host for this machine's address.
    """

    app: ASGIApp
    public_url: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(REPLY_HEADERS)
                # Streamlit's own scripts and fonts are megabytes, the same for all, and named by digest.
                is_bundle = scope["path"].startswith("/static/")
                if not (is_bundle and "immutable" in headers.get("Cache-Control", "")):
                    headers["Cache-Control"] = "no-store"
            await send(message)

        if reason := self._objection(scope):
            await refuse(scope, receive, send_with_headers, 403, reason)
        else:
            request_headers = MutableHeaders(scope=scope)
            del request_headers[USER_HEADER], request_headers[LOGIN_END_HEADER]
            await self.app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if self.public_url is None:
            forwarded = any(name in headers for name in FORWARDING_HEADERS)
            if forwarded or not _names_this_machine(host) or not is_loopback(scope["server"][0]):
                return f"With no sign-in, dsafit answers only at localhost.\n{HOW_TO_SET_UP_SIGN_IN}"
            own_origins = {f"http://{host}", f"https://{host}"}
        else:
            local_health_check = scope["path"] == HEALTH_PATH and _names_this_machine(host)
            if host != urlsplit(self.public_url).netloc and not local_health_check:
                return (
                    "This is not the address in DSAFIT_URL. A proxy must pass the Host header on unchanged."
                )
            own_origins = {self.public_url}
        if not own_origins.issuperset(headers.getlist("origin")):
            return "Requests from other sites are refused."
        return None


def _names_this_machine(host: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host}").hostname)
    except ValueError:
        return False
