"""Fixtures of the push tests."""

from contextlib import ExitStack, closing

import pytest

from harness.tab import Tab


@pytest.fixture
def open_tab(shop):
    """Opens a tab on the first node, or with `node=-1` on the last: the other one, where there are two."""
    with ExitStack() as stack:
        yield lambda node=0, **options: stack.enter_context(closing(Tab(shop.deployment.nodes[node], **options)))
