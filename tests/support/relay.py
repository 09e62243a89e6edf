"""A relay on loopback that records every byte, as someone on the same Wi-Fi could."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from typing import NamedTuple


class Conversation(NamedTuple):
    sent: bytearray
    answered: bytearray


@contextmanager
def relay(port):
    """Gives the relay's address, and a list that gains an entry for each connection."""
    recording, sockets = [], []

    def copy(source, sink, record):
        with suppress(OSError):
            while data := source.recv(65536):
                record += data
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            heard = Conversation(bytearray(), bytearray())
            recording.append(heard)
            sockets.append(self.request)
            with socket.create_connection(("127.0.0.1", port)) as table:
                back = threading.Thread(target=copy, args=(table, self.request, heard.answered))
                back.start()
                copy(self.request, table, heard.sent)
                back.join()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}", recording
        finally:
            server.shutdown()
            for each in sockets:
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)
