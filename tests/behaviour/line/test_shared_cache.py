"""Many buyers behind one cache."""

from contextlib import closing

import pytest

from harness.line import Line
from harness.messages import PUBLIC
from harness.nginx import Nginx

# It caches any method, by the address alone, unless the reply forbids it.
EAGER_CACHE = """
proxy_cache_path cache keys_zone=all:1m;
server {{
  listen {address};
  add_header X-Cache $upstream_cache_status always;
  location / {{ proxy_pass http://{origin}; proxy_cache all; proxy_cache_methods GET POST; proxy_cache_valid any 1h; }}
}}
"""


@pytest.fixture
def cache(embedded_shop, tmp_path):
    with closing(Nginx(tmp_path / "nginx")) as nginx:
        nginx.serve(EAGER_CACHE.format(address=nginx.address, origin=embedded_shop.node.address(PUBLIC)))
        yield nginx


def test_a_cache_shares_the_board_and_no_buyers_reply(embedded_shop, cache):
    line = Line(embedded_shop, buyers=4, stock=2).open()
    line.stops_at(2)
    entries = [cache.send(b.request("POST", "seckill/enter", {"session_id": line.sale.id})) for b in line.buyers]
    assert [reply.json.get("position") for reply in entries] == [None, None, 3, 4]
    for buyer, entry in zip(line.buyers[:2], entries):
        order = cache.send(buyer.submission(line.sale, link_pass=entry.json["pass"])).created()
        assert order["buyer"] == buyer.name
        assert cache.send(buyer.request("GET", "order")).ok()["items"] == [order]
        assert cache.send(buyer.request("GET", f"order/{order['id']}")).ok() == order
        cache.send(line.buyers[3].request("GET", f"order/{order['id']}")).refused(404, "not_found")
    board = embedded_shop.visitor.request("GET", "seckill/queue", session_id=line.sale.id)
    assert "HIT" in {cache.send(board).headers["x-cache"] for _ in range(10)}
