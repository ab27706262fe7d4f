"""TLS to the database checks the authority and the name, or the authority alone, or is off."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from harness.check import check
from harness.keys import make_certificate
from harness.metrics import scrape
from harness.mysql_server import MysqlServer
from harness.shop import Shop
from harness.stores import scratch_folder
from harness.waiting import eventually

# Linux leads this address to the test's own server on 127.0.0.1, yet it is not a loopback address.
NOT_LOOPBACK = "0.0.0.0"


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    for authority in ("authority", "stranger"):
        make_certificate(folder, authority)
    extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    make_certificate(folder, "database", "-CA", "authority.pem", "-CAkey", "authority.key", *extensions)
    return folder


@contextmanager
def running_server(*options: str, own_tls: bool = False) -> Iterator[MysqlServer]:
    with scratch_folder() as folder, closing(MysqlServer(Path(folder) / "mysql", *options, own_tls=own_tls)) as server:
        server.start()
        server.reset()
        yield server


@pytest.fixture(scope="module")
def plain_server() -> Iterator[MysqlServer]:
    with running_server() as server:
        yield server


@pytest.fixture(scope="module")
def nameless_server() -> Iterator[MysqlServer]:
    """Requires TLS, and has certificates that name no host, as MySQL 8 makes them."""
    with running_server(own_tls=True) as server:
        yield server


@pytest.fixture(scope="module")
def tls_server(certificates):
    """Takes no TCP connection without TLS."""
    options = [f"--ssl-cert={certificates / 'database.pem'}", f"--ssl-key={certificates / 'database.key'}"]
    with running_server(*options, "--require-secure-transport=ON") as server:
        yield server


def assert_sells(node, url):
    node.variables["SECKILL_MYSQL"] = url
    node.start()
    shop = Shop.on(node)
    shop.buyer().buy(shop.publish_sale())
    shop.assert_audit_passes()


def assert_refused_over_tls(node, url):
    node.variables["SECKILL_MYSQL"] = url
    assert "?tls_ca=FILE" in node.start_refused()


def test_a_server_that_the_named_authority_vouches_for_is_used(node, tls_server, certificates):
    assert_sells(node, f"{tls_server.url()}?tls_ca={certificates / 'authority.pem'}")


@pytest.mark.parametrize("options", ["tls=verify", "tls=verify&tls_ca={}/stranger.pem"])
def test_a_certificate_from_an_unknown_authority_is_refused(node, tls_server, certificates, options):
    assert_refused_over_tls(node, f"{tls_server.url()}?{options.format(certificates)}")


def test_a_certificate_for_another_name_is_refused(node, tls_server, certificates):
    url = tls_server.url(f"{NOT_LOOPBACK}:{tls_server.port}")
    assert_refused_over_tls(node, f"{url}?tls=verify&tls_ca={certificates / 'authority.pem'}")


def test_a_server_without_tls_is_refused_when_tls_is_asked_for(node, plain_server):
    assert_refused_over_tls(node, f"{plain_server.url()}?tls=verify")


def test_beyond_loopback_tls_is_required_until_it_is_turned_off(node, plain_server):
    url = plain_server.url(f"{NOT_LOOPBACK}:{plain_server.port}")
    assert_refused_over_tls(node, url)
    assert_sells(node, f"{url}?tls=off")


def refusal(node, url: str) -> str:
    node.variables["SECKILL_MYSQL"] = url
    return node.start_refused()


@pytest.mark.parametrize("host", ["127.0.0.1", NOT_LOOPBACK])
def test_certificates_that_name_no_host_are_used_with_tls_ca(node, nameless_server, host):
    nameless_server.reset()
    assert_sells(node, nameless_server.url(f"{host}:{nameless_server.port}"))
    assert check(node).returncode == 0


def test_tls_ca_sends_no_password_to_a_server_of_another_authority(node, nameless_server, certificates):
    # The server would refuse this password, had it been sent.
    said = refusal(node, nameless_server.url(password="wrong", options=f"tls=ca&tls_ca={certificates}/stranger.pem"))
    assert "Access denied" not in said
    assert "stranger.pem did not sign" in said and "tls=ca" not in said and "tls=off" not in said


def test_tls_ca_sends_no_password_to_a_server_without_tls(node, plain_server, certificates):
    said = refusal(node, plain_server.url(password="wrong", options=f"tls=ca&tls_ca={certificates / 'authority.pem'}"))
    assert "turn TLS on there" in said and "Access denied" not in said and "tls_ca" not in said


def test_following_the_advice_leads_to_a_url_that_works(node, nameless_server):
    address = f"{NOT_LOOPBACK}:{nameless_server.port}"

    def advice(options: str) -> str:
        return refusal(node, nameless_server.url(address, options=options))

    assert "use ?tls_ca=FILE in place of any tls=off, with &tls=ca" in advice("tls=off")
    said = advice("")
    assert "ca.pem in its data folder, with &tls=ca" in said and "tls=off" not in said
    said = advice(f"tls_ca={nameless_server.authority}")
    assert "add tls=ca" in said and "tls=off" not in said and "its authority" not in said
    assert "tls=ca needs the authority to trust" in advice("tls=ca")


@pytest.mark.parametrize("file, cause", [("missing.pem", "cannot read tls_ca"), ("authority.key", "has none")])
def test_a_bad_authority_file_is_named_and_costs_no_handshake(node, nameless_server, certificates, file, cause):
    before = nameless_server.status("Aborted_connects")
    assert cause in refusal(node, nameless_server.url(options=f"tls_ca={certificates / file}"))
    assert nameless_server.status("Aborted_connects") == before


def test_a_running_node_spends_few_handshakes_on_a_certificate_that_it_cannot_trust(node, start_mysql, tmp_path):
    server = start_mysql("renewed", own_tls=True)
    trusted = tmp_path / "trusted.pem"
    trusted.write_bytes(server.authority.read_bytes())
    assert_sells(node, server.url(options=f"tls=ca&tls_ca={trusted}"))
    server.make_certificates()
    server.restart()

    def tries() -> float:
        return scrape(node)["seckill_commit_seconds_count"]

    enough = tries() + 60
    eventually(lambda: tries() >= enough)
    assert 0 < server.status("Aborted_connects") < 20

    trusted.write_bytes(server.authority.read_bytes())
    eventually(lambda: scrape(node)["seckill_ledger_up"], 1)
    shop = Shop.on(node)
    shop.buyer("ann").buy(shop.publish_sale())
