"""What anyone may read, and what caches may keep."""

import pytest

from harness.client import ids, pick
from harness.clock import DAY, HOUR, parse_time
from harness.sale import OVERRIDE
from harness.waiting import eventually


def listed_statuses(shop):
    return {session["id"]: session["status"] for session in shop.visitor.get("seckill/sessions").ok()["items"]}


def cache_directives(reply):
    return {directive.strip() for directive in reply.headers["cache-control"].split(",")}


def test_the_server_tells_its_time(shop):
    shop.clock.advance(DAY)
    before = shop.clock.now()
    now = shop.visitor.get("time").ok()["now"]
    assert now.endswith("Z")
    assert before - 0.5 <= parse_time(now) <= shop.clock.now() + 0.5


def test_sessions_are_listed_from_publishing_until_they_end(shop):
    shop.draft_sale()
    shop.publish_sale().cancel().ok()
    current, coming = shop.publish_sale(lasts=HOUR), shop.publish_sale(opens_in=2 * HOUR, entry="link")
    statuses = {current.id: "active", coming.id: "pending"}
    shop.deployment.eventually_on_every_node(lambda: listed_statuses(shop), statuses)
    shop.clock.move_past(coming.starts_at)
    shop.deployment.eventually_on_every_node(lambda: listed_statuses(shop), {coming.id: "active"})
    (listed,) = shop.visitor.get("seckill/sessions").ok()["items"]
    assert pick(listed, "starts_at", "ends_at", "entry") == (coming.starts_at, coming.ends_at, "link")


def test_a_listed_product_has_what_a_storefront_shows(shop, alice):
    sale = shop.draft_sale({})
    given = {"shop_product_id": "P-9", "title": '水壶 <b>"1"</b>\n', "image_url": "/k.png", "limit_per_buyer": 2}
    sale.add_product("A", 5, **given).created()
    sale.publish().ok()
    alice.buy(sale, {"A": 2})
    shop.deployment.eventually_on_every_node(lambda: sale.listed("available"), 3)
    (listed,) = sale.listing().ok()["items"]
    expected = given | {"session_id": sale.id, "sku": "A", "stock": 5, "status": "active"}
    expected |= {"original_price": 2000, "sale_price": 1000, "currency": "CNY"}
    assert {name: listed[name] for name in expected} == expected


def test_products_are_listed_in_their_sort_order(shop):
    sale = shop.draft_sale({})
    for sku, place in (("A", 30), ("B", 10), ("C", 20), ("D", 10), ("E", 5), ("F", 0)):
        sale.add_product(sku, sort_order=place).created()
    sale.change("product", {"sort_order": 25}, "E").ok()
    shop.admin.delete(sale.path("product", "F")).ok()
    sale.publish().ok()
    shop.deployment.eventually_on_every_node(lambda: sale.listing().status, 200)
    pages = shop.visitor.pages("seckill/products", session_id=sale.id, limit=2)
    assert [[item["sku"] for item in page] for page in pages] == [["B", "D"], ["C", "E"], ["A"]]
    for cursor in ("9", "9_", "x_1"):
        shop.visitor.get("seckill/products", session_id=sale.id, cursor=cursor).invalid("cursor")


def test_a_page_of_products_goes_on_from_the_last_whatever_came_or_went_ahead_of_it(embedded_shop):
    shop, sale = embedded_shop, embedded_shop.publish_sale(dict.fromkeys("ABCD", 1))

    def page(**query):
        found = shop.visitor.get("seckill/products", session_id=sale.id, limit=2, **query).ok()
        return [item["sku"] for item in found["items"]], found["next"]

    first, cursor = page()
    assert first == ["A", "B"]
    shop.admin.delete(sale.path("product", "B"), **OVERRIDE).ok()
    assert page(cursor=cursor) == (["C", "D"], None)
    for sku in "CD":
        sale.change("product", {"sort_order": -1} | OVERRIDE, sku).ok()
    eventually(lambda: page(cursor=cursor), ([], None))


