"""Each change of an order's status, end to end: the answer, the stock and the event.

tests/rules/order_states_test.cpp has the whole table.
"""

import pytest

from harness.clock import DAY
from harness.waiting import allow_background_work, eventually

SAME = "same"
REFUSED = "wrong_status"
CELLS = [
    ("buyer", "confirm", "reserved", "confirmed"),
    ("shop", "confirm", "reserved", "confirmed"),
    ("buyer", "cancel", "reserved", "cancelled"),
    ("shop", "cancel", "confirmed", "cancelled"),
    ("shop", "pay", "reserved", "paid"),
    ("shop", "pay", "confirmed", "paid"),
    ("shop", "pay", "expired", "paid"),
    ("shop", "pay", "cancelled", "paid"),
    ("shop", "refund", "paid", "refunded"),
    ("shop", "refund", "refund_due", "refunded"),
    ("shop", "confirm", "paid", SAME),
    ("shop", "pay", "refunded", SAME),
    ("shop", "cancel", "expired", SAME),
    ("buyer", "confirm", "cancelled", REFUSED),
    ("buyer", "cancel", "paid", REFUSED),
    ("shop", "refund", "reserved", REFUSED),
]
HELD = ("reserved", "confirmed")
COUNTS = {"reserved": (3, 2, 0), "confirmed": (3, 2, 0), "paid": (3, 0, 2)}
ALL_AVAILABLE = (5, 0, 0)


@pytest.fixture
def sale(shop):
    return shop.publish_sale(5, limit=2)


@pytest.fixture
def order(shop, sale, alice, status):
    order = alice.buy(sale, {"A": 2})
    if status == "confirmed":
        alice.confirm(order).ok()
    if status == "expired":
        shop.expire(order)
    if status == "cancelled":
        alice.cancel(order).ok()
    if status == "refund_due":
        shop.cancel(order).ok()
    if status in ("paid", "refund_due", "refunded"):
        shop.pay(order).ok()
    if status == "refunded":
        shop.refund(order, "earlier", restock=True).ok()
    shop.clock.advance(30)  # So that a deadline that starts again is seen to move.
    order = shop.order(order)
    assert order["status"] == status
    return order


@pytest.mark.parametrize("actor, action, status, result", CELLS)
def test_an_action_does_what_the_state_table_says(shop, sale, alice, order, actor, action, status, result):
    known_events = len(shop.event_types(order))
    act = getattr(alice if actor == "buyer" else shop, action)
    reply = act(order, restock=True) if action == "refund" else act(order)
    after = shop.order(order)
    new_events = shop.event_types(order)[known_events:]

    if result == REFUSED:
        reply.refused(409, REFUSED)
        assert (after, new_events) == (order, [])
    elif result == SAME:
        assert reply.ok() == after
        assert (after["status"], after.get("expires_at")) == (status, order.get("expires_at"))
        assert new_events == ([] if after == order else ["order.updated"])
    else:
        assert reply.ok() == after
        assert (after["status"], new_events) == (result, [f"order.{result}"])
        assert after["version"] > order["version"]
    assert sale.counts() == COUNTS.get(after["status"], ALL_AVAILABLE)


@pytest.mark.parametrize("status", HELD)
def test_a_held_order_expires_at_its_deadline(shop, sale, order, status):
    shop.clock.move_past(order["expires_at"])
    eventually(sale.counts, ALL_AVAILABLE)
    assert shop.order(order)["status"] == "expired"
    assert shop.event_types(order)[-2:] == [f"order.{status}", "order.expired"]


@pytest.mark.parametrize("status", ["paid"])
def test_an_order_that_is_not_held_has_no_deadline_to_meet_or_extend(shop, sale, order, status):
    shop.extend(order, shop.clock.after(DAY)).refused(409, REFUSED)
    shop.clock.advance(3600)
    allow_background_work()
    assert shop.order(order) == order
    assert sale.counts() == COUNTS.get(status, ALL_AVAILABLE)


@pytest.mark.parametrize("status", ["paid"])
def test_a_second_payment_is_refused(shop, order, status):
    shop.pay(order, "another-payment").refused(409, "already_paid")
    assert shop.order(order) == order
