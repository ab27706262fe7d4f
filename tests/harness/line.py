"""A waiting line, as its buyers and its operator see it."""

import hmac

from .clock import HOUR
from .waiting import allow_background_work, eventually


class Line:
    """A published session with `entry: queue` that opens in an hour, and so many buyers who have come early."""

    def __init__(self, shop, buyers, stock, **session):
        self.shop = shop
        self.sale = shop.publish_sale(stock, opens_in=HOUR, **{"entry": "queue", "admit_per_second": 10**6} | session)
        self.buyers = [shop.buyer() for _ in range(buyers)]
        assert {(reply.status, reply.json["position"]) for reply in self.poll(self.buyers)} <= {(202, None)}

    def open(self):
        """Also puts `buyers` in the order that the published seed gives."""
        self.shop.clock.move_past(self.sale.starts_at)
        eventually(lambda: self.sale.board()["seed"] is not None)
        seed = bytes.fromhex(self.sale.board()["seed"])
        self.buyers.sort(key=lambda buyer: hmac.digest(seed, buyer.name.encode(), "sha256"))
        return self

    def poll(self, buyers):
        return self.shop.rush(
            [buyer.request("POST", "seckill/enter", {"session_id": self.sale.id}) for buyer in buyers]
        )

    def stops_at(self, position):
        """Waits until this position is being served, and asserts that the line goes no further."""
        eventually(lambda: self.sale.board()["serving"], position)
        allow_background_work()
        assert self.sale.board()["serving"] == position

    def buy(self, buyers):
        return [buyer.buy(self.sale, link_pass=buyer.enter(self.sale).ok()["pass"]) for buyer in buyers]
