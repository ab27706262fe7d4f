"""What a buyer's channel carries."""

from harness.shop import Shop
from harness.tab import ORDER_CHECKED, ORDER_UPDATED, channel_of
from harness.waiting import allow_background_work


def test_every_step_of_an_order_reaches_its_buyer_alone_on_whichever_node(shop, alice, bob, open_tab):
    sale = shop.publish_sale()
    tabs, stranger = [open_tab(node).listen_as(alice) for node in (0, -1)], open_tab().listen_as(bob)
    order = Shop.on(shop.deployment.nodes[0]).buyer("alice").buy(sale)
    for tab in tabs:
        assert tab.receive() == (ORDER_CHECKED, channel_of(alice), {"order": order})
    steps = [shop.confirm(order).ok(), shop.pay(order).ok(), shop.refund(order).ok()]
    for tab in tabs:
        assert [tab.expect(ORDER_UPDATED)["order"] for _ in steps] == steps
    assert stranger.unread() == []


def test_an_expiry_is_pushed(shop, alice, open_tab):
    order = alice.buy(shop.publish_sale())
    tab = open_tab(-1).listen_as(alice)
    tab.expect(ORDER_CHECKED)
    shop.clock.move_past(order["expires_at"])
    assert tab.expect(ORDER_UPDATED)["order"]["status"] == "expired"


def test_a_result_that_came_before_the_listener_still_arrives(shop, alice, open_tab):
    order = alice.buy(shop.publish_sale())
    shop.clock.advance(10)
    for node in (0, -1):
        assert open_tab(node).listen_as(alice).expect(ORDER_CHECKED) == {"order": order}


def test_only_reserved_orders_are_replayed_also_after_a_crash(shop, alice, open_tab):
    sale = shop.publish_sale(limit=4)
    reserved, confirmed, paid, cancelled = [alice.buy(sale) for _ in range(4)]
    alice.confirm(confirmed).ok()
    shop.pay(paid).ok()
    alice.cancel(cancelled).ok()
    shop.deployment.crash_and_restart()
    tab = open_tab().listen_as(alice)
    assert tab.expect(ORDER_CHECKED) == {"order": reserved}
    assert tab.unread() == []


def test_subscribing_twice_delivers_once_and_unsubscribing_ends_it(shop, alice, open_tab):
    sale = shop.publish_sale()
    twice, left = open_tab().listen_as(alice).listen_as(alice), open_tab().listen_as(alice)
    left.send("pusher:unsubscribe", channel=channel_of(alice))
    assert left.unread() == []
    alice.buy(sale)
    twice.expect(ORDER_CHECKED)
    allow_background_work()
    assert twice.unread() == left.unread() == []