@pytest.mark.parametrize("path, query, field", [("sessions", {}, "id"), ("products", {"sku": "A"}, "session_id")])
def test_a_session_that_ends_between_two_pages_hides_no_other(embedded_shop, path, query, field):
    shop = embedded_shop
    third, first, second = (shop.publish_sale(opens_in=n * HOUR, lasts=HOUR) for n in (3, 1, 2))
    pages = shop.visitor.pages(f"seckill/{path}", limit=1, **query)
    assert [item[field] for item in next(pages)] == [first.id]
    shop.clock.move_past(first.ends_at)
    assert [item[field] for page in pages for item in page] == [second.id, third.id]


def test_a_listing_follows_the_clock_and_the_operator(shop):
    sale = shop.publish_sale(opens_in=HOUR)
    eventually(lambda: sale.listed("status"), "pending")
    shop.clock.move_past(sale.starts_at)
    eventually(lambda: sale.listed("status"), "active")
    sale.change("product", {"sale_price": 1200} | OVERRIDE).ok()
    eventually(lambda: sale.listed("sale_price"), 1200)
    sale.pause("product")
    eventually(lambda: sale.listed("status") != "active")


def test_a_product_page_can_ask_whether_its_sku_is_on_sale(shop):
    sku = "水壶 1+1&2"
    sale = shop.publish_sale({sku: 1, "other": 1}, lasts=HOUR)
    shop.draft_sale({sku: 1})

    def offers():
        items = shop.visitor.get("seckill/products", sku=sku).ok()["items"]
        return [pick(item, "session_id", "sku") for item in items]

    eventually(offers, [(sale.id, sku)])
    shop.clock.move_past(sale.ends_at)
    eventually(offers, [])


@pytest.mark.one_back_end
def test_a_product_listing_needs_a_known_session_or_a_sku(shop):
    shop.visitor.get("seckill/products").invalid("session_id", "sku")
    shop.visitor.get("seckill/products", session_id="nothing").refused(404, "not_found")


@pytest.mark.one_back_end
def test_tracking_parameters_are_ignored(shop):
    sale = shop.publish_sale()
    tracked = shop.visitor.request("GET", "seckill/sessions", utm_source="mail", _=1)
    shop.deployment.eventually_on_every_node(lambda: ids(shop.visitor.send(tracked).ok()["items"]), [sale.id])
    shop.visitor.get("seckill/products", utm_source="mail", session_id=sale.id).ok()


@pytest.mark.parametrize("path", ["seckill/sessions", "seckill/products"])
def test_a_listing_is_cacheable_for_a_second_and_revalidated_by_its_etag(shop, alice, path):
    sale = shop.publish_sale(1)
    shop.deployment.eventually_on_every_node(lambda: listed_statuses(shop), {sale.id: "active"})
    shop.deployment.eventually_on_every_node(lambda: sale.listed("available"), 1)
    request = shop.visitor.request("GET", path, **({"session_id": sale.id} if "products" in path else {}))
    first = shop.visitor.send(request)
    assert {"public", "max-age=1"} <= cache_directives(first)
    etag = first.headers["etag"]
    # Proxies that compress a reply weaken its tag, and caches may offer several.
    for offered in (etag, "W/" + etag.removeprefix("W/"), f'"other", {etag}'):
        unchanged = shop.visitor.send(request.with_headers({"If-None-Match": offered}))
        assert (unchanged.status, unchanged.headers["etag"]) == (304, etag)
    alice.buy(sale)
    eventually(lambda: shop.visitor.send(request.with_headers({"If-None-Match": etag})).status, 200)


@pytest.mark.one_back_end
def test_personal_replies_and_the_clock_are_never_cached(shop, alice, bob):
    sale = shop.publish_sale(1)
    won = alice.submit(sale)
    order = won.created()
    replies = [won, alice.submit(sale), bob.submit(sale), alice.enter(sale), shop.visitor.get("time")]
    replies += [alice.get("order"), alice.get(f"order/{order['id']}"), bob.get(f"order/{order['id']}")]
    replies += [shop.visitor.get("order"), alice.confirm(order), shop.api.get("order"), shop.admin.get("order")]
    assert [reply for reply in replies if "no-store" not in cache_directives(reply)] == []
