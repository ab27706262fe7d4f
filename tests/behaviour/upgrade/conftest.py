"""A test that asks for `laid_out` or `shop` runs on each ledger that release 0.1.0 wrote."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

from harness.clock import Clock
from harness.deployment import Deployment
from harness.receiver import Receiver
from harness.released_ledger import RELEASED_LEDGERS, LaidOut, Recording
from harness.shop import Shop
from harness.stores import Stores


@pytest.fixture
def receiver() -> Iterator[Receiver]:
    with closing(Receiver()) as listening:
        yield listening


@pytest.fixture
def settings(settings: dict[str, Any], receiver: Receiver) -> dict[str, Any]:
    return {"webhook_url": receiver.url} | settings


@pytest.fixture(params=RELEASED_LEDGERS)
def source(request: pytest.FixtureRequest) -> str:
    return request.param


@pytest.fixture
def laid_out(source: str, tmp_path: Path, clock: Clock, settings: dict[str, Any], stores: Stores) -> LaidOut:
    """Servers that are not started yet, and the recording of their ledger."""
    with RELEASED_LEDGERS[source](tmp_path, clock, settings, stores) as both:
        yield both


@pytest.fixture
def recording(laid_out: tuple[Deployment, Recording]) -> Recording:
    return laid_out[1]


@pytest.fixture
def shop(laid_out: tuple[Deployment, Recording], source: str, clock: Clock) -> Iterator[Shop]:
    """Running and selling. Afterwards the audit must pass and the servers must stop cleanly."""
    deployment, _ = laid_out
    deployment.start()
    running = Shop(deployment, clock)
    if source == "backup":
        assert running.admin.get("switch").ok()["enabled"] is False
        running.admin.put("switch", {"enabled": True}).ok()
    yield running
    running.assert_audit_passes()
    deployment.stop()
