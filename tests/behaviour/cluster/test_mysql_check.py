"""`check` passes a MySQL only where `serve` can sell, and both name what is in the way."""

import pytest

from harness.check import check, grades
from harness.mysql_server import PASSWORD, MysqlServer
from harness.node import Node
from harness.shop import Shop

SELLING = ["SELECT", "INSERT", "UPDATE", "DELETE"]
DOCUMENTED = [*SELLING, "CREATE", "INDEX"]


def assert_both_refuse(node: Node, cause: str) -> None:
    done = check(node)
    assert (done.returncode, grades(done)["MySQL"]) == (1, "FAIL"), done.stdout
    assert cause in done.stdout
    assert cause in node.start_refused()
    assert PASSWORD not in done.stdout + node.log


def assert_passes_and_sells(node: Node) -> None:
    assert grades(check(node))["MySQL"] == "ok"
    node.start()
    shop = Shop.on(node)
    shop.buyer().buy(shop.publish_sale())
    shop.assert_audit_passes()
    node.stop()


def grant_only(node: Node, server: MysqlServer, privileges: list[str]) -> None:
    server.add_user("limited", PASSWORD, ", ".join(privileges))
    node.variables["SECKILL_MYSQL"] = server.url(user="limited")


def contents(server: MysqlServer) -> list[str]:
    tables = server.query("SHOW TABLES").split()
    return [server.query(f"SHOW CREATE TABLE {table}; CHECKSUM TABLE {table}") for table in tables]


@pytest.fixture
def ledger(node: Node) -> None:
    assert_passes_and_sells(node)


@pytest.mark.parametrize("lacking", DOCUMENTED)
def test_an_empty_database_needs_each_documented_privilege(node, stores, lacking):
    grant_only(node, stores.mysql, [each for each in DOCUMENTED if each != lacking])
    assert_both_refuse(node, f"GRANT {lacking} ON seckill.*")
    assert contents(stores.mysql) == []


@pytest.mark.parametrize("lacking", SELLING)
def test_a_ledger_needs_each_privilege_to_read_and_write(ledger, node, stores, lacking):
    grant_only(node, stores.mysql, [each for each in DOCUMENTED if each != lacking])
    assert_both_refuse(node, f"GRANT {lacking} ON seckill.*")


def test_a_user_who_may_only_read_is_told_all_that_is_missing(node, stores):
    grant_only(node, stores.mysql, ["SELECT"])
    assert_both_refuse(node, "GRANT INSERT, UPDATE, DELETE ON seckill.*")


def test_a_privilege_that_one_table_lacks_is_found(ledger, node, stores):
    grant_only(node, stores.mysql, ["SELECT", "UPDATE", "DELETE"])
    for table in set(stores.mysql.query("SHOW TABLES").split()) - {"shop_orders"}:
        stores.mysql.query(f"GRANT INSERT ON {table} TO limited")
    assert_both_refuse(node, "GRANT INSERT ON")


def test_the_documented_grant_is_enough_and_a_finished_ledger_needs_less(node, stores):
    grant_only(node, stores.mysql, DOCUMENTED)
    assert_passes_and_sells(node)
    grant_only(node, stores.mysql, SELLING)
    assert_passes_and_sells(node)


@pytest.mark.parametrize("table", ["customers", "meta"])
def test_a_database_with_the_tables_of_something_else_fails(node, stores, table):
    stores.mysql.query(f"CREATE TABLE {table} (id INT PRIMARY KEY)")
    assert_both_refuse(node, "tables of something else")


@pytest.mark.parametrize(
    "change, cause",
    [
        ("UPDATE meta SET version = 1000", "is newer than this release"),
        ("DELETE FROM meta", "it is damaged"),
        ("DROP TABLE orders", "orders' doesn't exist"),
        ("ALTER TABLE tallies ENGINE = MEMORY", "tallies is not in InnoDB"),
    ],
)
def test_a_ledger_that_cannot_be_used_fails(ledger, node, stores, change, cause):
    stores.mysql.query(change)
    assert_both_refuse(node, cause)


@pytest.mark.parametrize(
    "name, value", [("max_allowed_packet", 1 << 20), ("read_only", "ON"), ("transaction_read_only", "ON")]
)
def test_a_setting_that_stops_selling_is_named(node, stores, name, value):
    if stores.mysql.is_mariadb:
        name = name.replace("transaction_", "tx_")
    with stores.mysql.setting(name, value):
        assert_both_refuse(node, name)


def test_a_user_with_too_few_connections_fails(node, stores):
    grant_only(node, stores.mysql, DOCUMENTED)
    stores.mysql.query("ALTER USER limited WITH MAX_USER_CONNECTIONS 2")
    assert_both_refuse(node, "max_user_connections")


def test_innodb_read_only_fails(node, start_mysql):
    server = start_mysql("frozen")
    node.variables["SECKILL_MYSQL"] = server.url()
    assert_passes_and_sells(node)
    server.options.append("--innodb-read-only")
    server.restart()
    assert_both_refuse(node, "innodb_read_only")


def test_the_master_switch_being_off_is_a_warning(shop, node):
    shop.admin.put("switch", {"enabled": False}).ok()
    done = check(node)
    assert (done.returncode, grades(done)["MySQL"]) == (0, "warn") and "master switch" in done.stdout


def test_checking_changes_no_table_and_logs_nothing_for_the_replicas(node, start_mysql):
    server = start_mysql("logging", "--log-bin=binlog", "--sync-binlog=1")
    node.variables["SECKILL_MYSQL"] = server.url()

    def assert_check_changes_nothing() -> None:
        before = contents(server), server.query("SHOW BINARY LOGS")
        assert grades(check(node))["MySQL"] == "ok"
        assert (contents(server), server.query("SHOW BINARY LOGS")) == before

    assert_check_changes_nothing()
    assert_passes_and_sells(node)
    assert_check_changes_nothing()
