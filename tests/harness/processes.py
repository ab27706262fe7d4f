"""Ports and child processes that belong to one run of the tests or of a benchmark."""

import os
import resource
import shutil
import signal
import socket
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .waiting import PATIENCE_SECONDS, eventually


def reserve_port() -> socket.socket:
    """While this socket is bound, only a listener that names the port can have it, also across restarts."""
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    return reservation


def allow_many_sockets() -> int:
    """Raises the limit on open files, also for the children started afterwards, and returns it."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    return most_files


def find_program(name: str) -> str:
    """Also looks in /usr/sbin, which only root has on its PATH."""
    path = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
    assert path, f"{name} is not installed"
    return path


def spawn(command: Sequence[object], log_path: Path, **options: Any) -> subprocess.Popen[bytes]:
    """The kernel kills the child when the calling thread ends, however the run ends."""
    with open(log_path, "ab") as log:
        return subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", *map(str, command)], stdout=log, stderr=log, **options
        )


class CommandFailed(Exception):
    pass


def output_of(*command: object, timeout: float = PATIENCE_SECONDS, **options: Any) -> str:
    done: subprocess.CompletedProcess[bytes]
    done = subprocess.run([str(word) for word in command], capture_output=True, timeout=timeout, **options)
    if done.returncode != 0:
        raise CommandFailed((done.stdout + done.stderr).decode(errors="replace"))
    return done.stdout.decode(errors="replace").strip()


def freeze(process: subprocess.Popen[bytes]) -> None:
    process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, process.pid, os.WSTOPPED)


def thaw(process: subprocess.Popen[bytes]) -> None:
    process.send_signal(signal.SIGCONT)


class Daemon(ABC):
    """A program that listens on loopback, with a folder and a log of its own. It may be started many times.

    `wrapper` is a command that runs it, such as taskset. `patience_seconds` limits each wait for its start or its end.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        self.wrapper: list[str] = []
        self.patience_seconds: float = PATIENCE_SECONDS
        self._log_path = folder / "log"
        self._log_path.touch()
        self._reservations: list[socket.socket] = []
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def process(self) -> subprocess.Popen[bytes]:
        assert self._process, "the server was never started"
        return self._process

    @process.setter
    def process(self, started_elsewhere: subprocess.Popen[Any]) -> None:
        self._process = started_elsewhere

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def log(self) -> str:
        return self._log_path.read_text(errors="replace")

    def start(self) -> None:
        self.launch()
        self.await_ready()

    def launch(self) -> None:
        command = [*self.wrapper, *self._command()]
        self._process = spawn(command, self._log_path, cwd=self.folder, env=self._environment())

    def await_ready(self) -> None:
        eventually(self.is_ready, seconds=self.patience_seconds)

    def is_ready(self) -> bool:
        assert self.running, f"the server exited:\n{self.log}"
        try:
            self._ping()
        except (CommandFailed, ConnectionError):
            return False
        return True

    def stop(self) -> None:
        self.process.terminate()
        status = self.wait()
        assert status == 0, f"exit status {status}"

    def kill(self) -> None:
        self.process.kill()
        self.wait()

    def wait(self) -> int:
        return self.process.wait(self.patience_seconds)

    @contextmanager
    def down(self) -> Iterator[None]:
        self.kill()
        yield
        self.start()

    def close(self) -> None:
        if self._process:
            self.kill()
        for reservation in self._reservations:
            reservation.close()

    def _reserve_port(self) -> int:
        self._reservations.append(reserve_port())
        return int(self._reservations[-1].getsockname()[1])

    def _environment(self) -> dict[str, str]:
        return dict(os.environ)

    @abstractmethod
    def _command(self) -> Sequence[object]:
        """The program and its arguments."""

    @abstractmethod
    def _ping(self) -> None:
        """Raises CommandFailed or ConnectionError until the program is ready."""


class Server(Daemon):
    """A daemon with one port, such as a store."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.port = self._reserve_port()
        self.address = f"127.0.0.1:{self.port}"
