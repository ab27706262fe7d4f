"""Buyer tokens, and who may use which routes."""

from dataclasses import replace

import pytest

from harness.client import Client
from harness.credentials import ADMIN_KEY, FAR_EXPIRY, SHOP_KEY, TOKEN_SECRET, sign, token_for
from harness.messages import PRIVATE, PUBLIC

CLAIMS = {"sub": "alice", "exp": FAR_EXPIRY}
GOOD_TOKEN = sign(CLAIMS)
BAD_TOKENS = {
    "not a token": "alice",
    "empty parts": "..",
    "another secret": sign(CLAIMS, "another-secret-that-is-long-enough-0"),
    "no signature": GOOD_TOKEN.rpartition(".")[0] + ".",
    "cut signature": GOOD_TOKEN[:-4],
    "extra part": GOOD_TOKEN + ".more",
    "another's signature": token_for("bob").rpartition(".")[0] + "." + GOOD_TOKEN.rpartition(".")[2],
    "algorithm none": sign(CLAIMS, header={"alg": "none"}).rpartition(".")[0] + ".",
    "mislabelled algorithm": sign(CLAIMS, header={"alg": "RS256"}),
    "HS512": sign(CLAIMS, header={"alg": "HS512"}, digest="sha512"),
    "expired": sign(CLAIMS | {"exp": 1_000_000_000}),
    "not valid yet": sign(CLAIMS | {"nbf": FAR_EXPIRY - 1}),
    "no expiry": sign({"sub": "alice"}),
    "expiry as text": sign(CLAIMS | {"exp": "never"}),
    "no subject": sign({"exp": FAR_EXPIRY}),
    "empty subject": token_for(""),
    "null subject": token_for(None),
    "fractional subject": token_for(1.5),
    "subject over 128 bytes": token_for("买" * 43),
    "claims not an object": sign(["alice"]),
}


@pytest.mark.one_back_end
@pytest.mark.parametrize("fault", BAD_TOKENS)
def test_a_bad_token_buys_and_reads_nothing(shop, alice, fault):
    sale = shop.publish_sale(limit=None)
    for _ in range(2):
        alice.buy(sale)  # A connection that has carried a good token must not vouch for the next.
    holder = shop.buyer(token=BAD_TOKENS[fault])
    holder.submit(sale).refused(401, "unauthorized")
    holder.get("order").refused(401, "unauthorized")


@pytest.mark.one_back_end
def test_a_token_stops_working_when_it_expires(shop):
    buyer = shop.buyer(token=sign({"sub": "alice", "exp": int(shop.clock.now()) + 600}))
    for _ in range(4):
        buyer.get("order").ok()
    shop.clock.advance(900)
    buyer.get("order").refused(401, "unauthorized")


@pytest.mark.one_back_end
def test_tokens_from_other_libraries_are_accepted(shop):
    claims = {"iss": "shop", "iat": 1_000_000_000, "user": {"sub": "bob"}, "exp": FAR_EXPIRY + 0.5, "sub": "alice"}
    token = sign(claims, header={"typ": "JWT", "kid": "2024", "alg": "HS256"})
    buyer = shop.buyer(token=token)
    request = buyer.submission(shop.publish_sale()).with_headers({"Authorization": f"bearer {token}"})
    assert buyer.send(request).created()["buyer"] == "alice"


def test_an_integer_subject_is_the_same_buyer_as_its_text(shop):
    sale = shop.publish_sale()
    for number in (42, 2**53 + 1):
        assert shop.buyer(number).buy(sale)["buyer"] == str(number)
        shop.buyer(str(number)).submit(sale).refused(409, "limit_reached")


def test_buyers_are_compared_byte_for_byte(shop):
    names = ["bob", "Bob", "bob ", "007", "7", "\u00e9", "e\u0301", "e", "o'\"\\", "🎉", "x" * 128]
    sale = shop.publish_sale(len(names))
    orders = [shop.buyer(name).buy(sale) for name in names]
    shop.deployment.crash_and_restart()
    assert [order["buyer"] for order in orders] == names
    assert [shop.buyer(name).list("order") for name in names] == [[order] for order in orders]
    assert [shop.api.list("order", buyer=name) for name in names] == [[order] for order in orders]


def routes_by_role(sale, order):
    order_path = f"order/{order['id']}"
    admin = [("GET", path, None) for path in ("activity", "session", "product", "order", "audit", "log", "block")]
    admin += [("GET", order_path, None), ("PUT", "switch", {"enabled": False}), ("PUT", "block/alice", {})]
    admin += [("POST", "activity", {"title": "Mine"}), ("POST", f"session/{sale.id}/cancel", {})]
    admin += [("POST", f"{sale.path('product')}/stock", {"add": 1}), ("DELETE", sale.path("product"), None)]
    shop = [("GET", "order", None), ("GET", order_path, None), ("GET", "events", None)]
    shop += [("POST", f"{order_path}/pay", {"payment_id": "p"}), ("POST", f"{order_path}/cancel", {"reason": "r"})]
    buyer = [("GET", "order", None), ("GET", order_path, None), ("POST", f"{order_path}/cancel", {})]
    buyer += [("POST", "order/submit", {"session_id": sale.id, "items": [{"sku": "A", "quantity": 1}]})]
    return {"/admin/seckill": admin, "/shop": shop, "/api": buyer}


@pytest.mark.one_back_end
@pytest.mark.parametrize(
    "side, prefix, own",
    [(PRIVATE, "/admin/seckill", ADMIN_KEY), (PRIVATE, "/shop", SHOP_KEY), (PUBLIC, "/api", GOOD_TOKEN)],
    ids=["admin", "shop", "buyer"],
)
def test_routes_open_only_to_their_own_credential(shop, alice, side, prefix, own):
    sale = shop.publish_sale()
    order = alice.buy(sale)
    for bearer in {None, ADMIN_KEY, SHOP_KEY, GOOD_TOKEN, TOKEN_SECRET, own[:-2], own + "x"} - {own}:
        client = Client(shop.deployment, side, prefix, bearer)
        for method, path, body in routes_by_role(sale, order)[prefix]:
            client.send(client.request(method, path, body)).refused(401, "unauthorized")
    assert (shop.order(order), sale.counts()) == (order, (9, 1, 0))


@pytest.mark.one_back_end
def test_the_public_port_has_no_private_routes(shop):
    for request in (shop.admin.request("GET", "audit"), shop.api.request("GET", "order")):
        shop.deployment.send(replace(request, side=PUBLIC)).refused(404, "not_found")


def test_another_buyers_order_does_not_exist(shop, alice, bob):
    order = alice.buy(shop.publish_sale())
    for reply in (bob.get(f"order/{order['id']}"), bob.confirm(order), bob.cancel(order)):
        reply.refused(404, "not_found")
    assert bob.list("order", buyer="alice") == []
    assert alice.order(order) == order
