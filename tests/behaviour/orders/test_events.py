"""The feed that the shop follows."""

import pytest

from harness.client import ids
from harness.clock import parse_time
from harness.crowd import orders_won


def without_details(order):
    return {name: value for name, value in order.items() if name != "details"}


def test_each_event_shows_the_order_as_of_its_commit_without_the_details(shop, alice):
    order = alice.buy(shop.publish_sale(limit=2), {"A": 2})
    steps = [
        ("order.reserved", order),
        ("order.confirmed", alice.confirm(order, {"address": "private"}).ok()),
        ("order.updated", shop.confirm(order).ok()),
        ("order.paid", shop.pay(order).ok()),
        ("order.partially_refunded", shop.refund(order, "first", {"A": 1}).ok()),
        ("order.refunded", shop.refund(order, "second").ok()),
    ]
    shop.deployment.crash_and_restart()
    events = shop.events()
    assert [(event["type"], event["order"]) for event in events] == [
        (event_type, without_details(state)) for event_type, state in steps
    ]
    versions = [event["order"]["version"] for event in events]
    assert versions == sorted(set(versions))
    assert parse_time(events[-1]["at"]) == pytest.approx(shop.clock.now(), abs=30)


def test_a_reader_in_small_steps_gets_every_event_once_in_order(shop):
    won = orders_won(shop.rush(shop.submissions(shop.publish_sale(50), 80)))
    events = []
    while page := shop.api.get("events", after=events[-1]["seq"] if events else 0, limit=7).ok()["items"]:
        assert len(page) <= 7
        events += page
    positions = [event["seq"] for event in events]
    assert positions == sorted(set(positions))
    assert sorted(ids(event["order"] for event in events)) == sorted(ids(won))


def test_a_cursor_from_another_ledger_or_from_the_future_is_refused(shop, alice):
    alice.buy(shop.publish_sale())
    feed = shop.api.get("events").ok()
    last = feed["items"][-1]["seq"]
    assert shop.api.get("events", after=last, ledger_id=feed["ledger_id"]).ok()["items"] == []
    shop.api.get("events", after=last, ledger_id="another").refused(409, "cursor_invalid")
    shop.api.get("events", after=last + 1000).refused(409, "cursor_invalid")


@pytest.mark.one_back_end
@pytest.mark.parametrize("field, value", [("after", "x"), ("after", -1), ("limit", 1001), ("since", 0)])
def test_a_bad_feed_parameter_is_named(shop, field, value):
    shop.api.get("events", **{field: value}).invalid(field)
