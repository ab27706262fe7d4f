"""Webhook deliveries, as the admin sees them."""

from .client import pick

EMPTY = (0, 0, 0)


def backlog(shop):
    """Pending, retrying and failed."""
    return pick(shop.admin.get("webhook").ok(), "pending", "retrying", "failed")


def deliveries(shop, **query):
    return shop.admin.list("webhook/delivery", **query)


def attempts(shop):
    return [delivery["attempts"] for delivery in deliveries(shop)]


def feed_seqs(shop):
    return [event["seq"] for event in shop.events()]
