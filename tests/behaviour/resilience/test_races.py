"""Requests that arrive together."""

from collections import Counter

import pytest

from harness.client import ids
from harness.crowd import Crowd, orders_won, outcomes
from harness.waiting import eventually


def units_by_sku(orders):
    return sum((Counter({item["sku"]: item["quantity"]}) for order in orders for item in order["items"]), Counter())


def test_two_thousand_buyers_for_a_thousand_units_make_exactly_a_thousand_orders(shop):
    sale = shop.publish_sale(1000)
    replies = shop.rush(shop.submissions(sale, 2000))
    assert outcomes(replies) == {201: 1000, "sold_out": 1000}
    won = orders_won(replies)
    assert len(set(ids(won))) == len({order["buyer"] for order in won}) == 1000
    assert sorted(ids(sale.orders())) == sorted(ids(won))
    assert sale.counts() == (0, 1000, 0)


def test_each_buyer_in_a_rush_gets_their_own_order(shop):
    sale = shop.publish_sale(200)
    buyers = [shop.buyer() for _ in range(200)]
    replies = shop.rush([buyer.submission(sale, key="same-for-all") for buyer in buyers])
    assert [reply.created()["buyer"] for reply in replies] == [buyer.name for buyer in buyers]


def test_small_baskets_take_what_large_ones_leave(shop):
    sale = shop.publish_sale(100, limit=None)
    replies = shop.rush(shop.submissions(sale, 60, {"A": 7}) + shop.submissions(sale, 100))
    assert set(outcomes(replies)) == {201, "sold_out"}
    assert units_by_sku(orders_won(replies)) == {"A": 100}


def test_baskets_in_opposite_orders_win_whole_or_not_at_all(shop):
    sale = shop.publish_sale({"A": 50, "B": 30})
    pairs = zip(shop.submissions(sale, 50, {"A": 1, "B": 1}), shop.submissions(sale, 50, {"B": 1, "A": 1}))
    replies = shop.rush([request for pair in pairs for request in pair])
    assert outcomes(replies) == {201: 30, "sold_out": 70}
    assert (sale.counts("A"), sale.counts("B")) == ((20, 30, 0), (0, 30, 0))


def test_parallel_calls_cannot_beat_the_product_and_session_limits(shop, alice):
    sale = shop.publish_sale({"A": 50, "B": 50}, limit=2, limit_per_buyer=3)
    replies = shop.rush([alice.submission(sale, {"AB"[call % 2]: 1}, key=f"call-{call}") for call in range(30)])
    assert outcomes(replies) == {201: 3, "limit_reached": 27}
    assert sorted(units_by_sku(orders_won(replies)).values()) == [1, 2]


def test_parallel_calls_over_several_sessions_cannot_beat_the_activity_limit(shop, alice):
    activity_id = shop.create_activity(limit_per_buyer=2)
    sales = [shop.publish_sale(limit=None, activity_id=activity_id) for _ in range(3)]
    replies = shop.rush([alice.submission(sales[call % 3], key=f"call-{call}") for call in range(30)])
    assert outcomes(replies) == {201: 2, "limit_reached": 28}


@pytest.mark.parametrize("stock, limit", [(1, 1), (50, None)])
def test_one_key_sent_many_times_at_once_makes_one_order(shop, alice, stock, limit):
    sale = shop.publish_sale(stock, limit)
    replies = shop.rush([alice.submission(sale, key="double-click")] * 30)
    assert len({reply.created()["id"] for reply in replies}) == 1
    assert sale.counts() == (stock - 1, 1, 0)


def test_refusals_take_no_stock(shop, alice):
    sale = shop.publish_sale(100, opens_in=600)
    assert outcomes(shop.rush(shop.submissions(sale, 200))) == {"not_started": 200}
    shop.clock.move_past(sale.starts_at)
    repeats = [alice.submission(sale, key=f"call-{call}") for call in range(200)]
    assert outcomes(shop.rush(repeats)) == {201: 1, "limit_reached": 199}
    assert sale.counts() == (99, 1, 0)
    assert outcomes(shop.rush(shop.submissions(sale, 120))) == {201: 99, "sold_out": 21}


