"""Idempotency keys on submit."""

import json

import pytest

from harness.sale import OVERRIDE


def test_the_winner_of_the_last_unit_is_not_blocked_by_their_own_hold(shop, alice):
    sale = shop.publish_sale(1)
    order = alice.buy(sale, key="first")
    assert alice.buy(sale, key="first") == order
    assert alice.submit(sale, key="second").refused(409, "limit_reached")["order_id"] == order["id"]
    assert alice.submit(sale).refused(409, "limit_reached")["order_id"] == order["id"]
    assert shop.event_types(order) == ["order.reserved"]


def test_without_a_key_each_submit_is_a_new_order(shop, alice):
    sale = shop.publish_sale(limit=None)
    assert alice.buy(sale)["id"] != alice.buy(sale)["id"]


@pytest.mark.parametrize("ending", ["pay", "cancel"])
def test_a_repeat_gets_the_order_as_it_now_is_and_takes_nothing(shop, alice, ending):
    sale = shop.publish_sale(limit=None)
    now = getattr(shop, ending)(alice.buy(sale, key="k")).ok()
    counts = sale.counts()
    assert alice.buy(sale, key="k") == now
    assert sale.counts() == counts


@pytest.mark.parametrize("closing", ["paused", "ended", "cancelled", "blocked", "repriced", "pass needed"])
def test_a_repeat_gets_its_order_whatever_has_happened_to_the_sale(shop, alice, closing):
    sale = shop.publish_sale(1)
    order = alice.buy(sale, key="k", expected_total=1000)
    {
        "paused": lambda: sale.pause("switch"),
        "ended": lambda: shop.clock.move_past(sale.ends_at),
        "cancelled": lambda: sale.cancel().ok(),
        "blocked": lambda: shop.admin.put("block/alice").ok(),
        "repriced": lambda: sale.change("product", {"sale_price": 1500} | OVERRIDE).ok(),
        "pass needed": lambda: sale.change("session", {"entry": "link"}).ok(),
    }[closing]()
    assert alice.buy(sale, key="k", expected_total=1000)["id"] == order["id"]


def test_a_key_cannot_be_used_for_another_purchase(shop, alice):
    sale = shop.publish_sale({"A": 5, "B": 5}, limit=None)
    alice.buy(sale, key="k")
    alice.submit(sale, {"A": 2}, key="k").refused(422, "key_reused")
    alice.submit(sale, {"B": 1}, key="k").refused(422, "key_reused")
    alice.submit(sale, {"Z": 1}, key="k").refused(422, "key_reused")
    alice.submit(sale, key="k", expected_total=1).refused(422, "key_reused")
    alice.submit(shop.publish_sale(), key="k").refused(422, "key_reused")
    assert len(alice.list("order")) == 1


def test_a_repeat_may_be_spelled_differently_and_carry_another_pass(shop, alice):
    sale = shop.publish_sale(limit=None, entry="link")
    order = alice.buy(sale, key="k", link_pass=alice.enter(sale).ok()["pass"])
    body = {"pass": "stale", "items": [{"quantity": 1, "sku": "A"}], "session_id": sale.id}
    respelled = json.dumps(body, indent=4).replace('"A"', '"\\u0041"').encode()
    assert alice.post("order/submit", respelled, key="k").created() == order


def test_a_key_belongs_to_its_buyer(shop):
    sale = shop.publish_sale()
    senders = [("a", "bc"), ("ab", "c"), ("b", "bc"), ("a:b", "c"), ("a", "b:c")]
    sale.change("product", {"limit_per_buyer": None} | OVERRIDE).ok()
    orders = [shop.buyer(name).buy(sale, key=key) for name, key in senders]
    assert [order["buyer"] for order in orders] == [name for name, _ in senders]
    assert sale.counts() == (5, 5, 0)


def test_a_refusal_is_not_remembered(shop, alice, bob):
    sale = shop.publish_sale(1, limit=None)
    order = bob.buy(sale)
    alice.submit(sale, {"A": 2}, key="k").refused(409, "sold_out")
    alice.submit(sale, key="k").refused(409, "sold_out")
    bob.cancel(order).ok()
    alice.buy(sale, key="k")


@pytest.mark.one_back_end
def test_an_oversized_key_is_refused(shop, alice):
    sale = shop.publish_sale()
    alice.submit(sale, key="k" * 10000).refused(400, "invalid_request")
    assert sale.counts() == (10, 0, 0)
