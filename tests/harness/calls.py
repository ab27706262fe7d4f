"""Requests as plain data, so that one server's answers can be saved and asked of another."""

import csv
import io
from typing import Any, NotRequired, TypedDict

from .client import Client
from .messages import Reply
from .shop import Shop


class Call(TypedDict):
    caller: str  # `admin`, `shop`, `visitor`, or else a buyer's id.
    method: str
    path: str
    query: NotRequired[dict[str, Any]]
    body: NotRequired[dict[str, Any]]
    key: NotRequired[str]


class Exchange(TypedDict):
    call: Call
    status: int
    answer: Any


def _client_of(shop: Shop, caller: str) -> Client:
    return {"admin": shop.admin, "shop": shop.api, "visitor": shop.visitor}.get(caller) or shop.buyer(caller)


def send(shop: Shop, call: Call) -> Reply:
    client = _client_of(shop, call["caller"])
    query = call.get("query", {})
    return client.send(client.request(call["method"], call["path"], call.get("body"), call.get("key"), **query))


def exchange(shop: Shop, call: Call) -> Exchange:
    """A CSV answer is given as rows."""
    reply = send(shop, call)
    if reply.headers["content-type"].startswith("text/csv"):
        answer = list(csv.DictReader(io.StringIO(reply.body.decode("utf-8-sig"), newline="")))
    else:
        answer = reply.json
    return {"call": call, "status": reply.status, "answer": answer}
