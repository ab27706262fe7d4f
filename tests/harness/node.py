"""One `seckill serve` process."""

from .connection import Connection
from .contract import contract
from .credentials import SECRETS
from .messages import PRIVATE, PUBLIC, Request
from .processes import reserve_port, spawn
from .program import SECKILL_WITH_MOVABLE_CLOCK, isolated_environment
from .waiting import PATIENCE_SECONDS, eventually


class Node:
    """`wrapper`, `binary`, `flags` and `variables` may be changed before any start."""

    def __init__(self, folder, clock, settings):
        folder.mkdir()
        self.folder = folder
        self.clock = clock
        self.data = folder / "data"
        self._reservations = {side: reserve_port() for side in (PUBLIC, PRIVATE)}
        self.ports = {side: held.getsockname()[1] for side, held in self._reservations.items()}
        self.wrapper = []
        self.binary = SECKILL_WITH_MOVABLE_CLOCK
        self.flags = {"data": self.data, "listen": self.address(PUBLIC), "admin_listen": self.address(PRIVATE)}
        self.flags |= settings
        self.variables = dict(SECRETS)
        self.process = None
        self._log_path = folder / "log"
        self._log_path.touch()
        self._idle = {PUBLIC: [], PRIVATE: []}

    @property
    def log(self):
        return self._log_path.read_text(errors="replace")

    def address(self, side):
        return f"127.0.0.1:{self.ports[side]}"

    def start(self):
        self.launch()
        self.await_ready()

    def await_ready(self):
        eventually(self._is_ready)

    def start_refused(self):
        """Asserts that the server exits with an error rather than a crash, and returns what it said."""
        said_before = len(self.log)
        self.launch()
        status = self.wait()
        assert status > 0, f"exit status {status}"
        return self.log[said_before:]

    def stop(self):
        self.process.terminate()
        status = self.wait()
        assert status == 0, f"exit status {status}"

    def kill(self):
        self.process.kill()
        self.wait()

    def wait(self):
        status = self.process.wait(PATIENCE_SECONDS)
        for connections in self._idle.values():
            while connections:
                connections.pop().close()
        return status

    def close(self):
        if self.process:
            self.kill()
        for reservation in self._reservations.values():
            reservation.close()
        print(self.log[-8000:])  # Shown when the test has failed.

    def connect(self, side=PUBLIC):
        return Connection(self.ports[side])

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

    def launch(self):
        flags = [word for name, value in self.flags.items() for word in ("--" + name.replace("_", "-"), str(value))]
        environment = isolated_environment(self.variables | {"SECKILL_TEST_CLOCK": str(self.clock.path)})
        command = [*self.wrapper, self.binary, "serve", *flags]
        self.process = spawn(command, self._log_path, cwd=self.folder, env=environment)

    def _is_ready(self):
        assert self.process.poll() is None, f"the server exited:\n{self.log}"
        try:
            for side in self.ports:
                with self.connect(side) as connection:
                    if connection.exchange(Request(side, "GET", "/readyz")).status != 200:
                        return False
        except ConnectionError:
            return False
        return True
