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
