"""Starts seckill on loopback and drives it through its public interfaces."""

import pytest

pytest.register_assert_rewrite("harness.long_rush", "harness.messages", "harness.replay", "harness.shop")
