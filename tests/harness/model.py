"""The sale's rules, written naively: no counters, everything is recounted from the orders.

A command returns the outcome that the server must give: a status, or the code of a problem.
"""

from collections import Counter
from dataclasses import dataclass, field

HELD = ("reserved", "confirmed")
RELEASED = ("expired", "cancelled")


@dataclass
class Product:
    stock: int
    limit: int | None
    enabled: bool = True


@dataclass
class Session:
    products: dict
    ends_at: float
    limit: int | None = None
    enabled: bool = True


@dataclass
class Order:
    buyer: str
    session: str
    basket: dict
    deadline: float
    id: str | None = None
    statuses: list = field(default_factory=lambda: ["reserved"])
    bound: bool = False
    cancelled_by_shop: bool = False
    # The shop has cancelled it, before or after its release.
    closed_by_shop: bool = False
    payment_id: str | None = None
    refund_ids: set = field(default_factory=set)
    refunded: Counter = field(default_factory=Counter)
    restocked: Counter = field(default_factory=Counter)

    @property
    def status(self):
        return self.statuses[-1]

    @property
    def abandoned(self):
        return self.status in RELEASED and not self.cancelled_by_shop

    def held(self):
        return Counter(self.basket if self.status in HELD else {})

    def sold(self):
        return Counter(self.basket) - self.restocked if "paid" in self.statuses else Counter()


@dataclass
class Model:
    sessions: dict
    checkout_seconds: int
    payment_seconds: int
    max_abandoned: int
    limit: int | None = None
    enabled: bool = True
    blocked: set = field(default_factory=set)
    orders: list = field(default_factory=list)
    keys: dict = field(default_factory=dict)

    def counts(self, session, sku):
        held = sum(order.held()[sku] for order in self.orders if order.session == session)
        sold = sum(order.sold()[sku] for order in self.orders if order.session == session)
        return self.sessions[session].products[sku].stock - held - sold, held, sold

    def submit(self, buyer, session, basket, key, now):
        """The outcome, and the order if there is one."""
        if known := self.keys.get((buyer, key)):
            return (201, known) if (known.session, known.basket) == (session, basket) else ("key_reused", None)
        if refusal := self._door_refusal(buyer, session, basket, now) or self._claim_refusal(buyer, session, basket):
            return refusal, None
        order = Order(buyer, session, basket, now + self.checkout_seconds)
        self.orders.append(order)
        if key:
            self.keys[buyer, key] = order
        return 201, order

    def confirm(self, order, by_shop, now):
        if order.status not in (*HELD, "paid"):
            return "wrong_status"
        if order.status == "reserved":
            order.statuses.append("confirmed")
            order.deadline = now + self.payment_seconds
        order.bound |= by_shop
        return 200

    def extend(self, order, deadline):
        if order.status not in HELD:
            return "wrong_status"
        order.deadline = max(order.deadline, deadline)
        return 200

    def cancel(self, order, by_shop):
        if order.status in RELEASED:
            order.closed_by_shop |= by_shop
            return 200
        if order.status not in HELD:
            return "wrong_status"
        if order.bound and not by_shop:
            return "bound_to_shop"
        order.statuses.append("cancelled")
        order.cancelled_by_shop = order.closed_by_shop = by_shop
        return 200

    def pay(self, order, payment_id):
        if order.payment_id:
            return 200 if payment_id == order.payment_id else "already_paid"
        refused = order.status in RELEASED and (
            order.closed_by_shop
            or order.buyer in self.blocked
            or self._is_paused(order.session, order.basket)
            or self._claim_refusal(order.buyer, order.session, order.basket)
        )
        order.statuses.append("refund_due" if refused else "paid")
        order.payment_id = payment_id
        return 200

    def refund(self, order, refund_id, basket, restock):
        if refund_id in order.refund_ids:
            return 200
        if order.status not in ("paid", "refund_due"):
            return "wrong_status"
        left = Counter(order.basket) - order.refunded
        units = Counter(basket or left)
        if units - left:
            return "over_refund"
        order.refund_ids.add(refund_id)
        order.refunded += units
        if restock:
            order.restocked += units
        if units == left:
            order.statuses.append("refunded")
        return 200

    def add_stock(self, session, sku, units):
        if self.counts(session, sku)[0] + units < 0:
            return "stock_in_use"
        self.sessions[session].products[sku].stock += units
        return 200

    def expire(self, now):
        due = [order for order in self.orders if order.status in HELD and order.deadline <= now]
        for order in due:
            order.statuses.append("expired")
        return due

    def turning_points(self):
        """The instants at which time alone changes an answer."""
        deadlines = [order.deadline for order in self.orders if order.status in HELD]
        return deadlines + [session.ends_at for session in self.sessions.values()]

    def _is_paused(self, session, basket):
        levels = [self, self.sessions[session], *(self.sessions[session].products[sku] for sku in basket)]
        return not all(level.enabled for level in levels)

    def _door_refusal(self, buyer, session, basket, now):
        if self._is_paused(session, basket):
            return "paused"
        if now >= self.sessions[session].ends_at:
            return "ended"
        if buyer in self.blocked:
            return "blocked"
        abandoned = sum(order.abandoned for order in self.orders if (order.buyer, order.session) == (buyer, session))
        return "too_many_abandoned" if abandoned >= self.max_abandoned else None

    def _claim_refusal(self, buyer, session, basket):
        in_activity, in_session = Counter(basket), Counter(basket)
        for order in self.orders:
            if order.buyer == buyer:
                in_activity += order.held() + order.sold()
                if order.session == session:
                    in_session += order.held() + order.sold()
        capped = [(in_activity.total(), self.limit), (in_session.total(), self.sessions[session].limit)]
        capped += [(in_session[sku], self.sessions[session].products[sku].limit) for sku in basket]
        if any(limit is not None and units > limit for units, limit in capped):
            return "limit_reached"
        if any(quantity > self.counts(session, sku)[0] for sku, quantity in basket.items()):
            return "sold_out"
        return None
