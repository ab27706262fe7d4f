"""Ports and child processes that belong to one test run."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

from .waiting import PATIENCE_SECONDS, eventually


def reserve_port():
    """While this socket is bound, only a listener that names the port can have it, also across restarts."""
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    return reservation


def find_program(name):
    path = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
    assert path, f"{name} is not installed"
    return path


def spawn(command, log_path, **options):
    """The kernel kills the child when the calling thread ends, however the test run ends."""
    with open(log_path, "ab") as log:
        return subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *command], stdout=log, stderr=log, **options)


class CommandFailed(Exception):
    pass


def output_of(*command, timeout=PATIENCE_SECONDS, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, timeout=timeout, **options)
    if done.returncode != 0:
        raise CommandFailed((done.stdout + done.stderr).decode(errors="replace"))
    return done.stdout.decode(errors="replace").strip()


def freeze(process):
    process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, process.pid, os.WSTOPPED)


def thaw(process):
    process.send_signal(signal.SIGCONT)


class Server:
    """A store on a loopback port of its own. A subclass gives `_command` and `_ping`."""

    def __init__(self, folder):
        folder.mkdir()
        self.folder = folder
        self._reservation = reserve_port()
        self.port = self._reservation.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.process = None

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        self.process = spawn(self._command(), self.folder / "log", cwd=self.folder)
        eventually(self._is_ready)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE_SECONDS)

    @contextmanager
    def down(self):
        self.kill()
        yield
        self.start()

    def close(self):
        if self.process:
            self.kill()
        self._reservation.close()

    def _is_ready(self):
        assert self.running, "the server exited:\n" + (self.folder / "log").read_text(errors="replace")
        try:
            self._ping()
        except CommandFailed:
            return False
        return True
