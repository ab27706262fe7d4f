"""Confirming, binding to a shop order, extending, paying and cancelling."""

import random

import pytest

from harness.client import pick
from harness.clock import HOUR, parse_time
from harness.waiting import allow_background_work


@pytest.fixture
def sale(shop):
    return shop.publish_sale(5, checkout_seconds=200, payment_seconds=700)


@pytest.fixture
def order(sale, alice):
    return alice.buy(sale)


def test_confirming_keeps_the_details_and_starts_the_payment_deadline(shop, alice, order):
    details = {"address": {"city": "杭州", "lines": ["1 \"Main\" St", None]}, "gift": True, "phone": 2**53 + 1}
    shop.clock.advance(100)
    confirmed = alice.confirm(order, details).ok()
    assert parse_time(confirmed["expires_at"]) == pytest.approx(shop.clock.now() + 700, abs=20)
    assert confirmed["details"] == shop.order(order)["details"] == details


@pytest.mark.parametrize("is_paid", [False, True])
def test_details_can_be_corrected_without_moving_the_deadline(shop, alice, order, is_paid):
    alice.confirm(order, {"address": "old"}).ok()
    before = shop.pay(order).ok() if is_paid else shop.order(order)
    shop.clock.advance(100)
    corrected = alice.confirm(order, {"address": "new"}).ok()
    assert corrected == before | {"details": {"address": "new"}, "version": corrected["version"]}
    assert alice.confirm(order, {"address": "new"}).ok() == corrected
    assert shop.event_types(order).count("order.updated") == 1


def test_details_are_limited_to_four_kibibytes(alice, order):
    assert alice.confirm(order, {"note": "x" * 4200}).outcome in ("invalid_request", "too_large")
    assert alice.order(order) == order
    alice.confirm(order, {"note": "x" * 4000}).ok()


def test_an_order_is_bound_to_one_shop_order(shop, alice, order):
    details = alice.confirm(order).ok()["details"]
    bound = shop.confirm(order, "S-1").ok()
    assert pick(bound, "shop_order_id", "details") == ("S-1", details)
    assert shop.confirm(order, "S-1").ok() == bound
    shop.confirm(order, "S-2").refused(409, "already_bound")
    shop.pay(order).ok()
    shop.confirm(order, "S-2").refused(409, "already_bound")


def test_a_payment_may_arrive_before_the_shop_order(shop, order):
    paid = shop.pay(order, "P-1").ok()
    assert paid["payment_id"] == "P-1"
    assert parse_time(paid["paid_at"]) == pytest.approx(shop.clock.now(), abs=30)
    assert pick(shop.confirm(order, "S-1").ok(), "status", "shop_order_id") == ("paid", "S-1")


def test_only_the_shop_cancels_a_bound_order(shop, alice, order):
    shop.confirm(order).ok()
    alice.cancel(order).refused(409, "bound_to_shop")
    assert pick(shop.cancel(order, "地址无效").ok(), "status", "reason") == ("cancelled", "地址无效")


@pytest.mark.one_back_end
def test_a_buyer_cannot_bind_pay_or_extend(shop, alice, order):
    path = f"order/{order['id']}"
    alice.post(f"{path}/confirm", {"details": {}, "shop_order_id": "S-1"}).invalid("shop_order_id")
    alice.post(f"{path}/pay", {"payment_id": "P-1"}).refused(404, "not_found")
    alice.post(f"{path}/extend", {"expires_at": shop.clock.after(HOUR)}).refused(404, "not_found")
    assert alice.order(order) == order


def test_an_extended_order_outlives_its_first_deadline_but_not_the_new_one(shop, sale, order):
    later = shop.clock.after(HOUR)
    extended = shop.extend(order, later).ok()
    assert (extended["status"], parse_time(extended["expires_at"])) == ("reserved", parse_time(later))
    assert shop.extend(order, later).ok() == extended
    shop.clock.move_past(order["expires_at"])
    allow_background_work()
    assert sale.counts() == (4, 1, 0)
    shop.expire(order)
    assert shop.event_types(order) == ["order.reserved", "order.updated", "order.expired"]


@pytest.mark.one_back_end
def test_extending_never_shortens(shop, order):
    assert shop.extend(order, shop.clock.after(60)).ok() == order


