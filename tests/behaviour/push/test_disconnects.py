"""`release_on_disconnect_seconds`."""

from contextlib import closing

import pytest

from harness.client import pick
from harness.ledger import execute
from harness.shop import Shop
from harness.tab import ORDER_CHECKED, Tab, channel_of
from harness.waiting import allow_background_work, eventually

GRACE = 20


@pytest.fixture
def sale(shop):
    return shop.publish_sale(release_on_disconnect_seconds=GRACE)


@pytest.fixture
def listen(open_tab):
    """Opens a tab for a buyer who has a reserved order."""

    def listening_tab(buyer, node=0):
        tab = open_tab(node).listen_as(buyer)
        tab.expect(ORDER_CHECKED)
        return tab

    return listening_tab


def let_pass(shop, seconds):
    """The nodes first notice who has come and gone."""
    allow_background_work()
    shop.clock.advance(seconds)


def statuses_after(shop, seconds, *orders):
    let_pass(shop, seconds)
    allow_background_work()
    return [shop.order(order)["status"] for order in orders]


def test_an_order_is_released_that_long_after_its_buyer_closes_or_unsubscribes(shop, sale, alice, bob, listen):
    orders = [alice.buy(sale), bob.buy(sale)]
    listen(alice).close()
    listen(bob, -1).send("pusher:unsubscribe", channel=channel_of(bob))
    assert statuses_after(shop, GRACE - 5, *orders) == ["reserved", "reserved"]
    shop.clock.advance(5)
    eventually(sale.counts, (10, 0, 0))
    for order in orders:
        assert pick(shop.order(order), "status", "reason") == ("expired", "disconnected")
        assert shop.event_types(order) == ["order.reserved", "order.expired"]


def test_a_jump_of_the_clock_neither_shortens_that_time_nor_stops_the_release(shop, sale, alice, listen):
    order = alice.buy(sale)
    listen(alice).close()
    allow_background_work()
    shop.clock.jump(120)
    assert statuses_after(shop, GRACE - 5, order) == ["reserved"]
    shop.clock.advance(5)
    eventually(lambda: shop.order(order).get("reason"), "disconnected")


def test_a_buyer_who_leaves_before_their_node_has_heard_of_the_win_is_released(shop, sale, open_tab):
    elsewhere = Shop.on(shop.deployment.nodes[-1])
    for buyer in (elsewhere.buyer() for _ in range(10)):
        tab = open_tab().listen_as(buyer)
        buyer.buy(sale)
        tab.close()
    let_pass(shop, GRACE)
    eventually(sale.counts, (10, 0, 0))


def test_a_buyer_who_returns_on_any_node_keeps_the_order(shop, sale, alice, bob, listen):
    orders = [alice.buy(sale), bob.buy(sale)]
    listen(alice).close()
    listen(bob).close()
    let_pass(shop, GRACE - 5)
    listen(alice, 0)
    listen(bob, -1)
    assert statuses_after(shop, 2 * GRACE, *orders) == ["reserved", "reserved"]


def test_a_second_tab_on_any_node_keeps_the_order_until_it_closes_too(shop, sale, alice, bob, listen):
    orders = [alice.buy(sale), bob.buy(sale)]
    second_tabs = [listen(alice, 0), listen(bob, -1)]
    listen(alice).close()
    listen(bob).close()
    assert statuses_after(shop, 2 * GRACE, *orders) == ["reserved", "reserved"]
    for tab in second_tabs:
        tab.close()
    let_pass(shop, GRACE)
    eventually(sale.counts, (10, 0, 0))


def test_a_confirmed_order_a_buyer_who_never_listened_and_other_sessions_are_left_alone(shop, sale, alice, bob, listen):
    carol = shop.buyer()
    orders = [alice.buy(sale), bob.buy(sale), carol.buy(shop.publish_sale())]
    listen(alice).close()
    listen(carol).close()
    let_pass(shop, 1)
    alice.confirm(orders[0]).ok()
    assert statuses_after(shop, 2 * GRACE, *orders) == ["confirmed", "reserved", "reserved"]


def test_a_buyer_who_is_sent_away_because_their_orders_cannot_be_read_keeps_them(embedded_shop):
    shop, alice = embedded_shop, embedded_shop.buyer()
    order = alice.buy(shop.publish_sale(release_on_disconnect_seconds=GRACE))
    execute(shop.node, "ALTER TABLE orders RENAME TO hidden")
    with closing(Tab(shop.node)) as tab:
        assert tab.listen_as(alice).close_code() == 4100
    execute(shop.node, "ALTER TABLE hidden RENAME TO orders")
    allow_background_work()
    assert statuses_after(shop, 2 * GRACE, order) == ["reserved"]


@pytest.mark.parametrize("end", ["kill", "terminate"])
def test_the_end_of_a_node_releases_nothing(shop, sale, alice, listen, end):
    order = alice.buy(sale)
    tab = listen(alice)
    node = shop.deployment.nodes[0]
    allow_background_work()
    getattr(node.process, end)()
    tab.read_to_end()
    node.wait()
    node.start()
    assert statuses_after(shop, 2 * GRACE, order) == ["reserved"]
