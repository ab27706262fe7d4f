"""Upgrading a ledger, going back, and meeting what a later release has written."""

import re
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from harness.check import check, grades
from harness.contract import ROOT
from harness.deployment import Deployment
from harness.ledger import execute
from harness.program import run_seckill
from harness.released_ledger import RELEASED_LEDGERS
from harness.sale import OVERRIDE
from harness.shop import Shop
from harness.sql_proxy import SqlProxy
from harness.waiting import eventually

UPGRADED = "upgraded the ledger to format 2"

# Tag 1000 with a number, and tag 1001 with text.
FROM_THE_FUTURE = b"\xc0\x3e\x07" + b"\xca\x3e\x05later"


def state_of(shop):
    """All that the upgrade rewrites."""
    sessions = [session["id"] for session in shop.admin.list("session")]
    stats = [shop.admin.get("stats", session_id=session).ok() for session in sessions]
    return shop.events(), [(each["revenue"], each["sessions"], each["settlements"]) for each in stats]


def kill_at_sync(node, number, stores):
    node.variables["SECKILL_TEST_DIE_AT_SYNC"] = str(number)
    node.launch()
    eventually(lambda: node.process.poll() is not None or UPGRADED in node.log)
    node.kill()
    del node.variables["SECKILL_TEST_DIE_AT_SYNC"]


def kill_at_commit(node, number, stores):
    direct = node.variables["SECKILL_MYSQL"]
    with closing(SqlProxy(stores.mysql)) as proxy:
        node.variables["SECKILL_MYSQL"] = stores.mysql.url(proxy.address, user="released")
        proxy.before_lasting_statement(number, lambda: node.process.kill())
        node.launch()
        eventually(lambda: proxy.struck.is_set() or UPGRADED in node.log)
        node.kill()
    node.variables["SECKILL_MYSQL"] = direct


@pytest.mark.parametrize("source, kill", [("sqlite", kill_at_sync), ("mysql", kill_at_commit)])
def test_an_upgrade_that_is_killed_at_any_step_is_completed_by_the_next_start(source, kill, tmp_path, clock, stores):
    states = []
    for step in count(1):
        (tmp_path / str(step)).mkdir()
        with RELEASED_LEDGERS[source](tmp_path / str(step), clock, {"threads": 1}, stores) as (deployment, _):
            node = deployment.nodes[0]
            kill(node, step, stores)
            was_cut_short = UPGRADED not in node.log
            node.start()
            shop = Shop(Deployment([node]), clock)
            states.append(state_of(shop))
            shop.assert_audit_passes()
        if not was_cut_short:
            break
    assert len(states) > 8
    assert [state == states[-1] for state in states] == [True] * len(states)


@pytest.mark.parametrize("source", ["sqlite"])
def test_an_upgrade_says_what_it_does_and_leaves_the_old_ledger_until_details_are_erased(shop, recording):
    copy = shop.node.data / "ledger.format-1.db"
    assert str(copy) in shop.node.log and UPGRADED in shop.node.log
    with closing(sqlite3.connect(copy)) as old:
        ((version, ledger_id, last_seq),) = old.execute("SELECT version, ledger_id, last_seq FROM meta")
    events = recording.answer("events")
    assert (version, ledger_id.decode(), last_seq) == (1, events["ledger_id"], events["items"][-1]["seq"])
    assert copy.stat().st_mode & 0o077 == 0
    shop.await_erasing(recording.sale(shop, "limited"))
    eventually(copy.exists, False)


@pytest.mark.parametrize("source", ["sqlite"])
def test_with_no_room_for_the_copy_the_ledger_is_left_as_it_was(laid_out):
    (node,) = laid_out[0].nodes
    node.wrapper = ["prlimit", "--fsize=65536"]
    assert "was not upgraded" in node.start_refused()
    assert execute(node, "SELECT version FROM meta") == [(1,)]
    node.wrapper = []
    node.start()


@pytest.mark.parametrize("source", ["sqlite"])
def test_check_and_backup_leave_an_old_ledger_in_its_format(laid_out, tmp_path):
    (node,) = laid_out[0].nodes
    assert "then upgrades it" in run_seckill("check", "--data", node.data, folder=tmp_path).stdout
    assert run_seckill("backup", "copy.db", "--data", node.data, folder=tmp_path).returncode == 0
    assert execute(node, "SELECT version FROM meta") == [(1,)]


