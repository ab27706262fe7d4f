"""What was acknowledged survives kill -9."""

import pytest

from harness.client import ids
from harness.crowd import Crowd, orders_won, outcomes
from harness.sale import OVERRIDE


@pytest.mark.parametrize("answered, in_flight", [(50, 400), (800, 400)])
def test_a_kill_in_mid_rush_loses_no_order_and_retries_get_the_same_ones(shop, answered, in_flight):
    sale = shop.publish_sale(1000)
    requests = shop.submissions(sale, 2000)
    before = shop.rush(requests[:answered])
    with Crowd(shop.deployment, requests[answered:answered + in_flight]) as crowd:
        shop.deployment.kill()
        before += crowd.surviving_replies()
    won = {index: reply.json for index, reply in enumerate(before) if reply and reply.status == 201}
    assert len(won) >= answered

    shop.deployment.start()
    assert set(ids(won.values())) <= set(ids(sale.orders()))
    after = shop.rush(requests)
    assert {index: after[index].json for index in won} == won
    assert outcomes(after) == {201: 1000, "sold_out": 1000}
    assert sorted(ids(sale.orders())) == sorted(ids(orders_won(after)))


def test_a_restart_keeps_the_stock_deadlines_limits_and_keys(shop):
    sale = shop.publish_sale(100)
    requests = shop.submissions(sale, 60)
    orders = orders_won(shop.rush(requests))
    orders[:40] = [shop.pay(order).ok() for order in orders[:40]]
    orders[40:50] = [shop.confirm(order).ok() for order in orders[40:50]]
    shop.clock.advance(100)
    shop.deployment.crash_and_restart()

    assert sale.counts() == (40, 20, 40)
    assert [shop.order(order) for order in orders] == orders
    assert orders_won(shop.rush(requests)) == orders
    assert outcomes(shop.buyer(order["buyer"]).submit(sale) for order in orders) == {"limit_reached": 60}
    assert outcomes(shop.rush(shop.submissions(sale, 50))) == {201: 40, "sold_out": 10}


def test_a_restart_keeps_the_catalog_and_its_log(shop):
    sale = shop.publish_sale({"A": 3, "B": 4}, limit=None, limit_per_buyer=5, title="十点场", payment_seconds=77)
    sale.change("product", {"price_rate": 0.85, "image_url": "/kettle.png"} | OVERRIDE).ok()
    shop.draft_sale()
    shop.publish_sale().cancel().ok()
    paths = ("activity", "session", "product", "log")
    before = [shop.admin.list(path) for path in paths]
    shop.deployment.crash_and_restart()
    assert [shop.admin.list(path) for path in paths] == before


@pytest.mark.parametrize("level", ["switch", "activity", "session", "product"])
def test_a_pause_survives_a_restart(shop, alice, level):
    sale = shop.publish_sale()
    sale.pause(level)
    shop.deployment.crash_and_restart()
    alice.submit(sale).refused(409, "paused")


def test_blocks_and_abandoned_checkouts_survive_a_restart(shop, alice, bob):
    sale = shop.publish_sale(max_abandoned=1)
    alice.cancel(alice.buy(sale)).ok()
    shop.admin.put("block/bob").ok()
    shop.deployment.crash_and_restart()
    alice.submit(sale).refused(403, "too_many_abandoned")
    bob.submit(sale).refused(403, "blocked")


def test_a_pass_survives_a_restart(shop, alice):
    sale = shop.publish_sale(entry="link")
    link_pass = alice.enter(sale).ok()["pass"]
    shop.deployment.crash_and_restart()
    alice.submit(sale, link_pass=link_pass).created()


def test_the_feed_goes_on_after_a_restart_and_no_id_is_used_again(shop, alice, bob):
    sale = shop.publish_sale()
    first = alice.buy(sale)
    before = shop.api.get("events", after=0).ok()
    shop.deployment.crash_and_restart()
    second = bob.buy(sale)
    after = shop.api.get("events", after=0).ok()
    assert first["id"] != second["id"]
    assert after["ledger_id"] == before["ledger_id"]
    assert after["items"][:-1] == before["items"]
    assert after["items"][-1]["seq"] > before["items"][-1]["seq"]
