"""A real MariaDB. SECKILL_TEST_MYSQLD names another binary, such as MySQL's."""

import getpass
import os
import subprocess
from contextlib import contextmanager
from urllib.parse import quote

from .processes import Server, find_program, output_of

DATABASE = "seckill"
PASSWORD = "behaviour-suite-sql-password"
INSTALL_SECONDS = 120

# `loose` options are those that only one of MariaDB and MySQL knows.
SMALL = [
    "--innodb-buffer-pool-size=32M",
    "--loose-innodb-log-file-size=16M",
    "--loose-innodb-redo-log-capacity=16M",
    "--innodb-use-native-aio=0",
    "--performance-schema=OFF",
    "--skip-log-bin",
    "--loose-mysqlx=OFF",
    "--loose-auto-generate-certs=OFF",
]


class MysqlServer(Server):
    def __init__(self, folder, *options):
        super().__init__(folder)
        self._binary = find_program(os.environ.get("SECKILL_TEST_MYSQLD", "mariadbd"))
        self._options = options
        self._socket = folder / "socket"
        self._basics = ["--no-defaults", f"--datadir={folder / 'data'}", f"--tmpdir={folder}", *SMALL]
        self._client = ["mariadb", "--no-defaults", f"--socket={self._socket}", "--user=root", "--batch", "-N"]
        self._client.append("--skip-ssl")
        if "MariaDB" in output_of(self._binary, "--version"):
            install = ["mariadb-install-db", *self._basics, "--auth-root-authentication-method=normal"]
            install.append("--skip-test-db")
            if not any(option.startswith("--ssl-cert") for option in options):
                self._options += ("--skip-ssl",)  # From 11.4 on, it would make a certificate of its own.
        else:
            install = [self._binary, *self._basics, "--initialize-insecure"]
        output_of(*install, timeout=INSTALL_SECONDS)

    def url(self, address=None, user="seckill", password=PASSWORD):
        return f"mysql://{user}:{quote(password, safe='')}@{address or self.address}/{DATABASE}"

    def reset(self):
        """Leaves an empty database, and the account that `url` names."""
        output_of(*self._client, "-e", f"DROP DATABASE IF EXISTS {DATABASE}; CREATE DATABASE {DATABASE}")
        self.add_user("seckill", PASSWORD)

    def add_user(self, user, password):
        self.query(f"CREATE USER IF NOT EXISTS {user} IDENTIFIED BY '{password}'; GRANT ALL ON {DATABASE}.* TO {user}")

    def query(self, statements):
        return output_of(*self._client, DATABASE, "-e", statements)

    def dump(self):
        """The database as statements that MariaDB and MySQL both take."""
        options = ["--no-defaults", f"--socket={self._socket}", "--user=root", "--skip-ssl", "--compact", "--hex-blob"]
        lines = output_of("mariadb-dump", *options, DATABASE).splitlines(keepends=True)
        return "".join(line for line in lines if not line.startswith("/*")) + "\n"

    def load(self, dump):
        output_of(*self._client, DATABASE, input=dump.encode())

    def status(self, name):
        return int(self.query(f"SHOW GLOBAL STATUS LIKE '{name}'").split()[1])

    @contextmanager
    def setting(self, name, value):
        self.query(f"SET GLOBAL {name} = {value}")
        try:
            yield
        finally:
            self.query(f"SET GLOBAL {name} = DEFAULT")

    @contextmanager
    def ledger_locked(self):
        """Holds the lock that every commit takes."""
        command = [*self._client, "--unbuffered", DATABASE]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as client:
            client.stdin.write(b"BEGIN; SELECT id FROM meta WHERE id = 1 FOR UPDATE;\n")
            assert client.stdout.readline() == b"1\n"
            yield

    def _command(self):
        place = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self._socket}", "--skip-name-resolve"]
        durable = "--innodb-flush-log-at-trx-commit=1"
        return [self._binary, *self._basics, f"--user={getpass.getuser()}", *place, durable, *self._options]

    def _ping(self):
        output_of(*self._client, "-e", "SELECT 1")
