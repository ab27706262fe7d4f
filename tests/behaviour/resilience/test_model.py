"""Random command sequences against a naive model. SECKILL_TEST_SEEDS=200 searches further."""

import os

import pytest

from harness.replay import Replay

STEPS = 300


@pytest.mark.parametrize("seed", range(int(os.environ.get("SECKILL_TEST_SEEDS", 8))))
def test_random_commands_get_the_answers_of_a_naive_model(shop, seed):
    replay = Replay(shop, seed)
    for _ in range(STEPS):
        replay.step()
    replay.compare_histories()
