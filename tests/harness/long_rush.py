"""A rush that goes on in the background while a test causes a fault."""

import threading
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from .client import ids
from .connection import Connection
from .crowd import orders_won, outcomes
from .messages import PUBLIC
from .waiting import eventually

STOCK = 500
BUYERS = 600
LIMIT = 2
CLIENTS_PER_NODE = 12
CLIENT_TIMEOUT_SECONDS = 3
RECOVERY_SECONDS = 10


class LongRush:
    """Every buyer repeats a keyed request, on the other node, until its answer is final.

    Most ask for one unit. Every tenth asks both nodes for the whole limit at once, under different keys.
    """

    def __init__(self, shop):
        self.shop = shop
        self.sale = shop.publish_sale(STOCK, LIMIT)
        self.setbacks = []  # Each is "unanswered", "busy" or 202.
        self._answers = []
        self._struck = threading.Event()
        self._abandoned = False
        self._queues = [deque() for _ in shop.deployment.nodes]
        for number in range(BUYERS):
            buyer = shop.buyer()
            if number % 10 == 0:
                for place, queue in enumerate(self._queues):
                    queue.append(buyer.submission(self.sale, {"A": LIMIT}, key=f"greedy-{place}"))
            else:
                self._queues[number % len(self._queues)].append(buyer.submission(self.sale, key="rush"))
        self._requests = sum(map(len, self._queues))

    def __enter__(self):
        places = list(range(len(self._queues))) * CLIENTS_PER_NODE
        self._pool = ThreadPoolExecutor(len(places))
        self._clients = [self._pool.submit(self._work, place) for place in places]
        return self

    def __exit__(self, *_):
        self._abandoned = True
        self._pool.shutdown()

    def orders(self):
        return orders_won(list(self._answers))

    def units_won(self):
        return sum(order["items"][0]["quantity"] for order in self.orders())

    def await_more_wins(self):
        """More than can have been on their way already."""
        enough = len(self.orders()) + len(self._clients)
        eventually(lambda: len(self.orders()) > enough)

    @contextmanager
    def fault(self):
        """The body causes a fault and ends it. Asserts that units were sold before it, and many left after it."""
        self.await_more_wins()
        yield
        assert self.units_won() < STOCK * 0.9, "the fault missed the rush"
        self._recovered_by = time.monotonic() + RECOVERY_SECONDS
        self._struck.set()

    def await_finish(self):
        for client in self._clients:
            client.result(max(0, self._recovered_by - time.monotonic()))

    def assert_promises_kept(self):
        self.await_finish()
        assert len(self._answers) == self._requests
        assert set(outcomes(self._answers)) == {201, "sold_out", "limit_reached"}
        assert self.units_won() == STOCK
        stored = self.sale.orders()
        assert sorted(ids(stored)) == sorted(ids(self.orders()))
        units = Counter()
        for order in stored:
            units[order["buyer"]] += order["items"][0]["quantity"]
        assert max(units.values()) == LIMIT
        assert len(units) == len(stored), "a buyer has two orders"
        assert self.sale.counts() == (0, STOCK, 0)
        self.shop.assert_audit_passes()
        assert time.monotonic() < self._recovered_by

    def _work(self, place):
        while not self._abandoned:
            # Slower and slower until the fault is over, so that the stock outlasts it on any machine.
            self._struck.wait(0.02 if len(self._answers) < STOCK / 5 else 0.1 * 2 ** (len(self._answers) / 50 - 2))
            try:
                request = self._queues[place].popleft()
            except IndexError:
                return
            self._persist(request, place)

    def _persist(self, request, place):
        nodes = self.shop.deployment.nodes
        while not self._abandoned:
            try:
                with Connection(nodes[place].ports[PUBLIC], CLIENT_TIMEOUT_SECONDS) as connection:
                    reply = connection.exchange(request)
                if reply.outcome not in (202, "busy"):
                    return self._answers.append(reply)
                self.setbacks.append(reply.outcome)
            except OSError:
                self.setbacks.append("unanswered")
            place = (place + 1) % len(nodes)
            time.sleep(0.05)
