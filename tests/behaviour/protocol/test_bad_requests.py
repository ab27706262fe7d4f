"""Size limits, timeouts and malformed input. None of it may change anything or harm the server."""

import random
import time
from contextlib import suppress
from dataclasses import replace

import pytest

from harness.messages import PRIVATE, Request

KIB = 1024
SUBMIT = b"POST /api/order/submit HTTP/1.1\r\nHost: shop\r\n"
MALFORMED = {
    "not HTTP": b"hello\r\n\r\n",
    "TLS on a plain port": b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n",
    "no version": b"GET /api/time\r\n\r\n",
    "space in the target": b"GET /api/time now HTTP/1.1\r\nHost: shop\r\n\r\n",
    "header without a colon": b"GET /api/time HTTP/1.1\r\nHost shop\r\n\r\n",
    "space before a colon": SUBMIT + b"Content-Length : 2\r\n\r\n{}",
    "NUL in a header": b"GET /api/time HTTP/1.1\r\nHost: sh\0op\r\n\r\n",
    "negative length": SUBMIT + b"Content-Length: -1\r\n\r\n",
    "length that is no number": SUBMIT + b"Content-Length: 2x\r\n\r\n{}",
    "two lengths": SUBMIT + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n{} ",
    "length, then chunked": SUBMIT + b"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
    "chunked, then length": SUBMIT + b"Transfer-Encoding: chunked\r\nContent-Length: 5\r\n\r\n0\r\n\r\n",
    "unknown transfer coding": SUBMIT + b"Transfer-Encoding: gzip\r\n\r\n",
    "chunks in HTTP/1.0": b"GET /api/time HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
    "bad chunk size": SUBMIT + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n{}\r\n0\r\n\r\n",
}


def padded(request, size):
    return replace(request, body=request.body.ljust(size))


@pytest.mark.parametrize("fault", MALFORMED)
def test_after_malformed_http_nothing_more_is_read(connection, sale, purchase, fault):
    connection.write(MALFORMED[fault] + purchase.encode())
    connection.read_reply().refused(400, "invalid_request")
    assert connection.is_closed_by_server()
    assert sale.counts() == (100, 0, 0)


def test_a_body_that_is_not_one_json_object_is_refused(connection, sale, purchase):
    good = purchase.body
    bodies = [b"", b"null", b"[]", b"sku=A", good[:-1], good + b"x", good + good, b"[" * 30000]
    bodies += [good.replace(b'"A"', sku) for sku in (b'"\xff"', b'"\\ud800"', b'"A\n"', b"'A'")]
    bodies += [good.replace(b": 1", quantity) for quantity in (b": NaN", b": 01", b": 1,", b": 1e999")]
    for body in bodies:
        connection.exchange(replace(purchase, body=body)).refused(400, "invalid_request")
    assert sale.counts() == (100, 0, 0)


def test_free_json_may_nest_only_so_deep(sale, alice):
    def nested(depth):
        return {"inner": nested(depth - 1)} if depth else "leaf"

    order = alice.buy(sale)
    alice.confirm(order, nested(40)).refused(400, "invalid_request")
    assert alice.confirm(order, nested(30)).ok()["details"] == nested(30)


def test_damaged_bodies_always_get_a_problem_document_or_an_order(connection, sale, purchase):
    chance = random.Random(1)
    for _ in range(1000):
        body = bytearray(purchase.body)
        at = chance.randrange(len(body))
        body[at:at + chance.randrange(3)] = chance.choice([chance.randbytes(1), b'"', b"\\", b"{", b"]", b"-", b""])
        outcome = connection.exchange(replace(purchase, body=bytes(body))).outcome
        assert outcome in (201, "invalid_request", "not_found", "sold_out"), body


def test_an_unknown_route_is_not_found(shop, connection, time_request):
    for target in ("/api", "/api/times", "/api/time/more", "/api/../admin/seckill/audit"):
        connection.exchange(replace(time_request, target=target)).refused(404, "not_found")
    shop.admin.get("nothing").refused(404, "not_found")


