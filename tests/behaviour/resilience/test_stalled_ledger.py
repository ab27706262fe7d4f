"""A slow ledger means `queued` or `busy`, never a false answer."""

import pytest

from harness.buyer import ASYNC
from harness.crowd import Crowd, outcomes
from harness.ledger import stalled_ledger
from harness.waiting import allow_background_work, eventually


@pytest.fixture
def shop(embedded_shop):
    return embedded_shop


def test_an_order_that_cannot_be_written_yet_is_queued_and_then_reserved(shop, alice):
    sale = shop.publish_sale(5)
    with stalled_ledger(shop.node):
        queued = alice.submit(sale, key="k").ok(202)
        assert queued["status"] == "queued"
        assert alice.order(queued)["status"] == "queued"
        assert alice.send(alice.submission(sale, key="k").with_headers(ASYNC)).ok(202)["id"] == queued["id"]
        alice.submit(sale, {"A": 2}, key="k").refused(422, "key_reused")
    eventually(lambda: alice.order(queued)["status"], "reserved")
    assert alice.buy(sale, key="k")["id"] == queued["id"]
    assert sale.counts() == (4, 1, 0)


def test_a_cancel_that_shares_a_commit_with_its_queued_order_cancels_it(shop, alice, bob):
    sale = shop.publish_sale(2)
    with stalled_ledger(shop.node):
        bob.send(bob.submission(sale).with_headers(ASYNC)).ok(202)
        allow_background_work()
        queued = alice.send(alice.submission(sale).with_headers(ASYNC)).ok(202)
        cancelling = Crowd(shop.deployment, [alice.request("POST", f"order/{queued['id']}/cancel")])
        allow_background_work()
    with cancelling:
        assert [reply.ok()["status"] for reply in cancelling.replies()] == ["cancelled"]


def test_a_unit_that_is_only_queued_for_is_busy_rather_than_sold_out(shop, alice, bob):
    sale = shop.publish_sale(1)
    with stalled_ledger(shop.node):
        queued = alice.send(alice.submission(sale).with_headers(ASYNC)).ok(202)
        reply = bob.submit(sale)
        reply.refused(503, "busy")
        assert int(reply.headers["retry-after"]) >= 1
    eventually(lambda: alice.order(queued)["status"], "reserved")
    bob.submit(sale).refused(409, "sold_out")


@pytest.mark.settings(queue_size=5)
def test_a_full_queue_answers_busy_and_the_same_keys_win_later(shop):
    sale = shop.publish_sale(40)
    requests = shop.submissions(sale, 40)
    with stalled_ledger(shop.node):
        replies = [shop.deployment.send(request.with_headers(ASYNC)) for request in requests]
    assert set(outcomes(replies)) == {202, "busy"}
    assert 5 <= outcomes(replies)[202] <= 10
    assert all("retry-after" in reply.headers for reply in replies if reply.status == 503)
    assert outcomes(shop.rush(requests)) == {201: 40}
    assert sale.counts() == (0, 40, 0)


def test_losers_and_browsers_are_answered_while_the_ledger_is_stalled(shop, alice, bob):
    sale = shop.publish_sale({"A": 1, "B": 1})
    alice.buy(sale)
    with stalled_ledger(shop.node):
        bob.send(bob.submission(sale, {"B": 1}).with_headers(ASYNC)).ok(202)
        bob.submit(sale).refused(409, "sold_out")
        eventually(lambda: sale.listed("available"), 0)
    eventually(lambda: sale.counts("B"), (0, 1, 0))


def test_a_claim_queued_behind_a_pause_is_rejected_and_not_remembered(shop, alice):
    sale = shop.publish_sale(1)
    pause = shop.admin.request("PUT", sale.path("session"), {"enabled": False})
    with shop.node.connect(pause.side) as operator:
        with stalled_ledger(shop.node):
            operator.write(pause.encode())
            allow_background_work()
            queued = alice.send(alice.submission(sale, key="k").with_headers(ASYNC)).ok(202)
        operator.read_reply().ok()
    eventually(lambda: alice.order(queued)["status"], "rejected")
    assert alice.order(queued)["reason"] == "paused"
    assert sale.orders() == alice.list("order") == []
    assert [order["id"] for order in sale.orders(status="rejected")] == [queued["id"]]
    assert sale.counts() == (1, 0, 0)
    sale.resume("session")
    assert alice.buy(sale, key="k")["status"] == "reserved"


def test_a_queued_order_lost_in_a_crash_is_unknown_and_its_key_can_be_sent_again(shop, alice):
    sale = shop.publish_sale(1)
    with stalled_ledger(shop.node):
        queued = alice.send(alice.submission(sale, key="k").with_headers(ASYNC)).ok(202)
        shop.node.kill()
    shop.node.start()
    alice.get(f"order/{queued['id']}").refused(404, "not_found")
    alice.buy(sale, key="k")
    assert sale.counts() == (0, 1, 0)


def test_nothing_is_acknowledged_before_it_is_written(shop, alice, bob):
    sale = shop.publish_sale(5)
    order = alice.buy(sale)
    writes = [
        bob.submission(sale),
        shop.api.request("POST", f"order/{order['id']}/pay", {"payment_id": "p"}),
        shop.admin.request("POST", f"{sale.path('product')}/stock", {"add": 1}),
    ]
    with stalled_ledger(shop.node), Crowd(shop.deployment, writes) as crowd:
        allow_background_work()
        shop.node.kill()
        assert [reply for reply in crowd.surviving_replies() if reply and reply.status in (200, 201)] == []
    shop.node.start()
    assert sale.counts() == (4, 1, 0)


def test_a_buyer_who_hangs_up_while_waiting_finds_the_order_by_its_key(shop, alice):
    sale = shop.publish_sale(1)
    with stalled_ledger(shop.node), Crowd(shop.deployment, [alice.submission(sale, key="k")]):
        allow_background_work()
    eventually(sale.counts, (0, 1, 0))
    assert alice.buy(sale, key="k")["status"] == "reserved"
