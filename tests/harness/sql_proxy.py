"""A TCP proxy in front of the database, which strikes at a chosen point of a transaction that writes orders."""

import select
import socket
import threading
from contextlib import suppress

WRITES_ORDERS = b" INTO orders "
COMMIT = b"\x03COMMIT"


class SqlProxy:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.struck = threading.Event()
        self._plans = {}
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def before_orders_are_written(self, action):
        self._plans[WRITES_ORDERS] = action

    def cut_at_commit(self, delivered):
        """The node hears no answer either way."""
        self._plans[COMMIT] = "delivered" if delivered else "lost"

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=[self._listener.accept()[0]], daemon=True).start()

    def _serve(self, node):
        with suppress(OSError), node, socket.create_connection(("127.0.0.1", self._server_port)) as server:
            for end in (node, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._relay(node, server)

    def _relay(self, node, server):
        wrote_orders = False
        ends = select.poll()
        for end in (node, server):
            ends.register(end, select.POLLIN)
        while True:
            source = node if ends.poll()[0][0] == node.fileno() else server
            if not (data := source.recv(1 << 16)):
                return
            if source is node and WRITES_ORDERS in data:
                wrote_orders = True
                if action := self._plans.pop(WRITES_ORDERS, None):
                    action()
                    self.struck.set()
            elif source is node and data.endswith(COMMIT):
                if wrote_orders and (fate := self._plans.pop(COMMIT, None)):
                    if fate == "delivered":
                        server.sendall(data)
                        server.recv(1 << 16)
                    return self.struck.set()
                wrote_orders = False
            (server if source is node else node).sendall(data)
