"""Changing stock, and stock that comes back."""

import pytest

from harness.client import pick
from harness.clock import DAY
from harness.crowd import orders_won, outcomes
from harness.sale import OVERRIDE
from harness.waiting import eventually


def test_stock_is_added_and_removed_during_a_sale(shop, alice):
    sale = shop.publish_sale(5)
    alice.buy(sale)
    assert pick(sale.add_stock(3).ok(), "stock", "available", "held") == (8, 7, 1)
    assert pick(sale.add_stock(-7).ok(), "stock", "available", "held") == (1, 0, 1)
    shop.buyer().submit(sale).refused(409, "sold_out")


def test_held_and_sold_units_cannot_be_removed(shop, alice, bob):
    sale = shop.publish_sale(5)
    alice.buy(sale)
    shop.pay(bob.buy(sale)).ok()
    sale.add_stock(-4).refused(409, "stock_in_use")
    assert sale.counts() == (3, 1, 1)


@pytest.mark.one_back_end
def test_a_bad_stock_change_is_named(shop):
    sale = shop.publish_sale(5)
    for units in (1.5, "3", None, 2**63 - 1, 2**64):
        sale.add_stock(units).invalid("add")
    assert sale.add_stock(-(2**63)).outcome in ("invalid_request", "stock_in_use")
    assert sale.counts() == (5, 0, 0)


def test_a_stock_change_repeated_with_its_key_happens_once(shop):
    sale = shop.publish_sale({"A": 5, "B": 5})
    change = shop.admin.request("POST", f"{sale.path('product')}/stock", {"add": 3}, key="k")
    assert outcomes(shop.rush([change] * 10)) == {200: 10}
    shop.deployment.crash_and_restart()
    assert shop.admin.send(change).ok()["stock"] == 8
    sale.add_stock(4, key="k").refused(422, "key_reused")
    sale.add_stock(3, "B", key="k").refused(422, "key_reused")


def test_stock_is_set_directly_only_before_opening(shop):
    sale = shop.publish_sale(5, opens_in=DAY)
    assert sale.change("product", {"stock": 7}).ok()["available"] == 7
    shop.clock.move_past(sale.starts_at)
    sale.change("product", {"stock": 9} | OVERRIDE).refused(409, "use_stock_route")
    assert outcomes(shop.rush(shop.submissions(sale, 10))) == {201: 7, "sold_out": 3}


def test_saving_a_stale_form_does_not_restore_sold_units(shop):
    sale = shop.publish_sale(20)
    form = sale.read("product")
    for order in orders_won(shop.rush(shop.submissions(sale, 5))):
        shop.pay(order).ok()
    assert sale.change("product", form | {"title": "New title"} | OVERRIDE).ok()["title"] == "New title"
    assert sale.counts() == (15, 0, 5)
    assert outcomes(shop.rush(shop.submissions(sale, 20))) == {201: 15, "sold_out": 5}


def test_saving_a_stale_form_does_not_undo_a_stock_change(shop):
    sale = shop.publish_sale(20)
    form = sale.read("product")
    sale.add_stock(-15).ok()
    sale.change("product", form | {"title": "New title"} | OVERRIDE).refused(409, "use_stock_route")
    assert sale.counts() == (5, 0, 0)


@pytest.mark.parametrize("way", ["buyer cancels", "shop cancels", "expiry", "refund", "added stock"])
def test_a_sold_out_sale_sells_exactly_the_units_that_come_back(shop, way):
    sale = shop.publish_sale(5)
    orders = orders_won(shop.rush(shop.submissions(sale, 8)))
    for order in orders[2:]:
        shop.confirm(order).ok()
    eventually(lambda: sale.listed("status"), "sold_out")

    give_back = {
        "buyer cancels": lambda order: shop.buyer(order["buyer"]).cancel(order).ok(),
        "shop cancels": lambda order: shop.cancel(order).ok(),
        "expiry": shop.expire,
        "refund": lambda order: shop.refund(shop.pay(order).ok(), restock=True).ok(),
        "added stock": lambda _: sale.add_stock(1).ok(),
    }[way]
    for order in orders[:2]:
        give_back(order)

    assert sale.status() == "active"
    eventually(lambda: (sale.listed("available"), sale.listed("status")), (2, "active"))
    assert outcomes(shop.rush(shop.submissions(sale, 10))) == {201: 2, "sold_out": 8}
    eventually(lambda: sale.listed("available"), 0)
