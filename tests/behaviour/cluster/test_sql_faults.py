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