def test_a_wrong_method_is_told_the_right_ones(shop, sale):
    reply = shop.admin.post(sale.path("product"))
    assert reply.status == 405
    assert {method.strip() for method in reply.headers["allow"].split(",")} - {"HEAD"} == {"GET", "PUT", "DELETE"}


@pytest.mark.parametrize("path", ["order?buyer=%zz", "order?%ff=1", "order/%ff", "order/%", "order/%00", "order?%22=1"])
def test_a_badly_encoded_target_gets_a_well_formed_problem(shop, path):
    assert shop.admin.get(path).outcome in ("invalid_request", "not_found")


def test_a_buyer_name_that_is_not_text_is_never_stored(shop):
    assert shop.admin.put("block/%ff").outcome in ("invalid_request", "not_found")
    assert shop.admin.list("block") == []


@pytest.mark.parametrize("headers", [{"Cookie": "x" * 33 * KIB}, {f"X-{n}": "x" * 100 for n in range(400)}], ids=len)
def test_headers_over_32_kib_are_refused(connection, time_request, headers):
    assert connection.exchange(time_request.with_headers(headers)).status == 431
    assert connection.is_closed_by_server()


def test_a_public_body_may_be_64_kib_and_no_more(connection, sale, purchase):
    connection.exchange(padded(purchase, 64 * KIB)).created()
    connection.exchange(padded(purchase, 64 * KIB + 1)).refused(413, "too_large")
    assert sale.counts() == (99, 1, 0)


def test_a_private_body_may_be_8_mib_and_no_more(shop):
    create = shop.admin.request("POST", "activity", {"title": "Padded"})
    with shop.node.connect(PRIVATE) as connection:
        connection.exchange(padded(create, 8 * KIB * KIB)).created()
        connection.write(padded(create, 8 * KIB * KIB + 1).head())
        connection.read_reply().refused(413, "too_large")


def test_a_body_announced_as_too_large_is_refused_before_it_is_sent(connection, purchase):
    connection.write(purchase.with_headers({"Content-Length": 10**12, "Expect": "100-continue"}).head())
    connection.read_reply().refused(413, "too_large")
    assert connection.is_closed_by_server()


def test_chunks_cannot_add_up_to_more_than_the_limit(connection):
    connection.write(SUBMIT + b"Transfer-Encoding: chunked\r\n\r\n" + (b"400\r\n" + b" " * KIB + b"\r\n") * 65)
    connection.read_reply().refused(413, "too_large")


@pytest.mark.settings(request_timeout=1)
def test_a_request_that_stops_half_way_times_out(shop, sale, purchase):
    with shop.node.connect() as in_headers, shop.node.connect() as in_body:
        in_headers.write(purchase.encode()[:30])
        in_body.write(purchase.encode()[:-1])
        for connection in (in_headers, in_body):
            assert connection.read_reply().status == 408
            assert connection.is_closed_by_server()
    assert sale.counts() == (100, 0, 0)


@pytest.mark.settings(request_timeout=1)
def test_trickling_bytes_does_not_put_off_the_timeout(connection):
    connection.write(b"GET /healthz HTTP/1.1\r\nHost: shop\r\nX-Slow: ")
    with suppress(ConnectionError):
        for _ in range(30):
            time.sleep(0.1)
            connection.write(b"x")
        connection.write(b"\r\n\r\n")
    assert connection.read_reply().status == 408


@pytest.mark.settings(request_timeout=1)
def test_the_pause_between_requests_is_not_a_slow_request(connection, time_request):
    connection.exchange(time_request).ok()
    time.sleep(2.2)
    connection.exchange(time_request).ok()


@pytest.mark.settings(idle_timeout=1)
def test_an_idle_connection_is_closed_without_a_word(shop):
    with shop.node.connect() as unused, shop.node.connect() as used:
        assert used.exchange(Request("public", "GET", "/healthz")).status == 200
        assert used.is_closed_by_server()
        assert unused.is_closed_by_server()
