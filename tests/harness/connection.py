"""One HTTP connection over a raw socket, so that tests decide every byte and packet."""

import socket

from .messages import Reply

TIMEOUT_SECONDS = 20


class Connection:
    def __init__(self, port, timeout=TIMEOUT_SECONDS):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._input = self._socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._input.close()
        self._socket.close()

    def write(self, data):
        self._socket.sendall(data)

    def finish_writing(self):
        self._socket.shutdown(socket.SHUT_WR)

    def exchange(self, request):
        self.write(request.encode())
        return self.read_reply(request.method)

    def read_reply(self, method="GET"):
        """Raises ConnectionError when the connection ends before a whole reply."""
        version, status, *_ = self._read_line().split(" ")
        assert version in ("HTTP/1.0", "HTTP/1.1"), f"not the start of a reply: {version!r}"
        headers = {}
        while line := self._read_line():
            name, _, value = line.partition(":")
            headers[name.lower()] = value.strip()
        has_body = method != "HEAD" and status not in ("100", "204", "304")
        length = int(headers["content-length"]) if has_body else 0
        body = self._input.read(length)
        if len(body) < length:
            raise ConnectionError("the connection ended inside a body")
        return Reply(int(status), headers, body)

    def is_closed_by_server(self):
        """Waits for the next byte or the end of the connection."""
        try:
            return self._input.read(1) == b""
        except ConnectionError:
            return True

    def _read_line(self):
        line = self._input.readline()
        if not line.endswith(b"\r\n"):
            raise ConnectionError(f"the connection ended at {line!r}")
        return line[:-2].decode("latin-1")
