"""Grace after an outage, and the erasing of details."""

import time
from contextlib import contextmanager

import pytest

from harness.clock import DAY, HOUR, parse_time
from harness.ledger import long_read
from harness.processes import freeze, thaw
from harness.waiting import allow_background_work, eventually


@contextmanager
def killed(deployment):
    deployment.kill()
    yield
    deployment.start()


@contextmanager
def frozen(deployment):
    for node in deployment.nodes:
        freeze(node.process)
    yield
    time.sleep(2.1)  # A standstill is measured in real time.
    for node in deployment.nodes:
        thaw(node.process)


@pytest.mark.parametrize("outage", [killed, frozen])
def test_a_confirmed_order_that_fell_due_in_an_outage_gets_more_time_once(shop, alice, bob, outage):
    sale = shop.publish_sale()
    confirmed, reserved = alice.confirm(alice.buy(sale)).ok(), bob.buy(sale)
    with outage(shop.deployment):
        shop.clock.advance(HOUR)
    eventually(lambda: shop.order(reserved)["status"], "expired")
    assert shop.event_types(confirmed) == ["order.reserved", "order.confirmed", "order.updated"]
    assert parse_time(shop.order(confirmed)["expires_at"]) == pytest.approx(shop.clock.now() + 120, abs=20)
    allow_background_work()
    shop.expire(confirmed)


@pytest.mark.settings(details_days=5)
def test_details_are_erased_after_the_retention_period(shop, alice):
    sale = shop.publish_sale()
    paid = shop.pay(alice.confirm(alice.buy(sale), {"address": "9 Secret Lane"}).ok()).ok()
    shop.clock.advance(7 * HOUR)
    eventually(lambda: shop.logged("counting down to erasing"))
    shop.clock.advance(4 * DAY)
    allow_background_work()
    assert shop.order(paid) == paid
    shop.clock.advance(2 * DAY)
    eventually(lambda: shop.order(paid), {name: value for name, value in paid.items() if name != "details"})
    assert b"Secret Lane" not in sale.export().body
    eventually(lambda: alice.confirm(paid, {}).outcome, "wrong_status")


def test_erased_details_leave_the_disk_once_a_reader_lets_them(embedded_shop):
    shop, alice = embedded_shop, embedded_shop.buyer()
    sale = shop.publish_sale()
    paid = shop.pay(alice.confirm(alice.buy(sale), {"address": "9 Secret Lane"}).ok()).ok()
    with long_read(shop.node):
        shop.await_erasing(sale)
        eventually(lambda: "details" in shop.order(paid), False)
        allow_background_work()
    eventually(lambda: [file.name for file in shop.node.data.iterdir() if b"Secret Lane" in file.read_bytes()], [])
