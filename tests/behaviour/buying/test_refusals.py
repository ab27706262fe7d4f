"""When several refusals apply, the buyer hears the first in the documented order."""

import pytest

from harness.clock import HOUR
from harness.crowd import outcomes
from harness.sale import OVERRIDE


def test_refusals_give_way_one_by_one_in_the_documented_order(shop, alice):
    sale = shop.publish_sale(1, entry="link", max_abandoned=1)
    link_pass = alice.enter(sale).ok()["pass"]
    alice.cancel(alice.buy(sale, key="used", link_pass=link_pass)).ok()
    shop.admin.put("block/alice").ok()
    sale.change("session", {"ends_at": shop.clock.after(-1), "enabled": False} | OVERRIDE).ok()
    attempt = {"basket": {"A": 2, "Z": 0}, "key": "used", "expected_total": 1}
    stranger = shop.buyer(token="not-a-token")

    def expect(status, code, buyer=alice):
        buyer.submit(sale, **attempt).refused(status, code)

    expect(400, "invalid_request", stranger)
    attempt["basket"] = {"A": 2, "Z": 1}
    expect(401, "unauthorized", stranger)
    expect(422, "key_reused")
    attempt["key"] = "fresh"
    expect(404, "not_found")
    attempt["basket"] = {"A": 2}
    expect(409, "paused")
    sale.resume("session")
    expect(409, "ended")
    sale.change("session", {"ends_at": shop.clock.after(HOUR)} | OVERRIDE).ok()
    expect(403, "pass_required")
    attempt["link_pass"] = link_pass
    expect(403, "blocked")
    shop.admin.delete("block/alice").ok()
    expect(403, "too_many_abandoned")
    sale.change("session", {"max_abandoned": 5} | OVERRIDE).ok()
    expect(409, "price_changed")
    attempt["expected_total"] = 2000
    expect(409, "limit_reached")
    sale.change("product", {"limit_per_buyer": 2} | OVERRIDE).ok()
    expect(409, "sold_out")
    sale.add_stock(1).ok()
    alice.buy(sale, **attempt)


@pytest.mark.one_back_end
def test_before_opening_a_pause_comes_first_and_a_missing_pass_later(shop, alice):
    sale = shop.publish_sale(entry="link", opens_in=HOUR)
    alice.submit(sale).refused(409, "not_started")
    sale.pause("product")
    alice.submit(sale).refused(409, "paused")


@pytest.mark.one_back_end
@pytest.mark.parametrize("basket", [{"A": 1, "B": 2}, {"B": 2, "A": 1}], ids="".join)
def test_a_limit_on_any_line_comes_before_a_sold_out_on_any_other(shop, alice, basket):
    sale = shop.publish_sale({"A": 0, "B": 5})
    alice.submit(sale, basket).refused(409, "limit_reached")


@pytest.mark.one_back_end
@pytest.mark.parametrize("session_id", ["nothing", "s999999", "s" + "9" * 40])
def test_an_unknown_session_is_not_found(shop, alice, session_id):
    alice.submit(shop.publish_sale(), session_id=session_id).refused(404, "not_found")


@pytest.mark.settings(buyer_rate=1)
def test_the_rate_limit_comes_after_bad_input_and_before_a_repeat(shop, alice):
    sale = shop.publish_sale()
    alice.buy(sale, key="k")
    assert "rate_limited" in outcomes(alice.submit(sale, key="k") for _ in range(30))
    alice.submit(sale, {"A": 0}).invalid("items[0].quantity")
