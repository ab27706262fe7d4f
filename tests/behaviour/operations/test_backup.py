"""`seckill backup` and `seckill restore`."""

import shutil

import pytest

from harness.crowd import Crowd, orders_won
from harness.ledger import ledger_path
from harness.program import run_seckill


@pytest.fixture
def shop(embedded_shop):
    return embedded_shop


@pytest.fixture
def seckill(shop, tmp_path):
    return lambda *words, data=shop.node.data: run_seckill(*words, "--data", data, folder=tmp_path)


def refusal(done):
    assert done.returncode == 1, done
    return done.stderr


def test_a_backup_from_mid_rush_comes_back_paused_and_under_another_id(shop, seckill, tmp_path):
    sale = shop.publish_sale(1000)
    before = orders_won(shop.rush(shop.submissions(sale, 50)))
    ledger_id = shop.api.get("events").ok()["ledger_id"]
    with Crowd(shop.deployment, shop.submissions(sale, 300)) as crowd:
        assert seckill("backup", "copy.db").returncode == 0
        crowd.replies()
    assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0
    lost = shop.buyer().buy(sale)

    shop.node.stop()
    ledger_path(shop.node).rename(tmp_path / "old.db")
    for log in shop.node.data.glob("ledger.db-*"):
        log.unlink()
    assert seckill("restore", "copy.db").returncode == 0
    shop.node.start()
    assert [shop.order(order) for order in before] == before
    shop.api.get(f"order/{lost['id']}").refused(404, "not_found")
    shop.api.get("events", ledger_id=ledger_id).refused(409, "cursor_invalid")
    shop.buyer().submit(sale).refused(409, "paused")
    sale.resume("switch")
    shop.buyer().buy(sale)


def test_nothing_is_overwritten(shop, seckill):
    assert seckill("backup", "copy.db").returncode == 0
    assert "never overwritten" in refusal(seckill("backup", "copy.db"))
    assert "another server" in refusal(seckill("restore", "copy.db"))
    shop.node.stop()
    assert "never overwritten" in refusal(seckill("restore", "copy.db"))
    shop.node.start()


@pytest.mark.parametrize("spoil", [lambda data: data[:len(data) // 2], lambda data: b"", lambda data: b"text" * 500])
def test_a_damaged_backup_is_refused_by_name_and_leaves_no_ledger(shop, seckill, tmp_path, spoil):
    shop.buyer().buy(shop.publish_sale())
    seckill("backup", "copy.db")
    (tmp_path / "copy.db").write_bytes(spoil((tmp_path / "copy.db").read_bytes()))
    assert "copy.db" in refusal(seckill("restore", "copy.db", data=tmp_path / "new"))
    assert not list((tmp_path / "new").glob("ledger.db*"))


@pytest.mark.parametrize("emptied", ["ledger.db", "ledger.db-wal"])
def test_a_damaged_ledger_is_not_backed_up_or_passed_and_its_log_is_left_alone(shop, seckill, tmp_path, emptied):
    shop.buyer().buy(shop.publish_sale())
    shop.node.kill()
    copy = shutil.copytree(shop.node.data, tmp_path / "copy")
    shop.node.start()
    (copy / emptied).write_bytes(b"")
    log = (copy / "ledger.db-wal").read_bytes()
    assert "damaged" in refusal(seckill("backup", "copy.db", data=copy))
    assert "damaged" in seckill("check", data=copy).stdout
    assert (copy / "ledger.db-wal").read_bytes() == log


def test_a_backup_into_a_missing_folder_names_the_folder(seckill, tmp_path):
    assert f"no folder {tmp_path / 'backups'}:" in refusal(seckill("backup", "backups/copy.db"))


def test_a_folder_without_a_ledger_is_not_backed_up(seckill, tmp_path):
    assert "no ledger" in refusal(seckill("backup", "copy.db", data=tmp_path / "nowhere"))
    assert not (tmp_path / "copy.db").exists()
