"""On one machine, `seckill check` fails wherever `serve` could not sell."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from harness.check import grades
from harness.program import SECKILL, isolated_environment
from harness.shop import Shop
from harness.waiting import PATIENCE_SECONDS

# Root may write any file, until it gives up these rights.
ORDINARY_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search,-fowner"] if os.geteuid() == 0 else []


@pytest.fixture
def data(node) -> Iterator[Path]:
    """The folder, on a disk, of a server that sold something and was killed."""
    node.start()
    shop = Shop.on(node)
    shop.buyer().buy(shop.publish_sale())
    node.kill()
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        yield Path(shutil.copytree(node.data, Path(folder) / "data"))


def check(data: Path, *wrapper: str, listen: str = "127.0.0.1:0", admin: str = "127.0.0.1:0"):
    command = [*wrapper, SECKILL, "check", "--data", data, "--listen", listen, "--admin-listen", admin]
    return subprocess.run(
        command, env=isolated_environment({}), capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )


def assert_fails(done: subprocess.CompletedProcess[str], subject: str, cause: str) -> None:
    assert (done.returncode, grades(done).get(subject)) == (1, "FAIL"), done.stdout
    assert cause in done.stdout


@pytest.mark.parametrize("name", [".", "ledger.db", "ledger.db-wal", "ledger.db-shm", "ledger.mark"])
def test_what_this_user_cannot_write_fails(data, name):
    assert check(data, *ORDINARY_USER).returncode == 0
    (data / name).chmod(0o500)
    assert_fails(check(data, *ORDINARY_USER), "permissions", f"cannot write {data / name}")


@pytest.mark.parametrize("limit", [0, 40_000, 1_000_000])
def test_a_limit_on_file_size_that_leaves_no_room_fails(data, limit):
    assert_fails(check(data, "prlimit", f"--fsize={limit}"), "file size", "ulimit -f")


def test_a_limit_on_file_size_with_room_is_a_warning(data):
    done = check(data, "prlimit", "--fsize=1000000000")
    assert (done.returncode, grades(done)["file size"]) == (0, "warn")


def test_too_few_descriptors_fail(data):
    assert_fails(check(data, "prlimit", "--nofile=20"), "descriptors", "ulimit -n")


def test_a_link_to_nowhere_in_place_of_the_folder_fails(data):
    (data / "link").symlink_to("gone/away")
    assert_fails(check(data / "link"), "disk", "is not a folder")


def test_one_port_for_both_addresses_fails(data):
    assert_fails(check(data, listen="127.0.0.1:8080", admin="0.0.0.0:8080"), "ports", "the same port")


def test_an_address_of_another_machine_fails(data):
    # Reserved for documentation. It is only bound, so nothing is sent.
    assert_fails(check(data, listen="203.0.113.1:8080"), "ports", "cannot listen on 203.0.113.1:8080")


def test_a_port_in_use_is_a_warning_as_the_server_itself_may_have_it(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = check(data, listen=f"127.0.0.1:{taken.getsockname()[1]}")
    assert (done.returncode, grades(done)["ports"]) == (0, "warn")
