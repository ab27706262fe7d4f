"""Past its capacity the public port sheds, and the private port goes on."""

import os
import resource
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from harness.messages import PRIVATE, PUBLIC, Request
from harness.program import BUILD
from harness.waiting import allow_background_work, eventually

HEALTH = Request(PUBLIC, "GET", "/healthz")


def cpu_seconds(process):
    times = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, times)) / os.sysconf("SC_CLK_TCK")


@pytest.mark.skipif(BUILD.name == "asan", reason="UBSan opens a pipe to check a virtual call, or reports it as bad")
def test_running_out_of_descriptors_neither_spins_nor_kills(embedded_shop):
    node = embedded_shop.node
    limits = resource.prlimit(node.process.pid, resource.RLIMIT_NOFILE)
    in_use = len(os.listdir(f"/proc/{node.process.pid}/fd"))
    resource.prlimit(node.process.pid, resource.RLIMIT_NOFILE, (in_use + 5, limits[1]))
    with ExitStack() as stack:
        waiting = [stack.enter_context(node.connect()) for _ in range(30)]
        eventually(lambda: "cannot accept connections" in node.log)
        cpu, began = cpu_seconds(node.process), time.monotonic()
        allow_background_work()
        assert cpu_seconds(node.process) - cpu < (time.monotonic() - began) / 4
        resource.prlimit(node.process.pid, resource.RLIMIT_NOFILE, limits)
        assert waiting[-1].exchange(HEALTH).status == 200


def test_a_crowd_of_connections_leaves_room_for_the_shop(embedded_shop):
    shop, node = embedded_shop, embedded_shop.node
    sale = shop.publish_sale()
    order = shop.buyer().buy(sale)
    node.stop()
    node.wrapper = ["prlimit", "--nofile=256"]
    node.start()
    with ExitStack() as stack:
        turned_away = [stack.enter_context(node.connect()) for _ in range(400)][-1].read_reply()
        turned_away.refused(503, "busy")
        assert turned_away.headers["retry-after"] == "1"
        assert shop.pay(order).ok()["status"] == "paid"
        sale.pause("session")
        assert node.send(Request(PRIVATE, "GET", "/readyz")).status == 200


@pytest.mark.settings(threads=1, request_timeout=60)
def test_slow_senders_of_large_requests_hold_a_bounded_amount(embedded_shop):
    shop = embedded_shop
    sale = shop.publish_sale()
    most_of_one = Request(PUBLIC, "POST", "/api/order/submit", {}, b" " * 60_000).encode()[:-1]
    with ExitStack() as stack:
        for _ in range(256):
            stack.enter_context(shop.node.connect()).write(most_of_one)
        allow_background_work()
        shop.buyer().buy(sale)
        one_more = stack.enter_context(shop.node.connect())
        one_more.write(most_of_one)
        one_more.read_reply().refused(503, "busy")
