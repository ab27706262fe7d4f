"""A process that meets its limit of file size or of memory says so."""

import re
import resource
import subprocess

import pytest

from harness.program import BUILD, SECKILL, isolated_environment
from harness.shop import Shop
from harness.waiting import PATIENCE_SECONDS, eventually


def limit_file_size(node, size):
    resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_at_the_file_size_limit_writes_are_busy_until_it_is_raised(embedded_shop):
    shop, node = embedded_shop, embedded_shop.node
    sale = shop.publish_sale()
    before = shop.buyer().buy(sale)
    limit_file_size(node, (node.data / "ledger.db-wal").stat().st_size)
    shop.pay(before).refused(503, "busy")
    assert node.log.count("ulimit -f") == 1
    assert shop.order(before) == before
    limit_file_size(node, resource.RLIM_INFINITY)
    eventually(lambda: shop.pay(before).status, 200)
    shop.buyer().buy(sale)


def test_a_backup_at_the_file_size_limit_fails_by_name_and_leaves_nothing(embedded_shop, tmp_path):
    command = ["prlimit", "--fsize=40000", SECKILL, "backup", tmp_path / "copy.db", "--data", embedded_shop.node.data]
    environment = isolated_environment({})
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 1 and "ulimit -f" in done.stderr, done
    assert list(tmp_path.glob("copy.db*")) == []


def test_a_start_at_the_file_size_limit_fails_by_name(node):
    node.wrapper = ["prlimit", "--fsize=2000"]
    assert "ulimit -f" in node.start_refused()
    node.wrapper = []
    node.start()


@pytest.mark.skipif(BUILD.name in ("asan", "tsan"), reason="a sanitizer maps terabytes")
def test_running_out_of_memory_is_logged_and_loses_nothing(node):
    node.wrapper = ["prlimit", "--data=400000000"]
    node.start()
    shop = Shop.on(node)
    order = shop.buyer().buy(shop.publish_sale())
    rows = "".join(f"S{row},{'k' * 200},20,10,1\n" for row in range(20_000))
    with pytest.raises(ConnectionError):
        for _ in range(100):
            shop.draft_sale({}).upload("sku,title,original_price,sale_price,stock\n" + rows)
    assert node.wait() == 1
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]{12}Z error out of memory.*", node.log.splitlines()[-1])
    node.wrapper = []
    node.start()
    assert shop.order(order) == order
