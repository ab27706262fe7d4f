"""Waiting on the event feed."""

import time

from harness.messages import PRIVATE
from harness.waiting import allow_background_work


def start_waiting(shop, node, **query):
    connection = node.connect(PRIVATE)
    connection.write(shop.api.request("GET", "events", wait=30, **query).encode())
    return connection


def test_a_commit_on_any_node_answers_the_waiting_requests(shop, alice):
    sale = shop.publish_sale()
    nodes = shop.deployment.nodes
    with start_waiting(shop, nodes[0], after=0) as first, start_waiting(shop, nodes[-1], after=0) as last:
        sale.add_stock(1).ok()  # A commit without an event.
        allow_background_work()
        order, bought = alice.buy(sale), time.monotonic()
        for connection in (first, last):
            assert [event["order"] for event in connection.read_reply().ok()["items"]] == [order]
        assert time.monotonic() - bought < 2


def test_only_a_good_cursor_at_the_end_waits_and_then_gets_an_empty_page(shop, alice):
    alice.buy(shop.publish_sale())
    (event,) = shop.api.get("events", after=0, wait=100_000).ok()["items"]
    shop.api.get("events", after=event["seq"] + 1, wait=30).refused(409, "cursor_invalid")
    for wait in (-1, "soon"):
        shop.api.get("events", wait=wait).invalid("wait")
    started = time.monotonic()
    assert shop.api.get("events", after=event["seq"], wait=1).ok()["items"] == []
    assert 1 <= time.monotonic() - started < 3


def test_a_stopping_node_answers_its_waiting_requests(shop):
    node = shop.deployment.nodes[0]
    with start_waiting(shop, node, after=0) as connection:
        allow_background_work()
        node.process.terminate()
        assert connection.read_reply().ok()["items"] == []
    assert node.wait() == 0
    node.start()
