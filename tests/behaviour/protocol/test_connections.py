"""HTTP as real clients and proxies send it."""

import time
from dataclasses import replace

import pytest

from harness.waiting import eventually


def chunked(request, size, extension=b"", trailer=b""):
    head = replace(request, body=None).with_headers({"Transfer-Encoding": "chunked"}).head()
    chunks = [request.body[at:at + size] for at in range(0, len(request.body), size)]
    body = b"".join(b"%X%s\r\n%s\r\n" % (len(chunk), extension, chunk) for chunk in chunks)
    return head + body + b"0\r\n" + trailer + b"\r\n"


def test_a_connection_stays_open_through_wins_and_refusals(shop, connection, sale, alice, purchase):
    refused = [alice.submission(sale, {"A": 0}), alice.submission(sale, {"A": 999})]
    refused += [shop.visitor.request("POST", path, {}) for path in ("nothing", "time", "order/o1/cancel")]
    statuses = [connection.exchange(request).status for request in [purchase, *refused, purchase]]
    assert statuses == [201, 400, 409, 404, 405, 401, 201]


def test_nothing_of_one_request_carries_over_to_the_next(connection, purchase):
    first = connection.exchange(purchase.with_headers({"Idempotency-Key": "k", "Prefer": "respond-async"})).ok(202)
    assert connection.exchange(purchase).created()["id"] != first["id"]
    connection.exchange(replace(purchase, headers={"Content-Type": "application/json"})).refused(401, "unauthorized")


def test_pipelined_requests_are_answered_in_order(shop, connection, sale, time_request):
    buyers = [shop.buyer() for _ in range(100)]
    connection.write(b"".join(buyer.submission(sale).encode() + time_request.encode() for buyer in buyers))
    for buyer in buyers:
        assert connection.read_reply().created()["buyer"] == buyer.name
        assert "now" in connection.read_reply().ok()


def test_a_request_may_arrive_a_byte_at_a_time(connection, purchase):
    for byte in purchase.encode() + chunked(purchase, 16):
        connection.write(bytes([byte]))
        time.sleep(0.0002)
    assert [connection.read_reply().status for _ in range(2)] == [201, 201]


def test_a_packet_may_end_anywhere_in_the_next_request(connection, sale, alice, time_request):
    data = alice.submission(sale, key="k").encode()
    for cut in range(1, len(data)):
        connection.write(time_request.encode() + data[:cut])
        connection.read_reply().ok()
        connection.write(data[cut:])
        connection.read_reply().created()
    assert sale.counts() == (99, 1, 0)


@pytest.mark.parametrize(
    "size, extension, trailer", [(1, b"", b""), (1000, b"", b""), (11, b";name=value", b"X-Checksum: 1\r\n")]
)
def test_a_body_may_be_chunked(connection, purchase, time_request, size, extension, trailer):
    connection.write(chunked(purchase, size, extension, trailer))
    connection.read_reply().created()
    connection.exchange(time_request).ok()


def test_a_client_that_expects_100_continue_is_told_to_go_on(connection, purchase):
    for _ in range(2):
        connection.write(purchase.with_headers({"Expect": "100-continue"}).head())
        assert connection.read_reply().status == 100
        connection.write(purchase.body)
        connection.read_reply().created()


def test_head_has_the_headers_of_get_and_no_body(shop, connection, sale, time_request):
    eventually(lambda: sale.listed("stock"), 100)
    listing = shop.visitor.request("GET", "seckill/products", session_id=sale.id)
    for request in (listing, shop.visitor.request("GET", "nothing"), replace(time_request, target="/healthz")):
        head, get = connection.exchange(replace(request, method="HEAD")), connection.exchange(request)
        assert (head.status, int(head.headers["content-length"])) == (get.status, len(get.body))
        assert head.headers.get("etag") == get.headers.get("etag")


def test_an_http_1_0_connection_closes_unless_asked_to_stay(connection, purchase):
    connection.write(purchase.with_headers({"Connection": "Keep-Alive"}).encode("HTTP/1.0"))
    kept = connection.read_reply()
    assert (kept.status, kept.headers["connection"].lower()) == (201, "keep-alive")
    connection.write(purchase.encode("HTTP/1.0"))
    connection.read_reply().created()
    assert connection.is_closed_by_server()


def test_nothing_is_done_after_connection_close(connection, sale, purchase):
    connection.write(purchase.with_headers({"Connection": "close"}).encode() + purchase.encode())
    connection.read_reply().created()
    assert connection.is_closed_by_server()
    assert sale.counts() == (99, 1, 0)


def test_a_client_that_has_finished_sending_still_gets_its_answer(connection, purchase):
    connection.write(purchase.encode())
    connection.finish_writing()
    connection.read_reply().created()


def test_a_request_cut_short_buys_nothing(shop, connection, sale, purchase):
    connection.write(replace(purchase, body=purchase.body + b"  ").encode()[:-1])
    connection.finish_writing()
    eventually(connection.is_closed_by_server)
    assert sale.counts() == (100, 0, 0)


def test_the_shops_large_cookies_and_many_headers_are_no_obstacle(connection, purchase):
    headers = {"Cookie": "basket=" + "x" * 24000} | {f"X-Trace-{number}": "1" for number in range(150)}
    for _ in range(3):
        connection.exchange(purchase.with_headers(headers)).created()


def test_header_names_have_no_case_and_values_may_be_padded(connection, sale, alice):
    request = alice.submission(sale, key="k").with_headers({"Content-Type": "application/json; charset=UTF-8"})
    respelled = replace(request, headers={name.lower(): f"  {value}\t" for name, value in request.headers.items()})
    assert connection.exchange(request).created() == connection.exchange(respelled).created()


def test_a_target_may_be_an_absolute_url(shop, connection, time_request):
    connection.exchange(replace(time_request, target=f"http://{shop.node.address('public')}/api/time")).ok()
    connection.exchange(replace(time_request, target="http://shop?next=/api/time")).refused(404, "not_found")


def test_an_action_without_fields_needs_no_body(shop, alice):
    sale = shop.draft_sale()
    shop.admin.send(shop.admin.request("POST", f"session/{sale.id}/publish")).ok()
    order = alice.buy(sale)
    assert alice.send(alice.request("POST", f"order/{order['id']}/cancel")).ok()["status"] == "cancelled"


def test_a_client_that_reads_slowly_gets_every_reply_and_holds_nobody_up(shop, connection, alice):
    sale = shop.publish_sale({f"SKU-{number}": 1 for number in range(100)})
    eventually(lambda: sale.listed("stock", "SKU-99"), 1)
    connection.write(shop.visitor.request("GET", "seckill/products", session_id=sale.id).encode() * 500)
    alice.buy(sale, {"SKU-0": 1})
    assert {connection.read_reply().status for _ in range(500)} == {200}
