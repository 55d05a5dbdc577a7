"""A browser tab without the browser: Streamlit's WebSocket protocol, spoken to a server on loopback."""

import socket
from contextlib import contextmanager

from httpx2 import Client
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect


class Tab:
    def __init__(self, link):
        self.link = link
        self.session_id = self.browser_settings = None
        self.elements = []

    def receive(self, seconds=180):
        return ForwardMsg.FromString(self.link.recv(seconds))

    def run(self, query=""):
        """Run the page, and return its plain texts."""
        self.link.send(BackMsg(rerun_script={"query_string": query}).SerializeToString())
        self.elements = []
        while (message := self.receive()).WhichOneof("type") != "script_finished":
            if message.HasField("new_session"):
                self.session_id = message.new_session.initialize.session_id
                self.browser_settings = message.new_session.config
            if message.delta.HasField("new_element"):
                self.elements.append(message.delta.new_element)
        return [text.body for text in self.shown("text")]

    def shown(self, kind):
        return [getattr(element, kind) for element in self.elements if element.HasField(kind)]

    def download_paths(self):
        """Those of the probe page's two buttons: one made at once and one made on a click."""
        now, on_click = self.shown("download_button")
        return now.url, self.click_download(on_click).deferred_file.url

    def click_download(self, button):
        wish = {"session_id": self.session_id, "deferred_file": {"file_id": button.deferred_file_id}}
        self.link.send(BackMsg(backend_operation_request=wish).SerializeToString())
        while not (message := self.receive()).HasField("backend_operation_response"):
            pass
        return message.backend_operation_response


@contextmanager
def open_tab(server, headers=None, host=None, resume=None):
    """`host` goes into the Host header only: the connection is always to the server."""
    with (
        socket.create_connection(("127.0.0.1", server.port)) as connection,
        connect(
            f"ws://{host or f'localhost:{server.port}'}/_stcore/stream",
            sock=connection,
            additional_headers=headers,
            subprotocols=["streamlit", "no-token", *([resume] if resume else [])],
            open_timeout=90,
            max_size=None,
            proxy=None,
        ) as link,
    ):
        yield Tab(link)


def http_client(server, **options):
    return Client(base_url=server.url, trust_env=False, timeout=60, **options)
