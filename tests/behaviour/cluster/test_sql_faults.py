"""The database, or the way to it, fails in mid-rush."""

import pytest

from harness.long_rush import LongRush
from harness.waiting import eventually


def test_the_database_killed_and_restarted_in_mid_rush_breaks_no_promise(proxy, shop, stores):
    with LongRush(shop) as rush:
        with rush.fault():
            proxy.before_orders_are_written(stores.mysql.kill)
            eventually(lambda: proxy.struck.is_set() and "busy" in rush.setbacks)
            stores.mysql.start()
        rush.assert_promises_kept()


@pytest.mark.parametrize("delivered", [False, True], ids=["before the server has it", "after the server has it"])
def test_a_connection_cut_during_commit_in_mid_rush_breaks_no_promise(proxy, shop, node, delivered):
    with LongRush(shop) as rush:
        with rush.fault():
            proxy.cut_at_commit(delivered)
            eventually(proxy.struck.is_set)
        rush.assert_promises_kept()
    assert "the outcome of a commit is unknown" in node.log
    assert sorted(event["order"]["id"] for event in shop.events() if event["type"] == "order.reserved") == sorted(
        order["id"] for order in rush.orders()
    )


def test_one_stock_row_changed_from_outside_stops_a_whole_basket(shop, stores):
    sale = shop.publish_sale({"A": 5, "B": 6, "C": 7})
    stores.mysql.query("UPDATE products SET stock = 0 WHERE stock = 6")
    (reply,) = shop.rush(shop.submissions(sale, 1, {"A": 1, "B": 1, "C": 1}))
    assert (reply.outcome, reply.json["sku"]) == ("sold_out", "B")
    assert stores.mysql.query("SELECT SUM(held) FROM products").split() == ["0"]
    stores.mysql.query("UPDATE products SET stock = 6 WHERE stock = 0")
    shop.deployment.crash_and_restart()
    # The gate may have followed the first change, and is put right soon after the start.
    eventually(lambda: shop.audit()["problems"], [])
