"""One HTTP connection over a raw socket, so that tests decide every byte and packet."""

import socket

from .messages import Reply

TIMEOUT_SECONDS = 20


def open_socket(port, timeout, tls=None, receive_buffer=None):
    """`tls` is an ssl.SSLContext that trusts the server. A small `receive_buffer` leaves unread bytes at the server."""
    plain = socket.socket()
    plain.settimeout(timeout)
    if receive_buffer:
        plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    try:
        plain.connect(("127.0.0.1", port))
    except OSError:
        plain.close()
        raise
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return tls.wrap_socket(plain, server_hostname="127.0.0.1") if tls else plain


class Connection:
    def __init__(self, port, timeout=TIMEOUT_SECONDS, tls=None, receive_buffer=None):
        self._socket = open_socket(port, timeout, tls, receive_buffer)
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
        if has_body and headers.get("transfer-encoding") == "chunked":
            return Reply(int(status), headers, b"".join(iter(self._read_chunk, b"")))
        return Reply(int(status), headers, self._read(int(headers["content-length"]) if has_body else 0))

    def await_input(self):
        """Reads nothing."""
        self._socket.recv(1, socket.MSG_PEEK)

    def read_bytes(self, length):
        return self._read(length)

    def read_to_end(self):
        return self._input.read()

    def is_closed_by_server(self):
        """Waits for the next byte or the end of the connection."""
        try:
            return self._input.read(1) == b""
        except ConnectionError:
            return True

    def _read(self, length):
        data = self._input.read(length)
        if len(data) < length:
            raise ConnectionError("the connection ended inside a body")
        return data

    def _read_chunk(self):
        chunk = self._read(int(self._read_line(), 16))
        assert self._read_line() == "", "a chunk is longer than it says"
        return chunk

    def _read_line(self):
        line = self._input.readline()
        if not line.endswith(b"\r\n"):
            raise ConnectionError(f"the connection ended at {line!r}")
        return line[:-2].decode("latin-1")
