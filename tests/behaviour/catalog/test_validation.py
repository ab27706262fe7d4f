"""Bad catalog input is refused by the name of its field, and changes nothing."""

import pytest

from harness.clock import DAY, HOUR
from harness.sale import product_fields, session_fields

pytestmark = pytest.mark.one_back_end

BAD_VALUES = {
    "activity": {
        "title": ["", None, 7],
        "currency": ["", "YUAN", 156],
        "time_zone": ["Mars/Olympus", "../UTC", 8],
        "limit_per_buyer": [-1, 1.5, "2"],
        "min_price_rate": [-0.1, 1.5, "low"],
        "enabled": ["true", 1, None],
        "colour": ["red"],
    },
    "session": {
        "starts_at": ["2030-01-01T10:00:00", "2030-01-01", "2020-02-30T10:00:00Z", "soon", 1700000000, None],
        "ends_at": ["2090-01-01T25:00:00Z", "2090-01-01T10:00:00Z and more"],
        "entry": ["window", None],
        "checkout_seconds": [0, -1, 1.5, 2**63],
        "payment_seconds": [0, "900"],
        "pass_seconds": [0],
        "max_abandoned": [-1],
        "limit": [1],
    },
    "product": {
        "sku": ["", 17, None],
        "title": ["", ["Kettle"]],
        "stock": [-1, 1.5, "10", None, 2**63, 2**64 + 1],
        "original_price": [-1, 19.9, "2000"],
        "sale_price": [-1, 9.9, 2**63],
        "limit_per_buyer": [-1, True],
        "price": [1000],
    },
}


def good_fields(shop, sale, level):
    return {
        "activity": {"title": "Spring"},
        "session": session_fields(shop.clock, sale.activity_id),
        "product": product_fields(sale.id, "NEW"),
    }[level]


@pytest.mark.parametrize("level, field", [(level, field) for level in BAD_VALUES for field in BAD_VALUES[level]])
def test_a_bad_value_is_refused_in_a_create_and_in_a_change(shop, level, field):
    sale = shop.draft_sale()
    before = shop.admin.list(level)
    for value in BAD_VALUES[level][field]:
        shop.admin.post(level, good_fields(shop, sale, level) | {field: value}).invalid(field)
        sale.change(level, {"title": "Half saved", field: value}).invalid(field)
    assert shop.admin.list(level) == before


@pytest.mark.parametrize("level", BAD_VALUES)
def test_a_missing_field_is_named(shop, level):
    fields = good_fields(shop, shop.draft_sale(), level)
    for missing in fields:
        rest = {name: value for name, value in fields.items() if name != missing}
        shop.admin.post(level, rest).invalid(missing)


def test_a_parent_must_exist(shop):
    sale = shop.draft_sale()
    shop.admin.delete(sale.path("activity")).ok()
    for level in ("session", "product"):
        assert shop.admin.post(level, good_fields(shop, sale, level)).outcome in ("not_found", "invalid_request")
        assert shop.admin.list(level) == []


def test_a_session_ends_after_it_starts(shop):
    sale = shop.draft_sale()
    empty_window = good_fields(shop, sale, "session") | {"starts_at": sale.ends_at, "ends_at": sale.ends_at}
    shop.admin.post("session", empty_window).invalid("starts_at", "ends_at")
    sale.change("session", {"ends_at": shop.clock.after(-DAY)}).invalid("starts_at", "ends_at")
    sale.change("session", {"starts_at": shop.clock.after(DAY)}).invalid("starts_at", "ends_at")


def test_an_activity_bounds_its_sessions(shop):
    bounds = {"starts_at": shop.clock.after(DAY), "ends_at": shop.clock.after(2 * DAY)}
    activity_id = shop.create_activity(**bounds)
    shop.admin.post("session", session_fields(shop.clock, activity_id, DAY - HOUR)).invalid("starts_at")
    shop.admin.post("session", session_fields(shop.clock, activity_id, 2 * DAY - HOUR)).invalid("ends_at")
    sale = shop.draft_sale(activity_id=activity_id, **bounds)
    sale.change("activity", {"ends_at": shop.clock.after(DAY + HOUR)}).invalid("ends_at")


@pytest.mark.parametrize("field, value", [("limit", 0), ("limit", 1001), ("limit", "x"), ("cursor", "?"), ("page", 2)])
def test_a_bad_list_parameter_is_named(shop, field, value):
    shop.admin.get("activity", **{field: value}).invalid(field)
    shop.admin.get("order", **{field: value}).invalid(field)
    shop.api.get("order", **{field: value}).invalid(field)


def test_a_session_is_not_paused_or_cancelled_by_writing_its_status(shop, alice):
    sale = shop.publish_sale()
    for level in ("activity", "session"):
        sale.change(level, {"status": "ended"}).invalid("status")
        sale.change(level, sale.read(level) | {"status": "pending"}).ok()
        for status in ("paused", "cancelled"):
            sale.change(level, sale.read(level) | {"status": status}).invalid("status")
    alice.buy(sale)
