"""Price rates and the price guard. tests/rules/prices_test.cpp has the full tables."""

import pytest

from harness.client import pick
from harness.clock import DAY
from harness.sale import OVERRIDE, product_fields


def create_with_rate(shop, original_price, rate):
    fields = product_fields(shop.draft_sale({}).id) | {"original_price": original_price, "price_rate": rate}
    del fields["sale_price"]
    return shop.admin.post("product", fields)


@pytest.mark.one_back_end
def test_a_rate_is_applied_in_exact_decimals_and_rounded_half_up(shop):
    assert create_with_rate(shop, 50, 0.29).created()["sale_price"] == 15


@pytest.mark.one_back_end
@pytest.mark.parametrize("rate", [-0.5, "cheap", True])
def test_a_rate_is_a_number_that_is_not_negative(shop, rate):
    create_with_rate(shop, 1000, rate).invalid("price_rate")


@pytest.mark.one_back_end
def test_a_rate_and_a_price_that_disagree_are_refused(shop):
    shop.draft_sale({}).add_product("A", sale_price=1000, price_rate=0.9).invalid("sale_price", "price_rate")


@pytest.mark.one_back_end
@pytest.mark.parametrize(
    "change, left_out, result",
    [
        ({"price_rate": 0.5}, "sale_price", (500, 0.5)),
        ({"original_price": 2000}, "sale_price", (1600, 0.8)),
        ({"sale_price": 700}, "price_rate", (700, None)),
    ],
)
def test_a_product_that_is_sent_back_twice_with_a_new_price_keeps_that_price(shop, change, left_out, result):
    product = create_with_rate(shop, 1000, 0.8).created() | change
    path = f"product/{product['id']}"
    shop.admin.put(path, product).invalid("price_rate")
    without = {name: value for name, value in product.items() if name != left_out}
    for body in (without, without, product | {left_out: None}):
        assert pick(shop.admin.put(path, body).ok(), "sale_price", "price_rate") == result


@pytest.mark.one_back_end
def test_an_imported_original_price_moves_a_price_that_comes_from_a_rate(shop):
    sale = shop.draft_sale()
    sale.change("product", {"price_rate": 0.8}).ok()
    sale.upload("sku,original_price\nA,30.00\n").ok()
    assert sale.products("sale_price", "price_rate") == [(2400, 0.8)]


@pytest.mark.one_back_end
def test_publishing_stops_at_wrong_prices_and_names_them_all(shop, alice):
    sale = shop.draft_sale()
    prices = {"TYPO": 299, "FREE": 0, "DEARER": 1700, "JUST-UNDER": 339, "JUST-OVER": 340, "FULL": 1699}
    for sku, price in prices.items():
        sale.add_product(sku, original_price=1699, sale_price=price).created()
    named = sale.publish().refused(409, "price_guard")["products"]
    wrong = ("TYPO", "FREE", "DEARER", "JUST-UNDER")
    assert {product["sku"]: product["id"] for product in named} == {sku: sale.product_ids[sku] for sku in wrong}
    assert sale.status() == "draft"
    alice.submit(sale).refused(404, "not_found")


@pytest.mark.one_back_end
def test_the_activity_sets_the_lowest_rate_and_that_rate_itself_is_allowed(shop):
    sale = shop.draft_sale({}, activity_id=shop.create_activity(min_price_rate=0.55))
    sale.add_product("A", original_price=100, sale_price=54).created()
    sale.publish().refused(409, "price_guard")
    sale.change("product", {"sale_price": 55}).ok()
    sale.publish().ok()


def test_a_reason_publishes_a_guarded_price_and_is_logged(shop, alice):
    sale = shop.draft_sale({})
    sale.add_product("A", sale_price=1).created()
    sale.publish(override_reason="one-cent promotion").ok()
    assert alice.buy(sale)["total"] == 1
    entry = shop.admin.list("log", object_id=sale.id)[0]
    assert pick(entry, "action", "override_reason") == ("session.publish", "one-cent promotion")


@pytest.mark.one_back_end
@pytest.mark.parametrize("change", [{"sale_price": 100}, {"price_rate": 0.08}])
def test_every_price_write_after_publishing_is_guarded(shop, change):
    sale = shop.publish_sale(opens_in=DAY)
    before = sale.read("product")
    problem = sale.change("product", change).refused(409, "price_guard")
    assert [product["sku"] for product in problem["products"]] == ["A"]
    assert sale.read("product") == before
    sale.change("product", change | OVERRIDE).ok()


def test_pausing_a_wrong_price_in_mid_sale_leaves_the_others_selling(shop, alice, bob):
    sale = shop.draft_sale()
    sale.add_product("TYPO", original_price=1699, sale_price=299).created()
    sale.publish(**OVERRIDE).ok()
    alice.buy(sale, {"TYPO": 1})
    sale.pause("product", "TYPO")
    bob.submit(sale, {"TYPO": 1}).refused(409, "paused")
    bob.submit(sale, {"A": 1, "TYPO": 1}).refused(409, "paused")
    bob.buy(sale, {"A": 1})


def test_orders_keep_the_price_and_title_they_were_made_with(shop, alice, bob):
    sale = shop.publish_sale()
    order = alice.buy(sale)
    sale.change("product", {"sale_price": 1500, "title": "Dearer kettle"} | OVERRIDE).ok()
    assert bob.buy(sale)["total"] == 1500
    shop.deployment.crash_and_restart()
    assert pick(shop.pay(order).ok(), "items", "total") == pick(order, "items", "total")


@pytest.mark.one_back_end
def test_a_currency_with_other_decimals_is_refused_while_there_are_prices(shop):
    sale = shop.draft_sale()
    sale.change("activity", {"currency": "JPY"} | OVERRIDE).invalid("currency")
    shop.admin.delete(sale.path("product")).ok()
    sale.change("activity", {"currency": "JPY"}).ok()


def test_a_fall_to_a_fraction_of_the_former_price_is_questioned(embedded_shop):
    sale = embedded_shop.publish_sale({}, opens_in=86_400)
    sale.add_product("A", original_price=3000, sale_price=None, price_rate=0.8).created()
    (finding,) = sale.change("product", {"original_price": 300}).refused(409, "price_guard")["products"]
    assert (finding["sale_price"], "former price" in finding["detail"]) == (240, True)
    sheet = "sku,original_price\nA,3\n"
    sale.upload(sheet).refused(409, "price_guard")
    preview = sale.upload(sheet, dry_run="true", preview="true", override_reason="why").ok()
    assert preview["rows"][0]["price_warning"] == finding["detail"]
    assert sale.change("product", {"original_price": 1000}).ok()["sale_price"] == 800
