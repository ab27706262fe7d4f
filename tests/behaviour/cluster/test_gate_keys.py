"""The gate's keys in Redis: made ahead, expiring, and repaired."""

import json

import pytest

from harness.buyer import ASYNC
from harness.clock import DAY, HOUR, MINUTE
from harness.crowd import outcomes
from harness.redis_server import INDEX_KEY, gate_key
from harness.waiting import eventually


def level(redis, sale):
    return redis.call("HGET", gate_key(sale, "stock"), sale.product_ids["A"])


def test_the_stock_is_in_redis_thirty_minutes_before_opening_and_no_sooner(shop, stores):
    sale = shop.publish_sale(7, opens_in=31 * MINUTE, lasts=HOUR)
    shop.assert_audit_passes()  # An audit does whatever warming is due.
    assert stores.redis.call("KEYS", "*") == ""
    shop.clock.advance(MINUTE + 1)
    eventually(lambda: level(stores.redis, sale).split()[:1], ["7"])
    lifetime = int(stores.redis.call("TTL", gate_key(sale, "stock")))
    assert lifetime == pytest.approx(30 * MINUTE + HOUR + DAY, abs=MINUTE)


def test_every_key_expires_a_day_after_its_session(shop, alice, stores):
    sale = shop.publish_sale(opens_in=0, lasts=HOUR)
    keys = {gate_key(sale, kind) for kind in ("stock", "pending", "claims")} | {INDEX_KEY}
    with stores.mysql.ledger_locked():
        alice.send(alice.submission(sale).with_headers(ASYNC)).ok(202)
        assert set(stores.redis.call("KEYS", "*").split()) == keys
        for key in keys:
            assert int(stores.redis.call("TTL", key)) == pytest.approx(HOUR + DAY, abs=MINUTE)
    eventually(lambda: stores.redis.call("KEYS", "*"), gate_key(sale, "stock"))


@pytest.mark.parametrize(
    "command, kind, arguments",
    [
        pytest.param("HSET", "stock", ["{product}", "0 {revision}"], id="too little stock"),
        pytest.param("HSET", "stock", ["{product}", "999 {revision}"], id="too much stock"),
        pytest.param("HSET", "stock", ["{product}", "0 999999"], id="a revision to come"),
        pytest.param("HSET", "stock", ["{product}", "0 " + "9" * 30], id="a revision past 64 bits"),
        pytest.param("HSET", "stock", ["{product}", "-3 {revision}"], id="negative stock"),
        pytest.param("HSET", "stock", ["{product}", "garbage"], id="garbage for stock"),
        pytest.param("DEL", "stock", [], id="no stock"),
        pytest.param("HSET", "pending", ["{product}", "4"], id="pending units without claims"),
        pytest.param("HSET", "pending", ["{product}", "garbage"], id="garbage for pending units"),
        pytest.param("HSET", "claims", ["buyer-2", "garbage"], id="garbage for a claim"),
        *(pytest.param("SET", kind, ["text"], id=f"{kind} of a wrong type") for kind in ("stock", "pending", "claims")),
    ],
)
def test_a_key_that_was_tampered_with_is_repaired_unattended(shop, stores, command, kind, arguments):
    redis = stores.redis
    sale = shop.publish_sale(5)
    shop.buyer().buy(sale)
    eventually(lambda: level(redis, sale).split()[:1], ["4"])
    sound = level(redis, sale)
    facts = {"product": sale.product_ids["A"], "revision": sound.split()[1]}
    redis.call(command, gate_key(sale, kind), *(argument.format(**facts) for argument in arguments))

    eventually(lambda: redis.call("KEYS", "*"), gate_key(sale, "stock"))
    eventually(lambda: redis.call("TYPE", gate_key(sale, "stock")), "hash")
    eventually(lambda: level(redis, sale), sound)
    assert outcomes(shop.rush(shop.submissions(sale, 10))) == {201: 4, "sold_out": 6}


def test_an_index_of_a_wrong_type_is_repaired_unattended(shop, stores):
    sale = shop.publish_sale(5)
    stores.redis.call("SET", INDEX_KEY, "text")
    eventually(lambda: stores.redis.call("EXISTS", INDEX_KEY), "0")
    eventually(lambda: shop.buyer("ann").submit(sale, key="k").status, 201)


def test_the_audit_names_the_product_that_the_gate_has_wrong(shop, stores):
    sale = shop.publish_sale(5)
    product_id = sale.product_ids["A"]

    def audit_tells():
        """The nodes' own repairs may come first, so this is tried again."""
        stores.redis.call("HSET", gate_key(sale, "stock"), product_id, "3 999999")
        audit = shop.audit()
        return audit["ok"] is False and product_id in json.dumps(audit["problems"])

    eventually(audit_tells)