def test_a_payment_notice_sent_many_times_sells_once(shop, alice):
    sale = shop.publish_sale(5)
    order = alice.buy(sale)
    notice = shop.api.request("POST", f"order/{order['id']}/pay", {"payment_id": "payment-1"})
    assert [reply.ok()["status"] for reply in shop.rush([notice] * 20)] == ["paid"] * 20
    shop.deployment.crash_and_restart()
    assert shop.api.send(notice).ok()["status"] == "paid"
    assert sale.counts() == (4, 0, 1)
    assert shop.event_types(order) == ["order.reserved", "order.paid"]


def test_of_different_payments_for_one_order_only_one_is_taken(shop, alice):
    order = alice.buy(shop.publish_sale())
    notices = [shop.api.request("POST", f"order/{order['id']}/pay", {"payment_id": f"p{n}"}) for n in range(20)]
    assert outcomes(shop.rush(notices)) == {200: 1, "already_paid": 19}


def test_two_cancels_racing_the_expiry_return_the_units_once(shop):
    sale = shop.publish_sale(100, limit=2)
    orders = orders_won(shop.rush(shop.submissions(sale, 50, {"A": 2})))
    cancels = []
    for order in orders:
        path = f"order/{order['id']}/cancel"
        cancels.append(shop.buyer(order["buyer"]).request("POST", path, {}))
        cancels.append(shop.api.request("POST", path, {"reason": "unpaid"}))
    with Crowd(shop.deployment, cancels[:50]) as early:
        shop.clock.advance(301)
        assert outcomes(shop.rush(cancels[50:]) + early.replies()) == {200: 100}
    eventually(sale.counts, (100, 0, 0))
    releases = [event["order"] for event in shop.events() if event["type"] != "order.reserved"]
    assert sorted(ids(releases)) == sorted(ids(orders))


def test_late_payments_racing_new_buyers_never_oversell(shop):
    sale = shop.publish_sale(40)
    lapsed = orders_won(shop.rush(shop.submissions(sale, 40)))
    shop.expire(*lapsed)
    payments = [shop.api.request("POST", f"order/{each}/pay", {"payment_id": f"p-{each}"}) for each in ids(lapsed)]
    replies = shop.rush([request for pair in zip(payments, shop.submissions(sale, 40)) for request in pair])
    statuses = Counter(reply.json["status"] for reply in replies if reply.status < 300)
    assert statuses["paid"] + statuses["refund_due"] == 40
    assert sale.counts() == (0, statuses["reserved"], statuses["paid"])


def test_parallel_refunds_return_no_more_than_was_bought(shop, alice):
    sale = shop.publish_sale(10, limit=None)
    order = shop.pay(alice.buy(sale, {"A": 5})).ok()
    refund = {"restock": True, "items": [{"sku": "A", "quantity": 2}]}
    path = f"order/{order['id']}/refund"
    replies = shop.rush([shop.api.request("POST", path, refund | {"refund_id": f"r{n}"}) for n in range(10)])
    assert outcomes(replies) == {200: 2, "over_refund": 8}
    assert sale.counts() == (9, 0, 1)


def test_stock_removed_in_mid_rush_is_never_also_sold(shop):
    sale = shop.publish_sale(100)
    removal = shop.admin.request("POST", f"{sale.path('product')}/stock", {"add": -5})
    requests = []
    for _ in range(15):
        requests += [*shop.submissions(sale, 10), removal]
    counted = outcomes(shop.rush(requests))
    assert counted[201] + 5 * counted[200] == 100
    assert sale.counts() == (0, counted[201], 0)


@pytest.mark.parametrize("level", ["switch", "activity", "session", "product"])
def test_no_order_is_created_once_a_pause_in_mid_rush_is_acknowledged(shop, level):
    sale = shop.publish_sale(300)
    with Crowd(shop.deployment, shop.submissions(sale, 300)) as crowd:
        sale.pause(level)
        at_the_pause = sale.counts()
        crowd.replies()
    assert outcomes(shop.rush(shop.submissions(sale, 20))) == {"paused": 20}
    assert sale.counts() == at_the_pause
