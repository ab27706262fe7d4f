"""Every other test relies on the audit, so it must be able to fail."""

import json

import pytest

from harness.ledger import execute
from harness.shop import Shop


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE products SET sold = sold + 1",
        "UPDATE products SET held = held - 1",
        "UPDATE products SET held = held + 1, sold = sold - 1",
        "UPDATE products SET stock = stock + 1",
        "DELETE FROM orders",
    ],
)
def test_the_audit_names_the_product_of_a_ledger_changed_behind_its_back(node, damage):
    node.start()
    shop = Shop.on(node)
    sale = shop.publish_sale(10)
    shop.buyer().buy(sale)
    shop.pay(shop.buyer().buy(sale)).ok()
    shop.assert_audit_passes()

    execute(node, damage)
    audit = shop.audit()
    assert audit["ok"] is False
    assert sale.product_ids["A"] in json.dumps(audit["problems"])


def test_buyers_with_neighbouring_names_are_not_taken_for_one(shop):
    basket = dict.fromkeys("ABCDEFGH", 1)
    sale = shop.publish_sale(dict.fromkeys(basket, 200))
    shop.rush([shop.buyer(str(number)).submission(sale, basket, key="k") for number in range(1, 201)])
    assert sale.counts("H") == (0, 200, 0)
    shop.assert_audit_passes()
