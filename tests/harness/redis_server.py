"""A real Redis or Sentinel. SECKILL_TEST_REDIS_SERVER names another binary, such as Valkey's."""

import os
from pathlib import Path
from typing import Any

from .processes import Server, find_program, output_of

INDEX_KEY = "seckill:sessions-with-claims"


class RedisServer(Server):
    """`config` is lines of redis.conf. Unless they say otherwise, it keeps nothing across a restart."""

    def __init__(self, folder: Path, *config: str, password: str | None = None, sentinel: bool = False) -> None:
        super().__init__(folder)
        self.url = f"redis://{self.address}"
        self._password = password
        self._mode = ["--sentinel"] if sentinel else []
        lines = ["bind 127.0.0.1", f"port {self.port}", *config]
        lines += [] if sentinel else ['save ""', "repl-diskless-sync-delay 0"]
        lines += [f'requirepass "{password}"'] if password else []
        (folder / "redis.conf").write_text("\n".join(lines) + "\n")

    def call(self, *words: object, database: int = 0) -> str:
        variables = os.environ | ({"REDISCLI_AUTH": self._password} if self._password else {})
        return output_of("redis-cli", "-e", "-h", "127.0.0.1", "-p", self.port, "-n", database, *words, env=variables)

    def info(self, field: str) -> str:
        return dict(line.split(":", 1) for line in self.call("INFO", "all").splitlines() if ":" in line)[field]

    def _command(self) -> list[object]:
        binary = find_program(os.environ.get("SECKILL_TEST_REDIS_SERVER", "redis-server"))
        return [binary, self.folder / "redis.conf", *self._mode]

    def _ping(self) -> None:
        self.call("PING")


def gate_key(sale: Any, kind: str) -> str:
    """`kind` is stock, pending or claims."""
    return f"seckill:{{{sale.activity_id}}}:{kind}:{sale.id}"
