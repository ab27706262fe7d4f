import pytest


@pytest.fixture
def draft(shop):
    """A session with no products yet."""
    return shop.draft_sale({})
