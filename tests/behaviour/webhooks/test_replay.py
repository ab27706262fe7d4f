"""The admin's view of deliveries, and sending them again."""

import pytest

from harness.client import pick
from harness.outbox import EMPTY, backlog, deliveries, feed_seqs
from harness.waiting import eventually


def test_events_that_the_shop_calls_gone_are_listed_as_failed_until_they_are_replayed(shop, receiver):
    receiver.answer_with(410)
    shop.rush(shop.submissions(shop.publish_sale(), 3))
    eventually(lambda: backlog(shop), (0, 0, 3))
    events = shop.events()
    assert pick(shop.admin.get("webhook").ok(), "configured", "last_seq") == (True, events[-1]["seq"])
    listed = [pick(each, "event", "attempts", "last_error") for each in deliveries(shop, status="failed", limit=2)]
    assert listed == [(event, 1, "HTTP 410") for event in events]
    assert deliveries(shop, status="retrying") == []
    receiver.answer_with(200)
    shop.admin.post("webhook/replay").ok()
    eventually(lambda: backlog(shop), EMPTY)
    assert receiver.accepted() == feed_seqs(shop)


def test_delivered_events_are_replayed_singly_or_from_a_point_under_their_first_ids(shop, receiver):
    shop.rush(shop.submissions(shop.publish_sale(), 3))
    first, second, third = feed_seqs(shop)
    eventually(lambda: backlog(shop), EMPTY)
    shop.admin.post("webhook/replay", {"seq": first}).ok()
    eventually(receiver.accepted, [first, first, second, third])
    shop.admin.post("webhook/replay", {"after": second}).ok()
    eventually(receiver.accepted, [first, first, second, third, third])
    assert len({each.id for each in receiver.attempts}) == 3


def test_a_replay_from_a_point_counts_each_event_once(shop, receiver):
    receiver.answer_with(410)
    shop.rush(shop.submissions(shop.publish_sale(), 3))
    first, second, third = feed_seqs(shop)
    eventually(lambda: backlog(shop), (0, 0, 3))
    receiver.answer_with(200)
    counts = shop.admin.post("webhook/replay", {"after": first}).ok()
    assert pick(counts, "pending", "retrying", "failed") == (2, 0, 1)
    eventually(lambda: backlog(shop), (0, 0, 1))
    assert receiver.accepted() == [second, third]


@pytest.mark.parametrize("first_answer", [200, 410])
@pytest.mark.parametrize("field, offset", [("after", -1), ("seq", 0)])
def test_an_event_that_is_replayed_while_it_is_being_sent_is_sent_again(shop, receiver, first_answer, field, offset):
    receiver.responsive.clear()
    receiver.answer = lambda webhook: first_answer if webhook is receiver.attempts[0] else 200
    shop.buyer().buy(shop.publish_sale())
    eventually(lambda: len(receiver.attempts), 1)
    shop.admin.post("webhook/replay", {field: receiver.attempts[0].seq + offset}).ok()
    eventually(lambda: len(deliveries(shop)), 1)
    receiver.responsive.set()
    eventually(lambda: backlog(shop), EMPTY)
    assert [each.status for each in receiver.attempts] == [first_answer, 200]


def test_a_bad_replay_or_filter_names_its_field(shop):
    for body in [{"seq": 0}, {"seq": 1}, {"after": -1}, {"after": 1}, {"seq": 1, "after": 0}, {"all": True}]:
        shop.admin.post("webhook/replay", body).invalid(*body)
    shop.admin.get("webhook/delivery", status="lost").invalid("status")
