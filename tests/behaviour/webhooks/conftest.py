"""Every shop here sends its webhooks to `receiver`."""

from contextlib import closing

import pytest

from harness.receiver import Receiver


@pytest.fixture
def receiver():
    with closing(Receiver()) as listening:
        yield listening


@pytest.fixture
def settings(settings, receiver):
    return {"webhook_url": f"{receiver.url}/hooks?token=hush-hush"} | settings
