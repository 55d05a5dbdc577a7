"""A user's login, and what the gate expects of a source of them."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Protocol

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp

SIGN_IN_PATH = "/auth/sign-in"
SIGN_OUT_PATH = "/auth/sign-out"
SIGNED_OUT_PATH = "/auth/signed-out"


@dataclass(frozen=True)
class Login:
    user: str
    expires: float  # on the clock of `time.time`
    signed_out: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def seconds_left(self) -> float:
        return 0 if self.signed_out.is_set() else max(self.expires - time.time(), 0)


class IdentitySource(Protocol):
    pages: ASGIApp | None  # serves /auth/ to anybody, if users sign in and out here

    def identify(self, connection: HTTPConnection) -> Login | None: ...