@pytest.mark.parametrize("source", ["mysql"])
def test_the_first_release_finds_no_ledger_to_commit_to(shop, stores):
    """Each of its commits reads this id under the lock, and stops if it is empty. Its start checks the version."""
    assert stores.mysql.query("SELECT version, LENGTH(ledger_id) FROM meta").split() == ["2", "0"]


@pytest.mark.parametrize("source", ["mysql"])
def test_check_warns_that_a_start_will_upgrade_the_database(laid_out):
    done = check(laid_out[0].nodes[0])
    assert grades(done)["MySQL"] == "warn" and "older nodes then stop selling" in done.stdout


@pytest.mark.parametrize("source", ["mysql"])
def test_an_old_dump_that_is_loaded_over_the_upgraded_database_is_upgraded_again(laid_out, clock, stores):
    deployment, _ = laid_out
    shop = Shop(deployment, clock)
    dump = stores.mysql.dump()
    deployment.start()
    upgraded = state_of(shop)
    sale = shop.publish_sale()
    shop.buyer().buy(sale)
    sale.cancel().ok()
    shop.admin.post(f"session/{sale.id}/settle").ok()
    deployment.stop()
    stores.mysql.load(dump)
    deployment.start()
    assert state_of(shop) == upgraded
    shop.assert_audit_passes()


@pytest.mark.parametrize("source", ["mysql"])
def test_the_documented_statements_make_a_loaded_dump_a_restored_ledger(shop, stores):
    sale = shop.publish_sale()
    dump = stores.mysql.dump()
    shop.buyer().buy(sale)
    ledger_id = shop.api.get("events").ok()["ledger_id"]
    shop.deployment.stop()
    stores.mysql.load(dump)
    (statements,) = re.findall("```sql(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)
    stores.mysql.load(statements)
    shop.deployment.start()
    shop.api.get("events", ledger_id=ledger_id).refused(409, "cursor_invalid")
    shop.buyer().submit(sale).refused(409, "paused")
    shop.admin.put("switch", {"enabled": True}).ok()
    shop.buyer().buy(sale)


def set_format(node, version, oldest_reader, oldest_writer):
    execute(node, f"UPDATE ledger_format SET version = {version}, oldest_reader = {oldest_reader}")
    execute(node, f"UPDATE meta SET version = {oldest_writer}")


def test_a_running_server_stops_writing_once_a_later_release_shuts_it_out(embedded_shop):
    shop = embedded_shop
    sale = shop.publish_sale()
    set_format(shop.node, 2, 2, 3)
    sale.add_stock(1).refused(503, "busy")
    assert "format version 3 is newer" in shop.node.log
    set_format(shop.node, 2, 2, 2)
    eventually(lambda: sale.add_stock(1).status, 200)
    assert sale.counts() == (11, 0, 0)


@pytest.mark.parametrize(
    "later, may_read, may_write",
    [((3, 2, 2), True, True), ((3, 2, 3), True, False), ((3, 3, 3), False, False), ((2, 2, 3), False, False)],
)
def test_a_later_format_says_whether_this_release_may_read_and_write(node, later, may_read, may_write):
    node.start()
    node.stop()
    set_format(node, *later)
    assert (run_seckill("backup", "copy.db", "--data", node.data, folder=node.folder).returncode == 0) == may_read
    if may_write:
        node.start()
    else:
        assert "newer" in node.start_refused()
    assert execute(node, "SELECT version FROM ledger_format") == [(later[0],)]


def test_a_field_from_the_future_is_still_there_after_its_record_is_rewritten(embedded_shop):
    shop, node = embedded_shop, embedded_shop.node
    sale = shop.publish_sale()
    order = shop.buyer().buy(sale)
    places = [(table, "record") for table in ("activities", "sessions", "products", "orders")]
    places.append(("products", "counters"))

    def stored():
        return [execute(node, f"SELECT {column} FROM {table}")[0][0] for table, column in places]

    node.stop()
    for (table, column), record in zip(places, stored()):
        execute(node, f"UPDATE {table} SET {column} = x'{(record + FROM_THE_FUTURE).hex()}'")
    before = stored()
    node.start()
    assert shop.order(order) == order
    shop.pay(order).ok()
    for level in ("activity", "session", "product"):
        sale.change(level, {"title": "Renamed"} | OVERRIDE).ok()
    for old, new in zip(before, stored()):
        assert new != old and new.endswith(FROM_THE_FUTURE)
