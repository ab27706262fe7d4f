"""Holds that lapse, and money that arrives afterwards."""

import time

import pytest

from harness.client import pick
from harness.clock import parse_time
from harness.crowd import outcomes
from harness.sale import OVERRIDE
from harness.waiting import allow_background_work, eventually


@pytest.mark.parametrize("is_down_at_the_deadline", [False, True])
def test_a_thousand_holds_expire_without_any_traffic(shop, is_down_at_the_deadline):
    sale = shop.publish_sale({"A": 999, "B": 1})
    assert outcomes(shop.rush(shop.submissions(sale, 999) + shop.submissions(sale, 1, {"B": 1}))) == {201: 1000}
    sale.pause("product", "B")
    if is_down_at_the_deadline:
        shop.deployment.kill()
    shop.clock.advance(301)
    if is_down_at_the_deadline:
        shop.deployment.start()
    time.sleep(1)
    silence_ended = shop.clock.now()

    eventually(lambda: (sale.counts("A"), sale.counts("B")), ((999, 0, 0), (1, 0, 0)))
    expiries = [event for event in shop.events() if event["type"] == "order.expired"]
    assert len(expiries) == len({event["order"]["id"] for event in expiries}) == 1000
    assert parse_time(expiries[0]["at"]) < silence_ended


def test_only_the_holds_that_are_due_expire(shop, alice, bob):
    slow, quick = shop.publish_sale(checkout_seconds=600), shop.publish_sale(checkout_seconds=60)
    made_first = alice.buy(slow)
    confirmed = bob.confirm(bob.buy(quick)).ok()
    shop.expire(alice.buy(quick))
    allow_background_work()
    assert (shop.order(made_first), shop.order(confirmed)) == (made_first, confirmed)


def test_a_payment_deadline_earlier_than_the_checkout_deadline_is_kept_too(shop, alice):
    sale = shop.publish_sale(1, checkout_seconds=3000, payment_seconds=60)
    shop.expire(alice.confirm(alice.buy(sale)).ok())
    assert sale.counts() == (1, 0, 0)


def test_a_hold_cannot_be_confirmed_after_its_deadline_however_soon(shop, alice):
    order = alice.buy(shop.publish_sale())
    shop.clock.move_past(order["expires_at"])
    alice.confirm(order).refused(409, "wrong_status")


class TestLatePayment:
    @pytest.fixture
    def sale(self, shop):
        return shop.publish_sale({"A": 2, "B": 2})

    @pytest.fixture
    def lapsed(self, shop, sale, alice):
        order = alice.buy(sale, {"A": 1, "B": 1})
        shop.expire(order)
        return order

    @pytest.mark.parametrize("session_has_ended", [False, True])
    def test_it_buys_units_that_are_still_free(self, shop, sale, lapsed, session_has_ended):
        if session_has_ended:
            shop.clock.move_past(sale.ends_at)
        paid = shop.pay(lapsed).ok()
        assert paid["status"] == "paid"
        assert shop.pay(lapsed).ok() == paid
        assert sale.counts("A") == sale.counts("B") == (1, 0, 1)

    def test_it_counts_against_the_limit_and_the_stock_again(self, shop, sale, lapsed, alice):
        shop.pay(lapsed).ok()
        alice.submit(sale).refused(409, "limit_reached")
        assert outcomes(shop.rush(shop.submissions(sale, 3))) == {201: 1, "sold_out": 2}

    @pytest.mark.one_back_end
    def test_it_keeps_the_old_price_and_ignores_the_abandon_cap(self, shop, sale, lapsed):
        sale.change("product", {"sale_price": 1900} | OVERRIDE).ok()
        sale.change("session", {"max_abandoned": 1} | OVERRIDE).ok()
        assert pick(shop.pay(lapsed).ok(), "status", "total") == ("paid", 2000)

    @pytest.mark.parametrize(
        "obstacle",
        ["resold", "withdrawn", "won again", "blocked", "cancelled", "switch", "activity", "session", "product"],
    )
    def test_it_is_due_for_a_refund_when_the_sale_cannot_honour_it(self, shop, sale, lapsed, alice, obstacle):
        {
            "resold": lambda: shop.rush(shop.submissions(sale, 2, {"B": 1})),
            "withdrawn": lambda: sale.add_stock(-2, "B").ok(),
            "won again": lambda: alice.buy(sale, {"B": 1}),
            "blocked": lambda: shop.admin.put("block/alice").ok(),
            "cancelled": lambda: sale.cancel().ok(),
        }.get(obstacle, lambda: sale.pause(obstacle, "B"))()
        counts = sale.counts("A"), sale.counts("B")
        due = shop.pay(lapsed, "P-1").ok()
        assert pick(due, "status", "payment_id") == ("refund_due", "P-1")
        assert shop.pay(lapsed, "P-1").ok() == due
        assert (sale.counts("A"), sale.counts("B")) == counts
        assert shop.event_types(lapsed) == ["order.reserved", "order.expired", "order.refund_due"]

    @pytest.mark.one_back_end
    def test_a_refund_that_is_due_stays_due_when_the_obstacle_goes(self, shop, sale, lapsed):
        sale.pause("session")
        shop.pay(lapsed).ok()
        sale.resume("session")
        assert shop.pay(lapsed).ok()["status"] == "refund_due"

    def test_the_shops_cancel_is_remembered_over_a_restart(self, shop, sale, bob):
        order = shop.cancel(bob.buy(sale), reason="expired").ok()
        shop.deployment.crash_and_restart()
        assert shop.pay(order).ok()["status"] == "refund_due"


@pytest.mark.parametrize("released_by", ["its deadline", "its buyer"])
def test_an_order_that_the_shop_cancels_after_its_release_cannot_be_paid_late(shop, alice, released_by):
    sale = shop.publish_sale()
    order = alice.buy(sale)
    shop.expire(order) if released_by == "its deadline" else alice.cancel(order).ok()
    released = shop.order(order)
    assert shop.cancel(order, "fraud").ok() == released
    shop.deployment.crash_and_restart()
    paid = shop.pay(order).ok()
    assert (paid["status"], paid["reason"]) == ("refund_due", "fraud")
    assert sale.counts() == (10, 0, 0)


@pytest.mark.parametrize("seconds", [91 * 86_400, 7000 * 365 * 86_400])
def test_a_hold_is_extended_by_at_most_90_days(embedded_shop, seconds):
    shop = embedded_shop
    order = shop.buyer().buy(shop.publish_sale())
    shop.extend(order, shop.clock.after(seconds)).invalid("expires_at")
    assert shop.order(order) == order
    shop.extend(order, shop.clock.after(89 * 86_400)).ok()
