"""Reading /metrics."""

import re

from .messages import PRIVATE, Request
from .node import Node


def scrape(node: Node) -> dict[str, float]:
    text = node.send(Request(PRIVATE, "GET", "/metrics")).body.decode()
    return {name: float(value) for name, value in re.findall(r"^([^#]\S+) (\S+)$", text, re.MULTILINE)}
