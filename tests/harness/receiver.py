"""The shop's webhook endpoint, on loopback."""

import base64
import hmac
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .credentials import WEBHOOK_SECRET


class Webhook:
    def __init__(self, target, headers, body):
        self.target, self.headers, self.body = target, headers, body
        self.arrived = time.time()
        self.id = headers["webhook-id"]
        self.event = json.loads(body)
        self.seq = self.event["seq"]
        self.status = None

    def is_genuine(self, secrets=(WEBHOOK_SECRET,)):
        """Whether it is signed with these secrets and no other."""
        return self.headers["webhook-signature"] == " ".join(map(self._signature, secrets))

    def _signature(self, secret):
        key = base64.b64decode(secret.removeprefix("whsec_"))
        signed = f"{self.id}.{self.headers['webhook-timestamp']}.".encode() + self.body
        return "v1," + base64.b64encode(hmac.digest(key, signed, "sha256")).decode()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):  # Tests kill the sender.
            super().handle()

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(size)) < size:
            raise ConnectionError
        webhook = Webhook(self.path, self.headers, body)
        self.server.attempts.append(webhook)
        self.server.responsive.wait()
        webhook.status = self.server.answer(webhook)
        self.send_response(webhook.status)
        for name, value in (self.server.reply_headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """`answer` gives each webhook's status. Replies wait while `responsive` is cleared."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.attempts = []
        self.reply_headers = {}
        self.answer_with(200)
        self.responsive = threading.Event()
        self.responsive.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.responsive.set()
        self.shutdown()
        self.server_close()

    def answer_with(self, status):
        self.answer = lambda _: status

    def accepted(self):
        """Sequence numbers in ascending order, with any repeats."""
        return sorted(webhook.seq for webhook in list(self.attempts) if webhook.status == 200)