def test_a_checkout_begun_in_time_is_finished_after_the_session_ends(shop, alice):
    sale = shop.publish_sale(opens_in=-60, lasts=120)
    order = alice.buy(sale)
    shop.clock.move_past(sale.ends_at)
    alice.confirm(order).ok()
    assert shop.pay(order).ok()["status"] == "paid"


@pytest.mark.one_back_end
@pytest.mark.parametrize(
    "action, body, field",
    [
        ("confirm", {"shop_order_id": ""}, "shop_order_id"),
        ("pay", {}, "payment_id"),
        ("pay", {"payment_id": ""}, "payment_id"),
        ("pay", {"payment_id": "P-1", "amount": 1000}, "amount"),
        ("extend", {}, "expires_at"),
        ("extend", {"expires_at": "2090-01-01T00:00:00"}, "expires_at"),
        ("cancel", {"reason": ["fraud"]}, "reason"),
        ("refund", {"restock": True}, "refund_id"),
        ("refund", {"refund_id": "R-1", "restock": "yes"}, "restock"),
    ],
)
def test_bad_input_from_the_shop_is_named_and_changes_nothing(shop, order, action, body, field):
    shop.api.post(f"order/{order['id']}/{action}", body).invalid(field)
    assert shop.order(order) == order


def test_an_unknown_order_is_not_found_on_any_route(shop, alice, order):
    for unknown in ({"id": "nothing"}, {"id": order["id"] + "0"}):
        replies = [shop.confirm(unknown), shop.pay(unknown), shop.cancel(unknown), shop.refund(unknown)]
        replies += [shop.extend(unknown, shop.clock.after(HOUR)), alice.confirm(unknown), alice.cancel(unknown)]
        replies += [client.get(f"order/{unknown['id']}") for client in (alice, shop.api, shop.admin)]
        assert {reply.outcome for reply in replies} == {"not_found"}


def test_numbers_in_details_come_back_as_they_were_written(shop, alice):
    order = alice.buy(shop.publish_sale())
    path = f"order/{order['id']}/confirm"
    alice.post(path, b'{"details":{"a":[1e999]}}').invalid("details")
    alice.confirm(order, {"a": 2**64}).invalid("details")
    digits = random.Random(1)
    numbers = [digits.randrange(10**15) / 10 ** digits.randrange(1, 16) for _ in range(200)] + [2**64 - 1, 1 - 2**63]
    assert alice.confirm(order, {"a": numbers}).ok()["details"] == {"a": numbers}
    assert b'{"a":[19.9,{},[]],"b":"\\n"}' in alice.post(path, b'{"details":{"a":[19.9,{},[]],"b":"\\n"}}').body


@pytest.mark.one_back_end
def test_a_buyer_cannot_word_the_reason_of_a_cancellation(shop, alice):
    order = alice.buy(shop.publish_sale())
    alice.post(f"order/{order['id']}/cancel", {"reason": "session_cancelled"}).invalid("reason")


def test_a_buyer_changes_the_details_at_most_20_times_and_the_shop_still_can(shop, alice):
    order = alice.buy(shop.publish_sale())
    for floor in range(21):
        last = alice.confirm(order, {"floor": floor}).ok()
    shop.deployment.crash_and_restart()
    assert alice.confirm(order, {"floor": 21}).refused(409, "too_many_edits")["limit"] == 20
    assert alice.confirm(order, {"floor": 20}).ok() == last
    assert len(shop.event_types(order)) == 22
    assert shop.api.post(f"order/{order['id']}/confirm", {"details": {"floor": 21}}).ok()["details"] == {"floor": 21}


@pytest.mark.parametrize("currency, digits", [("IDR", 2), ("JPY", 0), ("KWD", 3)])
def test_an_order_carries_the_digits_of_its_currency(embedded_shop, currency, digits):
    shop, buyer = embedded_shop, embedded_shop.buyer()
    order = buyer.buy(shop.publish_sale(activity_id=shop.create_activity(currency=currency)))
    shown = [order, buyer.order(order), *buyer.list("order"), shop.events()[0]["order"]]
    assert [each["currency_digits"] for each in shown] == [digits] * 4
