"""From 30 minutes before a published session starts, changing it needs a reason."""

import pytest

from harness.clock import MINUTE
from harness.sale import OVERRIDE

# One for each route. tests/rules/editor_test.cpp has the other fields.
LOCKED_CHANGES = [
    ("activity", {"limit_per_buyer": 2}),
    ("session", {"title": "New"}),
    ("product", {"sale_price": 1100}),
]


@pytest.fixture
def sale(shop):
    return shop.publish_sale(opens_in=10 * MINUTE)


@pytest.mark.one_back_end
def test_the_lock_closes_thirty_minutes_before_the_start(shop):
    sale = shop.publish_sale(opens_in=31 * MINUTE)
    assert sale.change("session", {"title": "In time"}).ok()["locked"] is False
    shop.clock.advance(MINUTE + 1)
    assert sale.read("session")["locked"] is True
    sale.change("session", {"title": "Too late"}).refused(409, "locked")
    shop.clock.move_past(sale.starts_at)
    sale.change("session", {"title": "Far too late"}).refused(409, "locked")


@pytest.mark.parametrize("level, change", LOCKED_CHANGES, ids=str)
def test_a_locked_change_needs_a_reason_which_is_logged(shop, sale, level, change):
    before = sale.read(level)
    sale.change(level, change).refused(409, "locked")
    assert sale.read(level) == before
    assert sale.change(level, change | OVERRIDE).ok() != before
    assert shop.admin.list("log", object_id=before["id"])[0]["override_reason"] == OVERRIDE["override_reason"]


def test_the_reason_may_be_in_the_query(shop, sale):
    shop.admin.put(sale.path("product"), {"title": "New"}, override_reason="错别字 & more").ok()
    assert shop.admin.list("log")[0]["override_reason"] == "错别字 & more"


@pytest.mark.one_back_end
def test_an_empty_reason_is_no_reason(sale):
    assert sale.change("product", {"title": "New", "override_reason": ""}).outcome in ("locked", "invalid_request")


@pytest.mark.one_back_end
def test_adding_a_product_is_locked(sale):
    sale.add_product("B").refused(409, "locked")
    sale.add_product("B", **OVERRIDE).created()


@pytest.mark.one_back_end
@pytest.mark.parametrize("level", ["activity", "session", "product"])
def test_deleting_is_locked(shop, sale, level):
    shop.admin.delete(sale.path(level)).refused(409, "locked")
    shop.admin.delete(sale.path(level), **OVERRIDE).ok()


@pytest.mark.one_back_end
def test_the_emergency_controls_and_unchanged_values_are_never_locked(sale):
    for level in ("activity", "session", "product"):
        sale.pause(level)
        sale.resume(level)
    sale.change("session", {"entry": "link", "admit_per_second": 5, "starts_at": sale.starts_at}).ok()
    sale.change("product", {"sale_price": 1000, "stock": 10}).ok()
    sale.change("activity", {"title": "Renamed"}).ok()
    sale.add_stock(1).ok()
    sale.cancel().ok()


@pytest.mark.one_back_end
def test_the_lock_shows_what_the_price_guard_found(sale):
    for reply, sku in ((sale.change("product", {"sale_price": 10}), "A"), (sale.add_product("B", sale_price=10), "B")):
        assert [product["sku"] for product in reply.refused(409, "locked")["products"]] == [sku]
    assert "products" not in sale.change("product", {"sale_price": 1100}).refused(409, "locked")
