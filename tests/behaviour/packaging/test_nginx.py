"""The shipped nginx configuration, before a real node."""

import ssl
from contextlib import closing

import pytest

from harness.contract import ROOT
from harness.keys import make_certificate
from harness.messages import PUBLIC
from harness.nginx import Nginx
from harness.tab import ORDER_CHECKED, Tab
from harness.waiting import eventually


@pytest.fixture
def proxy(embedded_shop, tmp_path):
    with closing(Nginx(tmp_path / "nginx")) as nginx:
        files = nginx.folder / "seckill"
        files.mkdir()
        (files / "nodes.conf").write_text(f"server {embedded_shop.node.address(PUBLIC)};")
        make_certificate(files, "cert", "-addext", "subjectAltName=IP:127.0.0.1")
        (files / "cert.key").rename(files / "key.pem")
        nginx.tls = ssl.create_default_context(cafile=files / "cert.pem")
        site = (ROOT / "packaging/nginx.conf").read_text()
        site = site.replace("listen 443", f"listen {nginx.address}").replace("listen 80", "listen unix:plain.sock")
        nginx.serve(site.replace("/var/cache/", ""))
        yield nginx


def test_a_sale_through_nginx_shares_the_listing_and_nothing_private(embedded_shop, proxy):
    sale = embedded_shop.publish_sale()
    alice, bob = embedded_shop.buyer("alice"), embedded_shop.buyer("bob")
    listing = embedded_shop.visitor.request("GET", "seckill/products", session_id=sale.id)
    eventually(lambda: proxy.send(listing).headers["x-cache"], "HIT")
    assert [item["sku"] for item in proxy.send(listing).ok()["items"]] == ["A"]

    with closing(Tab(proxy, tls=proxy.tls)) as tab:
        tab.listen_as(alice)
        order = proxy.send(alice.submission(sale)).created()
        assert tab.expect(ORDER_CHECKED)["order"]["id"] == order["id"]

    assert proxy.send(alice.request("GET", "order")).ok()["items"] == [order]
    assert proxy.send(bob.request("GET", "order")).ok()["items"] == []
    assert proxy.send(alice.request("GET", f"order/{order['id']}")).ok() == order
    proxy.send(bob.request("GET", f"order/{order['id']}")).refused(404, "not_found")

    proxy.send(embedded_shop.admin.request("GET", "audit")).refused(404, "not_found")
    proxy.send(embedded_shop.api.request("GET", "order")).refused(404, "not_found")
