"""Starting, refusing to start, and stopping."""

import signal
import time
from contextlib import ExitStack, closing, suppress

import pytest

from harness.buyer import ASYNC
from harness.client import ids
from harness.connection import Connection
from harness.crowd import Crowd, orders_won, outcomes
from harness.ledger import execute, ledger_path, stalled_ledger
from harness.messages import PRIVATE, PUBLIC, Request
from harness.node import Node
from harness.shop import Shop
from harness.waiting import allow_background_work, eventually


@pytest.fixture
def shop(embedded_shop):
    return embedded_shop


@pytest.fixture
def second_node(tmp_path, clock, settings):
    with closing(Node(tmp_path / "second", clock, settings)) as unstarted:
        yield unstarted


@pytest.fixture
def used_node(node):
    """Stopped after a sale."""
    node.start()
    shop = Shop.on(node)
    shop.rush(shop.submissions(shop.publish_sale(100), 60))
    node.stop()
    return node


@pytest.mark.parametrize("side", [PUBLIC, PRIVATE])
def test_both_ports_tell_their_health_to_anyone_even_with_the_switch_off(shop, side):
    shop.admin.put("switch", {"enabled": False}).ok()
    assert [shop.node.send(Request(side, "GET", path)).status for path in ("/healthz", "/readyz")] == [200, 200]


def test_a_second_server_on_the_same_data_is_refused_and_the_first_sells_on(shop, alice, second_node):
    sale = shop.publish_sale()
    second_node.flags["data"] = shop.node.data
    assert str(shop.node.data) in second_node.start_refused()
    alice.buy(sale)


@pytest.mark.parametrize("flag, side", [("listen", PUBLIC), ("admin_listen", PRIVATE)])
def test_a_port_in_use_stops_the_start_and_is_named(shop, second_node, flag, side):
    second_node.flags[flag] = shop.node.address(side)
    assert shop.node.address(side) in second_node.start_refused()


def test_a_data_folder_that_cannot_be_made_stops_the_start_and_is_named(node):
    node.data.write_text("a file is in the way")
    assert str(node.data) in node.start_refused()


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"", id="emptied"),
        pytest.param(lambda data: b"not a database" * 1000, id="overwritten"),
        pytest.param(lambda data: data[:len(data) // 2], id="cut in half"),
        pytest.param(lambda data: data[:4096].ljust(len(data), b"\0"), id="zeroed after the first page"),
    ],
)
def test_a_damaged_ledger_never_starts_as_full_stock_and_is_left_as_found(used_node, damage):
    ledger = ledger_path(used_node)
    execute(used_node, "PRAGMA wal_checkpoint(TRUNCATE)")
    damaged = damage(ledger.read_bytes())
    ledger.write_bytes(damaged)
    for _ in range(2):
        assert "ledger.db" in used_node.start_refused()
    assert ledger.read_bytes() == damaged


def test_a_ledger_from_a_newer_version_is_refused(used_node):
    execute(used_node, "UPDATE meta SET version = version + 1")
    said = used_node.start_refused()
    assert "ledger.db" in said
    assert "version" in said


@pytest.mark.parametrize("stop_signal", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
def test_stopping_answers_the_requests_in_flight(shop, stop_signal):
    sale = shop.publish_sale(50)
    with stalled_ledger(shop.node):
        crowd = Crowd(shop.deployment, shop.submissions(sale, 50))
        allow_background_work()
        shop.node.process.send_signal(stop_signal)
        allow_background_work()
    with crowd:
        replies = crowd.replies()
    assert set(outcomes(replies)) <= {201, 202}
    assert shop.node.wait() == 0
    shop.node.start()
    assert sorted(ids(sale.orders())) == sorted(reply.json["id"] for reply in replies)


def test_stopping_writes_the_orders_that_were_queued(shop, alice):
    sale = shop.publish_sale()
    with stalled_ledger(shop.node):
        queued = alice.send(alice.submission(sale).with_headers(ASYNC)).ok(202)
        shop.node.process.terminate()
        allow_background_work()
    assert shop.node.wait() == 0
    shop.node.start()
    assert alice.order(queued)["status"] == "reserved"


def test_stopping_in_mid_rush_leaves_no_order_that_its_buyer_was_not_told_of(shop):
    sale = shop.publish_sale(500)
    with Crowd(shop.deployment, shop.submissions(sale, 500)) as crowd:
        shop.node.process.terminate()
        told = orders_won(reply for reply in crowd.surviving_replies() if reply)
    assert shop.node.wait() == 0
    shop.node.start()
    assert sorted(ids(sale.orders())) == sorted(ids(told))


def refuses_connections(node):
    try:
        node.connect().close()
    except ConnectionError:
        return True
    return False


def buy_as_the_server_stops(shop, sale):
    """Requests arrive on idle connections while a stopping server gets no CPU. Returns the orders that were told."""
    node, told = shop.node, []
    with ExitStack() as stack:
        connections = [stack.enter_context(node.connect()) for _ in range(20)]
        for connection in connections:
            connection.exchange(Request(PUBLIC, "GET", "/healthz")).ok()
        node.process.terminate()
        eventually(lambda: refuses_connections(node))
        node.process.send_signal(signal.SIGSTOP)
        for connection, request in zip(connections, shop.submissions(sale, 20)):
            connection.write(request.encode())
        allow_background_work()
        node.process.send_signal(signal.SIGCONT)
        for connection in connections:
            with suppress(ConnectionError):
                told.append(connection.read_reply().created())
    assert node.wait() == 0
    node.start()
    return told


@pytest.mark.settings(threads=1)
def test_a_request_that_meets_the_closing_of_idle_connections_is_answered_if_it_is_stored(shop):
    sale = shop.publish_sale(100)
    # Now and then the server has closed them all before it is frozen.
    told = [order for _ in range(3) for order in buy_as_the_server_stops(shop, sale)]
    assert sorted(ids(sale.orders())) == sorted(ids(told))
    assert told


def test_stopping_does_not_reset_a_connection_whose_answers_are_still_on_their_way(shop):
    sale = shop.publish_sale(100)
    *purchases, late = shop.submissions(sale, 13)
    with Connection(shop.node.ports[PUBLIC], receive_buffer=1024) as slow:
        slow.write(b"".join(purchase.encode() for purchase in purchases))
        eventually(lambda: len(sale.orders()), 12)
        shop.node.process.terminate()
        allow_background_work()
        allow_background_work()
        slow.write(late.encode())
        told = [slow.read_reply().created() for _ in range(13)]
    assert shop.node.wait() == 0
    shop.node.start()
    assert sorted(ids(sale.orders())) == sorted(ids(told))


def test_a_request_that_is_whole_too_late_to_be_answered_is_refused(shop, alice):
    sale = shop.publish_sale()
    purchase = alice.submission(sale)
    with shop.node.connect() as slow:
        slow.write(purchase.with_headers({"Expect": "100-continue"}).head())
        assert slow.read_reply().status == 100
        shop.node.process.terminate()
        eventually(lambda: refuses_connections(shop.node))
        time.sleep(6.1)
        slow.write(purchase.body)
        slow.read_reply().refused(503, "busy")
    assert shop.node.wait() == 0
    shop.node.start()
    assert sale.orders() == []


def test_idle_connections_do_not_hold_up_stopping(node):
    node.start()
    with node.connect() as idle:
        assert idle.exchange(Request(PUBLIC, "GET", "/healthz")).status == 200
        node.stop()
        assert idle.is_closed_by_server()
