"""TLS to the database is verified, or off."""

from contextlib import closing
from pathlib import Path

import pytest

from harness.keys import make_certificate
from harness.mysql_server import MysqlServer
from harness.shop import Shop
from harness.stores import scratch_folder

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


@pytest.fixture(scope="module")
def tls_server(certificates):
    """Takes no TCP connection without TLS."""
    options = [f"--ssl-cert={certificates / 'database.pem'}", f"--ssl-key={certificates / 'database.key'}"]
    with scratch_folder() as folder:
        with closing(MysqlServer(Path(folder) / "mysql", *options, "--require-secure-transport=ON")) as server:
            server.start()
            server.reset()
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


def test_a_server_without_tls_is_refused_when_tls_is_asked_for(node, stores):
    assert_refused_over_tls(node, f"{stores.mysql.url()}?tls=verify")


def test_beyond_loopback_tls_is_required_until_it_is_turned_off(node, stores):
    url = stores.mysql.url(f"{NOT_LOOPBACK}:{stores.mysql.port}")
    assert_refused_over_tls(node, url)
    assert_sells(node, f"{url}?tls=off")
