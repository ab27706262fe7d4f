"""The ledgers that release 0.1.0 wrote, from tests/fixtures/format-1, laid out for servers that are not started yet."""

import json
import lzma
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .calls import Exchange
from .clock import Clock, parse_time
from .deployment import Deployment, cluster, embedded
from .mysql_server import DATABASE, PASSWORD
from .processes import output_of
from .program import isolated_environment
from .sale import Sale
from .shop import Shop
from .stores import Stores

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"

# What that release's manual has operators grant. An upgrade cannot count on more.
RELEASED_GRANT = "SELECT, INSERT, UPDATE, DELETE, CREATE, INDEX"


def _unpacked(name: str) -> bytes:
    return lzma.decompress((FIXTURES / name).read_bytes())


class Recording:
    """What the released server said of a ledger. make-fixtures gives the sessions and orders their names."""

    def __init__(self, name: str) -> None:
        saved = json.loads(_unpacked(f"{name}.json.xz"))
        self.made_at: str = saved["made_at"]
        self._reads: dict[str, list[Exchange]] = saved["reads"]
        self.keyed_writes: list[Exchange] = saved["keyed_writes"]
        self.orders: dict[str, dict[str, Any]] = saved["orders"]
        self.settlements: dict[str, dict[str, Any]] = saved["settlements"]
        self._sessions: dict[str, dict[str, Any]] = saved["sessions"]

    def set_clock(self, clock: Clock) -> None:
        clock.advance(parse_time(self.made_at) - clock.now())

    def sale(self, shop: Shop, name: str) -> Sale:
        sale = Sale(shop.admin, shop.visitor, self._sessions[name])
        sale.product_ids = dict(self._sessions[name]["product_ids"])
        return sale

    def every_read(self) -> list[Exchange]:
        """The statistics come first, as asking for a listing changes them."""
        return [read for reads in self._reads.values() for read in reads]

    def answer(self, path: str) -> Any:
        """That of the first read of this path."""
        return next(read["answer"] for read in self.every_read() if read["call"]["path"] == path)

    def places(self, sale: Sale) -> dict[str, Any]:
        """What `enter` told each buyer in its line."""
        asked = [read for read in self._reads["places"] if read["call"]["body"]["session_id"] == sale.id]
        return {read["call"]["caller"]: read["answer"] for read in asked}


LaidOut = Iterator[tuple[Deployment, Recording]]


@contextmanager
def sqlite_folder(folder: Path, clock: Clock, settings: dict[str, Any], stores: Stores) -> LaidOut:
    """One node, on the data folder of a server that was killed."""
    recording = Recording("sqlite")
    recording.set_clock(clock)
    with embedded(folder, clock, settings, stores) as deployment:
        (node,) = deployment.nodes
        with tarfile.open(FIXTURES / "sqlite.tar.xz") as archive:
            archive.extractall(node.folder)
        yield deployment, recording


@contextmanager
def restored_backup(folder: Path, clock: Clock, settings: dict[str, Any], stores: Stores) -> LaidOut:
    """One node, on a backup of that same ledger, which the build under test restores."""
    recording = Recording("sqlite")
    recording.set_clock(clock)
    backup = folder / "backup.db"
    backup.write_bytes(_unpacked("backup.db.xz"))
    with embedded(folder, clock, settings, stores) as deployment:
        (node,) = deployment.nodes
        environment = isolated_environment({"SECKILL_TEST_CLOCK": str(clock.path)})
        output_of(node.binary, "restore", backup, "--data", node.data, env=environment)
        yield deployment, recording


@contextmanager
def mysql_dump(folder: Path, clock: Clock, settings: dict[str, Any], stores: Stores) -> LaidOut:
    """Two nodes, on the loaded dump and an empty Redis."""
    recording = Recording("mysql")
    recording.set_clock(clock)
    with cluster(folder, clock, settings, stores) as deployment:
        stores.mysql.load(_unpacked("mysql.sql.xz").decode())
        stores.mysql.query(f"CREATE USER IF NOT EXISTS released IDENTIFIED BY '{PASSWORD}'")
        stores.mysql.query(f"GRANT {RELEASED_GRANT} ON {DATABASE}.* TO released")
        deployment.set_variables(SECKILL_MYSQL=stores.mysql.url(user="released"))
        yield deployment, recording


# Each takes what a back end takes, and sets the clock to the instant at which its ledger was made.
RELEASED_LEDGERS = {"sqlite": sqlite_folder, "backup": restored_backup, "mysql": mysql_dump}
