"""`seckill check` and `seckill rehearse`."""

import re
import tempfile
from pathlib import Path

import pytest

from harness.check import grades
from harness.credentials import SECRETS
from harness.messages import PRIVATE, PUBLIC
from harness.processes import spawn
from harness.program import SECKILL, isolated_environment, run_seckill
from harness.waiting import PATIENCE_SECONDS, eventually

SMALL = ("--buyers", "200", "--stock", "30")


@pytest.fixture
def on_disk():
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        yield Path(folder)


def test_a_sound_machine_passes_and_is_left_as_it_was(on_disk):
    done = run_seckill("check", "--admin-listen", "0.0.0.0:8081", folder=on_disk)
    assert done.returncode == 0, done
    assert {"descriptors", "backlog", "clock", "secrets", "disk sync", "ledger"} < set(grades(done))
    assert grades(done)["addresses"] == "warn" and "give --admin-listen a private address" in done.stdout
    assert not list(on_disk.iterdir())


def test_a_weak_secret_and_a_damaged_ledger_fail(on_disk):
    (on_disk / "ledger.db").write_text("text" * 500)
    done = run_seckill("check", "--data", ".", folder=on_disk, variables={"SECKILL_ADMIN_KEY": "hunter2"})
    assert (done.returncode, grades(done)["secrets"], grades(done)["ledger"]) == (1, "FAIL", "FAIL")
    assert "SECKILL_ADMIN_KEY" in done.stdout and "hunter2" not in done.stdout + done.stderr


@pytest.mark.parametrize("flag", ["--listen", "--admin-listen", "--webhook-url", "--cors-origin", "--sign-in-url"])
def test_an_address_that_serve_would_refuse_fails(on_disk, flag):
    assert grades(run_seckill("check", flag, "junk", folder=on_disk))["addresses"] == "FAIL"


def test_a_ledger_in_memory_fails(tmp_path):
    assert grades(run_seckill("check", "--data", "/dev/shm/seckill", folder=tmp_path))["disk"] == "FAIL"


def test_the_stores_are_checked(stores, tmp_path):
    variables = SECRETS | stores.reset()
    seen = grades(run_seckill("check", folder=tmp_path, variables=variables))
    assert (seen["Redis"], seen["MySQL"]) == ("ok", "ok")
    variables["SECKILL_MYSQL"] = stores.mysql.url().replace(f"{stores.mysql.port}/", f"{stores.mysql.port}/missing_")
    assert grades(run_seckill("check", folder=tmp_path, variables=variables))["MySQL"] == "FAIL"


@pytest.mark.parametrize("entry", ["link", "queue"])
def test_a_rehearsal_passes_on_a_scratch_server(tmp_path, entry):
    done = run_seckill("rehearse", *SMALL, "--entry", entry, folder=tmp_path, timeout=60)
    assert done.returncode == 0 and "PASSED" in done.stdout, done
    assert re.search(r"\d+  paid", done.stdout) and re.search(r"submit( +[\d.]+){5}", done.stdout)
    assert not list(tmp_path.iterdir())


def test_a_rehearsal_on_a_named_server_needs_its_secrets_and_ends_its_sale(shop, tmp_path):
    node = shop.deployment.nodes[0]
    command = (
        "rehearse",
        *SMALL,
        "--url",
        f"http://{node.address(PUBLIC)}",
        "--admin-url",
        f"http://{node.address(PRIVATE)}",
    )
    assert "SECKILL_TOKEN_SECRET" in run_seckill(*command, folder=tmp_path).stderr
    assert "PASSED" in run_seckill(*command, folder=tmp_path, variables=SECRETS, timeout=60).stdout
    wrong_key = SECRETS | {"SECKILL_SHOP_KEY": "k" * 32}
    assert (
        "refused at pay: unauthorized" in run_seckill(*command, folder=tmp_path, variables=wrong_key, timeout=60).stdout
    )
    assert [session["status"] for session in shop.admin.list("session")] == ["cancelled"] * 2


def test_an_interrupted_rehearsal_ends_its_sale(embedded_shop, tmp_path):
    public, private = (f"http://{embedded_shop.node.address(side)}" for side in (PUBLIC, PRIVATE))
    command = [SECKILL, "rehearse", "--rate", "10", "--url", public, "--admin-url", private]
    rehearsal = spawn(command, tmp_path / "log", env=isolated_environment(SECRETS))
    eventually(lambda: bool(embedded_shop.admin.list("order")))
    rehearsal.terminate()
    assert rehearsal.wait(PATIENCE_SECONDS) == 1 and "interrupted" in (tmp_path / "log").read_text()
    assert [session["status"] for session in embedded_shop.admin.list("session")] == ["cancelled"]
