"""Identity from the site's own proxy."""

import hmac
import time
from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp

from dsafit.components.server.log import log
from dsafit.components.server.settings import Proxy, SignIn
from dsafit.components.server.sign_in.login import Login

SECRET_HEADER = "X-Dsafit-Proxy-Secret"


@dataclass
class ProxyIdentity:
    """Anybody can send a header, so one counts only beside the secret that the proxy alone knows."""

    rules: SignIn
    proxy: Proxy
    pages: ASGIApp | None = None

    def identify(self, connection: HTTPConnection) -> Login | None:
        secret = _only_value(connection, SECRET_HEADER)
        if not hmac.compare_digest(secret.encode(), self.proxy.secret.encode()):
            log.warning("refused a request without the proxy's secret")
            return None
        user = _only_value(connection, self.proxy.user_header)
        groups = [group.strip() for group in _only_value(connection, self.proxy.groups_header).split(",")]
        if not user or not self.rules.admits(user, groups):
            log.warning("refused user=%r", user)
            return None
        return Login(user, time.time() + self.rules.lifetime_seconds)


def _only_value(connection: HTTPConnection, header: str) -> str:
    """Empty for a repeated header, since one of the copies may be the browser's own."""
    values = connection.headers.getlist(header)
    return values[0].encode("latin-1").decode(errors="backslashreplace").strip() if len(values) == 1 else ""
