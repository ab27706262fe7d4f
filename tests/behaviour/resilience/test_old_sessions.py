"""A day after a session has ended its orders leave the server's memory. Nobody may notice."""

from contextlib import closing

import pytest

from harness.client import ids
from harness.clock import DAY
from harness.tab import ORDER_CHECKED, Tab
from harness.waiting import allow_background_work


@pytest.fixture(params=["running", "restarted"])
def days_pass(request, shop):
    def pass_days():
        # The countdown to archiving begins on the first.
        for days in (1, 2):
            shop.clock.advance(days * DAY)
            allow_background_work()
        if request.param == "restarted":
            shop.deployment.crash_and_restart()

    return pass_days


def test_an_old_key_still_gets_its_order(shop, alice, days_pass):
    sale = shop.publish_sale(limit=None)
    paid = shop.pay(alice.buy(sale, key="k")).ok()
    days_pass()
    assert alice.buy(sale, key="k") == paid
    alice.submit(sale, {"A": 2}, key="k").refused(422, "key_reused")
    alice.submit(shop.publish_sale(), key="k").refused(422, "key_reused")
    alice.submit(sale, key="new").refused(409, "ended")


def test_old_orders_are_still_listed_beside_new_ones(shop, alice, bob, days_pass):
    sale = shop.publish_sale()
    old = shop.pay(shop.confirm(alice.buy(sale), "S-1").ok()).ok()
    days_pass()
    new = alice.buy(shop.publish_sale())
    assert alice.list("order", limit=1) == [new, old]
    assert alice.order(old) == old
    assert ids(shop.api.list("order", buyer="alice")) == ids([new, old])
    assert ids(shop.api.list("order", shop_order_id="S-1")) == ids(sale.orders()) == ids([old])
    bob.get(f"order/{old['id']}").refused(404, "not_found")


def test_late_payments_for_an_old_session_respect_its_stock_and_limits(shop, alice, bob, days_pass):
    sale = shop.publish_sale(2)
    carol = shop.buyer("carol")
    first, second, third, fourth = [buyer.cancel(buyer.buy(sale)).ok() for buyer in (alice, alice, bob, carol)]
    shop.pay(first).ok()
    days_pass()
    assert [shop.pay(order).ok()["status"] for order in (second, third, fourth)] == ["refund_due", "paid", "refund_due"]
    assert sale.counts() == (0, 0, 2)


def test_an_old_order_is_refunded_once(shop, alice, days_pass):
    sale = shop.publish_sale(10, limit=None)
    order = shop.pay(alice.buy(sale, {"A": 5})).ok()
    shop.refund(order, "before", {"A": 1}, restock=True).ok()
    days_pass()
    for refund_id in ("before", "after", "after"):
        shop.refund(order, refund_id, {"A": 1}, restock=True).ok()
    shop.refund(order, "too-much", {"A": 4}).refused(409, "over_refund")
    assert sale.counts() == (7, 0, 3)


def test_old_orders_count_towards_the_activity_limit_until_they_are_returned(shop, alice, days_pass):
    activity_id = shop.create_activity(limit_per_buyer=2)
    old = shop.pay(alice.buy(shop.publish_sale(activity_id=activity_id))).ok()
    days_pass()
    later = shop.publish_sale(limit=None, activity_id=activity_id)
    alice.submit(later, {"A": 2}).refused(409, "limit_reached")
    alice.buy(later)
    alice.submit(later).refused(409, "limit_reached")
    shop.refund(old, restock=True).ok()
    alice.buy(later)


def test_a_hold_that_outlasts_its_session_by_days_still_expires(shop, alice, days_pass):
    sale = shop.publish_sale(1)
    order = shop.extend(alice.buy(sale), shop.clock.after(5 * DAY)).ok()
    days_pass()
    assert sale.counts() == (0, 1, 0)
    shop.expire(order)
    assert sale.counts() == (1, 0, 0)


def test_an_old_session_with_orders_cannot_be_deleted(shop, alice, days_pass):
    sale = shop.publish_sale()
    alice.cancel(alice.buy(sale)).ok()
    days_pass()
    shop.admin.delete(sale.path("session"), override_reason="tidying up").refused(409, "has_orders")


def test_a_buyer_at_the_limit_of_a_revived_activity_is_refused_without_a_commit(shop, alice, days_pass):
    activity_id = shop.create_activity(limit_per_buyer=1)
    old = shop.pay(alice.buy(shop.publish_sale(activity_id=activity_id))).ok()
    days_pass()
    later = shop.publish_sale(activity_id=activity_id)
    allow_background_work()
    events = shop.events()
    assert alice.submit(later).refused(409, "limit_reached")["order_id"] == old["id"]
    assert shop.events() == events


def test_reviving_an_activity_loads_its_own_orders_and_disturbs_no_socket(shop, alice):
    activity_id = shop.create_activity(limit_per_buyer=1)
    old = shop.publish_sale(1300, activity_id=activity_id)
    orders = shop.buy_many(old, 1200) + [alice.buy(old)]
    shop.pay(orders[-1]).ok()
    shop.await_archiving(old)
    listener = shop.buyer()
    with closing(Tab(shop.deployment.nodes[0])) as tab:
        tab.listen_as(listener)
        later = shop.publish_sale(activity_id=activity_id)
        assert alice.submit(later).refused(409, "limit_reached")["order_id"] == orders[-1]["id"]
        allow_background_work()
        order = listener.buy(later)
        assert tab.expect(ORDER_CHECKED)["order"]["id"] == order["id"]
    events = shop.events()
    alice.submit(later).refused(409, "limit_reached")
    assert shop.events() == events
