"""What one node has acknowledged, the other honours at once."""

import pytest

from harness.clock import HOUR
from harness.crowd import Crowd, outcomes
from harness.deployment import cluster
from harness.shop import Shop
from harness.waiting import eventually

# A node also hears of commits by polling, so a single try could pass by luck.
ROUNDS = 20


def turns(sides):
    return [sides if turn % 2 else sides[::-1] for turn in range(ROUNDS)]


@pytest.mark.parametrize("limit", [1, None])
def test_a_retry_on_the_other_node_gets_the_same_order(shop, sides, limit):
    sale = shop.publish_sale(ROUNDS, limit)
    for here, there in turns(sides):
        name = shop.buyer().name
        assert here.buyer(name).buy(sale, key="k") == there.buyer(name).buy(sale, key="k")
    assert sale.counts() == (0, ROUNDS, 0)


def test_a_unit_cancelled_on_one_node_is_sold_by_the_next_request_on_the_other(shop, sides):
    sale = shop.publish_sale(1)
    order = shop.buyer().buy(sale)
    for here, there in turns(sides):
        buyer = there.buyer(shop.buyer().name)
        buyer.submit(sale).refused(409, "sold_out")
        here.cancel(order).ok()
        order = buyer.buy(sale)


@pytest.mark.parametrize("level", ["switch", "activity", "session", "product"])
def test_a_pause_and_its_end_on_one_node_are_honoured_by_the_next_request_on_the_other(shop, sides, level):
    sale = shop.publish_sale(ROUNDS)
    for here, there in turns(sides):
        buyer = there.buyer(shop.buyer().name)
        here.admin.put(sale.path(level), {"enabled": False}).ok()
        assert buyer.submit(sale).outcome == "paused"
        here.admin.put(sale.path(level), {"enabled": True}).ok()
        buyer.buy(sale)


def test_after_selling_out_the_stores_do_not_feel_the_crowd(shop, stores):
    sale = shop.publish_sale(10)
    assert outcomes(shop.rush(shop.submissions(sale, 10))) == {201: 10}
    requests = shop.submissions(sale, 3000)

    def traffic():
        return stores.mysql.status("Questions"), int(stores.redis.info("total_commands_processed"))

    before = traffic()
    with Crowd(shop.deployment, requests) as crowd:
        assert outcomes(crowd.replies()) == {"sold_out": len(requests)}
    statements, commands = (now - then for now, then in zip(traffic(), before))
    assert statements < len(requests) / 4
    assert commands < len(requests) / 10


def test_nodes_that_start_together_on_an_empty_database_make_one_ledger(tmp_path, clock, settings, stores):
    with cluster(tmp_path, clock, settings, stores, size=5) as deployment:
        assert stores.mysql.query("SHOW TABLES") == ""
        deployment.start()
        shop = Shop(deployment, clock)
        assert len({shop.api.get("events").ok()["ledger_id"] for _ in deployment.nodes}) == 1
        assert outcomes(shop.rush(shop.submissions(shop.publish_sale(10), 25))) == {201: 10, "sold_out": 15}
        shop.assert_audit_passes()


def test_nodes_go_by_the_clock_of_the_database(deployment, clock, stores):
    with stores.mysql.setting("init_connect", f"'SET timestamp = UNIX_TIMESTAMP() + {2 * HOUR}'"):
        deployment.start()
        shop = Shop(deployment, clock)
        open_by_the_database, not_yet = (shop.publish_sale(opens_in=hours * HOUR) for hours in (1, 3))
        for name, node in zip(["ann", "ben"], deployment.nodes):
            buyer = Shop.on(node).buyer(name)
            buyer.buy(open_by_the_database)
            buyer.submit(not_yet).refused(409, "not_started")


@pytest.mark.parametrize("path", ["seckill/products", "seckill/queue"])
def test_a_session_is_found_on_one_node_as_soon_as_the_other_has_published_it(sides, path):
    for _ in range(10):
        sale = sides[0].publish_sale()
        sides[1].visitor.get(path, session_id=sale.id).ok()


def test_an_import_does_not_wait_for_an_audit(shop, sides, stores):
    side = sides[0]
    sale = side.draft_sale()
    with stores.mysql.holding("LOCK TABLES orders WRITE"):
        auditing = Crowd(side.deployment, [side.admin.request("GET", "audit")])
        eventually(lambda: "metadata lock" in stores.mysql.query("SHOW PROCESSLIST"))
        assert sale.upload("sku,stock\nA,3\n").ok()["updated"] == 1
        assert not side.logged("reading the ledger failed")
    with auditing:
        assert auditing.replies()[0].ok()["ok"]
