"""The Redis and the MariaDB that the tests of one worker use in turn."""

import os
import tempfile
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path

from .mysql_server import MysqlServer
from .redis_server import RedisServer


def scratch_folder():
    """In memory where there is room: the tests kill processes, never the machine, so syncs may as well be quick."""
    memory = os.statvfs("/dev/shm") if os.path.isdir("/dev/shm") else None
    has_room = memory and memory.f_bavail * memory.f_frsize > 2**31
    return tempfile.TemporaryDirectory(prefix="seckill-", dir="/dev/shm" if has_room else None)


class Stores(ExitStack):
    """Neither is started until a test needs it."""

    @cached_property
    def redis(self):
        return self.enter_context(closing(RedisServer(self._folder / "redis")))

    @cached_property
    def mysql(self):
        return self.enter_context(closing(MysqlServer(self._folder / "mysql")))

    @cached_property
    def _folder(self):
        return Path(self.enter_context(scratch_folder()))

    def reset(self):
        """Leaves both running and empty, and returns the variables that lead a node to them."""
        for server in (self.redis, self.mysql):
            if not server.running:
                server.start()
        self.redis.call("FLUSHALL")
        self.mysql.reset()
        return {"SECKILL_REDIS": self.redis.url, "SECKILL_MYSQL": self.mysql.url()}
