"""One node at a time sends the webhooks."""

from contextlib import closing

import pytest

from harness.outbox import EMPTY, backlog, feed_seqs
from harness.receiver import Receiver
from harness.waiting import eventually


@pytest.fixture
def receiver(deployment):
    """The path of a webhook is the number of the node that sent it. Ask for it before `shop`."""
    with closing(Receiver()) as listening:
        for number, node in enumerate(deployment.nodes):
            node.flags["webhook_url"] = f"{listening.url}/{number}"
        yield listening


@pytest.mark.parametrize("end, seconds", [("kill", 7), ("stop", 0)])
def test_one_node_sends_and_the_other_takes_over_what_it_left(receiver, shop, sides, end, seconds):
    sale = shop.publish_sale(20)
    shop.rush(shop.submissions(sale, 10))
    eventually(lambda: backlog(shop), EMPTY)
    assert receiver.accepted() == feed_seqs(shop)
    (path,) = {webhook.target for webhook in receiver.attempts}
    sender = int(path[1:])
    survivor = sides[1 - sender]

    receiver.responsive.clear()
    survivor.buyer("alice").buy(sale)
    eventually(lambda: len(receiver.attempts), 11)
    getattr(sides[sender].node, end)()
    receiver.responsive.set()
    shop.clock.advance(seconds)
    eventually(lambda: backlog(survivor), EMPTY)
    interrupted, repeated = receiver.attempts[10:]
    assert (repeated.id, repeated.target) == (interrupted.id, f"/{1 - sender}")
    sides[sender].node.start()
