"""Publishing, status, pausing and cancelling."""

import pytest

from harness.client import pick
from harness.clock import DAY, HOUR, parse_time
from harness.sale import OVERRIDE

LEVELS = ["switch", "activity", "session", "product"]


def test_a_draft_is_unknown_to_the_public(shop, alice):
    sale = shop.draft_sale(entry="link")
    sale.listing().refused(404, "not_found")
    alice.enter(sale).refused(404, "not_found")
    alice.submit(sale).refused(404, "not_found")
    assert shop.visitor.get("seckill/sessions").ok()["items"] == []
    assert shop.visitor.get("seckill/products", sku="A").ok()["items"] == []


@pytest.mark.one_back_end
def test_publishing_twice_is_harmless(shop, alice):
    sale = shop.publish_sale(2)
    alice.buy(sale)
    assert sale.publish().ok()["status"] == "active"
    assert sale.counts() == (1, 1, 0)


def test_status_follows_the_clock_and_the_stock_at_the_moment_of_asking(shop, alice):
    sale = shop.publish_sale({"A": 1, "B": 1}, opens_in=HOUR)

    def statuses():
        return sale.status(), sale.read("activity")["status"]

    assert statuses() == ("pending", "pending")
    shop.clock.move_past(sale.starts_at)
    assert statuses() == ("active", "active")
    alice.buy(sale, {"A": 1})
    assert statuses() == ("active", "active")
    last = alice.buy(sale, {"B": 1})
    assert statuses() == ("sold_out", "active")
    alice.cancel(last).ok()
    assert statuses() == ("active", "active")
    shop.clock.move_past(sale.ends_at)
    assert statuses() == ("ended", "ended")


@pytest.mark.one_back_end
def test_an_activity_has_not_ended_while_a_session_is_to_come(shop):
    first = shop.publish_sale()
    shop.publish_sale(activity_id=first.activity_id, opens_in=DAY)
    shop.clock.move_past(first.ends_at)
    assert first.read("activity")["status"] in ("pending", "active")


def test_buying_is_possible_from_the_start_until_the_end(shop, alice, bob):
    sale = shop.publish_sale(opens_in=3 * DAY)
    early = alice.submit(sale).refused(409, "not_started")
    assert early["starts_at"] == sale.starts_at
    assert parse_time(early["now"]) == pytest.approx(shop.clock.now(), abs=30)
    shop.clock.move_past(sale.starts_at)
    alice.buy(sale)
    shop.clock.move_past(sale.ends_at)
    bob.submit(sale).refused(409, "ended")


def test_a_rescheduled_session_sells_by_its_new_times(shop, alice):
    sale = shop.publish_sale(opens_in=DAY)
    sale.change("session", {"starts_at": shop.clock.after(-60)} | OVERRIDE).ok()
    alice.buy(sale)
    sale.change("session", {"ends_at": shop.clock.after(-1)} | OVERRIDE).ok()
    shop.buyer().submit(sale).refused(409, "ended")


def test_a_product_added_in_mid_sale_sells_at_once(shop, alice):
    sale = shop.publish_sale()
    alice.submit(sale, {"B": 1}).refused(404, "not_found")
    sale.add_product("B", 1, **OVERRIDE).created()
    alice.buy(sale, {"B": 1})


@pytest.mark.parametrize("level", LEVELS)
def test_a_pause_stops_new_orders_and_lets_existing_ones_go_on(shop, alice, bob, level):
    sale = shop.publish_sale()
    order = alice.buy(sale)
    sale.pause(level)
    assert sale.read(level)["enabled"] is False
    bob.submit(sale).refused(409, "paused")
    alice.confirm(order).ok()
    assert shop.pay(order).ok()["status"] == "paid"
    sale.resume(level)
    bob.buy(sale)
    assert sale.counts() == (8, 1, 1)


@pytest.mark.one_back_end
@pytest.mark.parametrize("level, still_selling", [("switch", 0), ("activity", 1), ("session", 2), ("product", 3)])
def test_a_pause_reaches_only_what_is_under_it(shop, alice, level, still_selling):
    sale = shop.publish_sale({"A": 1, "B": 1})
    nearest_last = [(shop.publish_sale(), "A"), (shop.publish_sale(activity_id=sale.activity_id), "A"), (sale, "B")]
    sale.pause(level)
    answers = [alice.submit(other, {sku: 1}).outcome for other, sku in nearest_last]
    assert answers == [201] * still_selling + ["paused"] * (3 - still_selling)


@pytest.mark.one_back_end
def test_resuming_one_level_does_not_resume_another(shop, alice):
    sale = shop.publish_sale()
    sale.pause("product")
    sale.pause("switch")
    sale.resume("switch")
    alice.submit(sale).refused(409, "paused")


@pytest.mark.one_back_end
def test_the_switch_is_on_at_first_and_takes_only_a_boolean(shop):
    shop.admin.put("switch", {"enabled": "no"}).invalid("enabled")
    assert shop.admin.get("switch").ok()["enabled"] is True


def test_cancelling_a_session_cancels_the_unpaid_orders_that_the_shop_has_not_taken(shop):
    sale = shop.publish_sale(10)
    reserved, confirmed, bound, paid = orders = [shop.buyer().buy(sale) for _ in range(4)]
    shop.buyer(confirmed["buyer"]).confirm(confirmed).ok()
    shop.confirm(bound).ok()
    shop.pay(paid).ok()
    assert sale.cancel().ok()["status"] == "cancelled"
    assert [shop.order(order)["status"] for order in orders] == ["cancelled", "cancelled", "confirmed", "paid"]
    assert shop.event_types(reserved) == ["order.reserved", "order.cancelled"]
    assert sale.counts() == (8, 1, 1)
    assert shop.pay(bound).ok()["status"] == "paid"


def test_a_cancelled_session_is_over_for_good(shop, alice):
    sale = shop.publish_sale()
    assert pick(sale.cancel().ok(), "id", "status") == pick(sale.cancel().ok(), "id", "status")
    assert sale.publish().status in (200, 409)
    sale.resume("session")
    assert sale.status() == "cancelled"
    alice.submit(sale).refused(409, "ended")
