"""What a submit may contain, and the order it makes."""

import pytest

from harness.buyer import ASYNC
from harness.client import pick
from harness.clock import parse_time
from harness.waiting import eventually


def line(sku="A", quantity=1):
    return {"sku": sku, "quantity": quantity}


def test_an_order_says_what_was_bought_by_whom_and_until_when(shop, alice):
    activity_id = shop.create_activity(currency="EUR")
    sale = shop.draft_sale({"A": 5}, limit=None, activity_id=activity_id, checkout_seconds=120)
    sale.add_product("B", sale_price=450, title='茶壶 "大"').created()
    sale.publish().ok()
    order = alice.buy(sale, {"A": 2, "B": 1})
    assert pick(order, "status", "buyer", "session_id") == ("reserved", "alice", sale.id)
    assert pick(order, "total", "currency") == (2450, "EUR")
    items = [pick(item, "sku", "title", "quantity", "unit_price") for item in order["items"]]
    assert items == [("A", "Kettle A", 2, 1000), ("B", '茶壶 "大"', 1, 450)]
    assert order["id"][0].isalpha()
    assert parse_time(order["created_at"]) == pytest.approx(shop.clock.now(), abs=30)
    assert parse_time(order["expires_at"]) - parse_time(order["created_at"]) == pytest.approx(120, abs=2)
    assert alice.order(order) == shop.order(order) == order
    assert (sale.counts("A"), sale.counts("B")) == ((3, 2, 0), (9, 1, 0))


@pytest.mark.parametrize(
    "last_line, code", [(line("B", 2), "sold_out"), (line("B", 4), "limit_reached"), (line("Z"), "not_found")]
)
def test_a_basket_with_one_refused_line_takes_nothing(shop, alice, last_line, code):
    sale = shop.publish_sale({"A": 3, "B": 1}, limit=3)
    assert alice.submit(sale, items=[line("A", 3), last_line]).outcome == code
    assert (sale.counts("A"), sale.counts("B")) == ((3, 0, 0), (1, 0, 0))
    alice.buy(sale, {"A": 3, "B": 1})


@pytest.mark.parametrize("stock, limit, code", [(1, None, "sold_out"), (9, 1, "limit_reached")])
def test_one_sku_on_two_lines_beats_neither_the_stock_nor_the_limit(shop, alice, stock, limit, code):
    sale = shop.publish_sale({"A": stock, "B": 1}, limit)
    alice.submit(sale, items=[line(), line()]).refused(409, code)
    alice.submit(sale, items=[line(), line("B"), line()]).refused(409, code)
    assert sale.counts() == (stock, 0, 0)


def test_lines_with_one_sku_add_up_and_are_released_together(shop, alice):
    sale = shop.publish_sale(5, limit=None)
    order = alice.buy(sale, items=[line(quantity=2), line(quantity=3)])
    assert (order["total"], sale.counts()) == (5000, (0, 5, 0))
    alice.cancel(order).ok()
    assert sale.counts() == (5, 0, 0)


@pytest.mark.one_back_end
@pytest.mark.parametrize("quantity", [-5, 0, 1.5, "abc", "1", None, True, [1], 10001, 2**32 + 1, 2**64 + 1, 1e300])
def test_a_bad_quantity_is_named_and_changes_nothing(shop, alice, quantity):
    sale = shop.publish_sale(10, limit=None)
    alice.submit(sale, items=[line(quantity=quantity)]).invalid("items[0].quantity")
    alice.submit(sale, items=[line(quantity=6), line(quantity=quantity)]).invalid("items[1].quantity")
    assert sale.counts() == (10, 0, 0)
    assert shop.events() == []


@pytest.mark.one_back_end
@pytest.mark.parametrize(
    "fields, field",
    [
        ({"session_id": None}, "session_id"),
        ({"session_id": 1}, "session_id"),
        ({"items": []}, "items"),
        ({"items": line()}, "items"),
        ({"items": [line()] * 101}, "items"),
        ({"items": ["A"]}, "items[0]"),
        ({"items": [{"sku": "A"}]}, "items[0].quantity"),
        ({"items": [{"quantity": 1}]}, "items[0].sku"),
        ({"items": [line(17)]}, "items[0].sku"),
        ({"items": [line() | {"unit_price": 1}]}, "items[0].unit_price"),
        ({"expected_total": "1000"}, "expected_total"),
        ({"link_pass": 7}, "pass"),
        ({"buyer": "bob"}, "buyer"),
    ],
)
def test_a_bad_or_unknown_field_is_named(shop, alice, fields, field):
    sale = shop.publish_sale(200, limit=None)
    alice.submit(sale, **fields).invalid(field)
    assert sale.counts() == (200, 0, 0)


def test_the_largest_basket_is_sold_and_totalled_exactly(shop, alice):
    sale = shop.draft_sale({})
    skus = [f"SKU-{number}" for number in range(100)]
    for sku in skus:
        sale.add_product(sku, 10000, limit_per_buyer=None, original_price=10**8, sale_price=10**8 - 1).created()
    sale.publish().ok()
    order = alice.buy(sale, dict.fromkeys(skus, 10000))
    assert order["total"] == 100 * 10000 * (10**8 - 1)
    assert sale.status() == "sold_out"


@pytest.mark.one_back_end
def test_a_buyer_is_never_charged_a_total_they_did_not_expect(shop, alice):
    sale = shop.publish_sale(limit=2)
    for total in (0, 1000, 2001):
        alice.submit(sale, {"A": 2}, expected_total=total).refused(409, "price_changed")
    alice.buy(sale, {"A": 2}, expected_total=2000)


def test_sold_out_says_whether_units_may_return(shop, alice, bob):
    sale = shop.publish_sale(1)
    order = alice.buy(sale)
    assert bob.submit(sale).refused(409, "sold_out")["may_return"] is True
    shop.pay(order).ok()
    assert bob.submit(sale).refused(409, "sold_out")["may_return"] is False


def test_a_buyer_who_prefers_not_to_wait_gets_an_id_to_poll(shop, alice, bob):
    sale = shop.publish_sale(1)
    queued = alice.send(alice.submission(sale, key="k").with_headers(ASYNC)).ok(202)
    assert queued["status"] == "queued"
    bob.get(f"order/{queued['id']}").refused(404, "not_found")
    eventually(lambda: alice.order(queued)["status"], "reserved")
    assert alice.send(alice.submission(sale, key="k").with_headers(ASYNC)).created()["id"] == queued["id"]
    bob.send(bob.submission(sale).with_headers(ASYNC)).refused(409, "sold_out")
