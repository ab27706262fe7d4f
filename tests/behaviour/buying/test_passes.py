"""The hidden link: a pass for one buyer and one session, never issued before opening."""

import pytest

from harness.clock import HOUR, parse_time


@pytest.fixture
def sale(shop):
    return shop.publish_sale(entry="link", limit=None, pass_seconds=90)


@pytest.mark.one_back_end
def test_no_pass_is_given_outside_the_window(shop, alice):
    sale = shop.publish_sale(entry="link", opens_in=HOUR)
    assert "pass" not in alice.enter(sale).refused(409, "not_started")
    shop.clock.move_past(sale.starts_at)
    alice.buy(sale, link_pass=alice.enter(sale).ok()["pass"])
    shop.clock.move_past(sale.ends_at)
    alice.enter(sale).refused(409, "ended")


@pytest.mark.one_back_end
def test_entering_needs_a_token(shop, sale):
    shop.visitor.post("seckill/enter", {"session_id": sale.id}).refused(401, "unauthorized")


@pytest.mark.one_back_end
def test_a_missing_or_altered_pass_buys_nothing(sale, alice):
    good = alice.enter(sale).ok()["pass"]
    altered = [good[:at] + ("2" if good[at] == "1" else "1") + good[at + 1:] for at in range(len(good) - 1)]
    for bad in (None, "guess", good[:-2], good + "AA", *altered):
        alice.submit(sale, link_pass=bad).refused(403, "pass_required")
    assert sale.counts() == (10, 0, 0)


@pytest.mark.one_back_end
def test_a_pass_is_for_one_buyer_and_one_session(shop, sale, alice, bob):
    link_pass = alice.enter(sale).ok()["pass"]
    sibling = shop.publish_sale(entry="link", activity_id=sale.activity_id)
    bob.submit(sale, link_pass=link_pass).refused(403, "pass_required")
    alice.submit(sibling, link_pass=link_pass).refused(403, "pass_required")
    shop.buyer(token=link_pass).get("order").refused(401, "unauthorized")
    alice.buy(sale, link_pass=link_pass)


def test_a_pass_lapses_and_a_new_one_can_be_had(shop, sale, alice):
    entry = alice.enter(sale).ok()
    assert parse_time(entry["expires_at"]) == pytest.approx(shop.clock.now() + 90, abs=10)
    shop.clock.advance(60)
    alice.buy(sale, link_pass=entry["pass"])
    shop.clock.move_past(entry["expires_at"])
    alice.submit(sale, link_pass=entry["pass"]).refused(403, "pass_required")
    alice.buy(sale, link_pass=alice.enter(sale).ok()["pass"])


@pytest.mark.one_back_end
def test_a_client_that_always_enters_can_buy_from_a_direct_session(shop, alice):
    sale = shop.publish_sale(entry="direct")
    alice.buy(sale, link_pass=alice.enter(sale).ok()["pass"])


def test_the_entry_can_be_changed_in_mid_sale(sale, alice):
    sale.change("session", {"entry": "direct"}).ok()
    alice.buy(sale)
    sale.change("session", {"entry": "link"}).ok()
    alice.submit(sale).refused(403, "pass_required")
