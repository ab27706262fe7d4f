"""A signed-in shopper."""

from .client import Client
from .messages import PUBLIC

ASYNC = {"Prefer": "respond-async"}


def lines(basket):
    return [{"sku": sku, "quantity": quantity} for sku, quantity in basket.items()]


class Buyer(Client):
    def __init__(self, deployment, name, token):
        super().__init__(deployment, PUBLIC, "/api", token)
        self.name = name

    def submission(self, sale, basket=None, key=None, link_pass=None, **fields):
        """`basket` maps SKUs to quantities and is one unit of A by default. `fields` override the body's."""
        body = {"session_id": sale.id, "items": lines(basket or {"A": 1})} | fields
        if link_pass is not None:
            body["pass"] = link_pass
        return self.request("POST", "order/submit", body, key)

    def submit(self, sale, basket=None, **options):
        return self.send(self.submission(sale, basket, **options))

    def buy(self, sale, basket=None, **options):
        __tracebackhide__ = True
        return self.submit(sale, basket, **options).created()

    def enter(self, sale):
        return self.post("seckill/enter", {"session_id": sale.id})

    def order(self, order):
        return self.get(f"order/{order['id']}").ok()

    def confirm(self, order, details=None):
        return self.post(f"order/{order['id']}/confirm", {"details": details or {"address": "1 Main Street"}})

    def cancel(self, order):
        return self.post(f"order/{order['id']}/cancel")
