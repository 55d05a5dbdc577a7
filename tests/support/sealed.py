"""Runs a module with the socket layer mocked: `python -m tests.support.sealed MODULE ARGUMENT...`.

Only the identity provider can be reached. Any other attempt fails before it gets to the system, and prints
OUTBOUND. Opening a file to write, other than compiled code and font lists, prints WROTE.
"""

import os
import runpy
import socket
import sys
from urllib.parse import urlsplit

PROVIDER = urlsplit(os.environ.get("DSAFIT_OIDC_ISSUER", ""))
HARMLESS_PATHS = ("__pycache__", "numba", "matplotlib", os.devnull)


def allow_only_the_provider(owner, name, address_in):
    real = getattr(owner, name)

    def mocked(*arguments, **options):
        address = address_in(arguments)
        if PROVIDER.port is None or tuple(address[:2]) != (PROVIDER.hostname, PROVIDER.port):
            print(f"OUTBOUND {name} {address}", file=sys.stderr, flush=True)
            raise OSError("the network is mocked")
        return real(*arguments, **options)

    setattr(owner, name, mocked)


def note_writes(event, arguments):
    if event == "open" and not isinstance(arguments[0], int) and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        path = os.fsdecode(arguments[0])
        if not any(part in path for part in HARMLESS_PATHS):
            print(f"WROTE {path}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    for method in ("connect", "connect_ex", "sendto"):
        allow_only_the_provider(socket.socket, method, lambda arguments: arguments[-1])
    for look_up in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr"):
        allow_only_the_provider(socket, look_up, lambda arguments: arguments)
    sys.addaudithook(note_writes)
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
