"""A server under test: its clock can be moved, and its replies are checked against openapi.yaml."""

from .contract import contract
from .messages import PRIVATE, PUBLIC
from .program import SECKILL_WITH_MOVABLE_CLOCK
from .seckill_server import SeckillServer


class Node(SeckillServer):
    def __init__(self, folder, clock, settings):
        super().__init__(folder, SECKILL_WITH_MOVABLE_CLOCK, settings)
        self.clock = clock
        self._idle = {PUBLIC: [], PRIVATE: []}

    def start_refused(self):
        """Asserts that the server exits with an error rather than a crash, and returns what it said."""
        said_before = len(self.log)
        self.launch()
        status = self.wait()
        assert status > 0, f"exit status {status}"
        return self.log[said_before:]

    def wait(self):
        status = super().wait()
        for connections in self._idle.values():
            while connections:
                connections.pop().close()
        return status

    def close(self):
        super().close()
        print(self.log[-8000:])  # Shown when the test has failed.

    def send(self, request):
        """Alternates between two kept connections, so that a write and the next read meet different threads."""
        idle = self._idle[request.side]
        connection = idle.pop(0) if len(idle) == 2 else self.connect(request.side)
        reply = connection.exchange(request)
        if reply.headers.get("connection", "").lower() == "close":
            connection.close()
        else:
            idle.append(connection)
        contract().check(request, reply)
        return reply

    def _environment(self):
        return super()._environment() | {"SECKILL_TEST_CLOCK": str(self.clock.path)}
