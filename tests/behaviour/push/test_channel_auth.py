"""Who may listen to a buyer's channel."""

import pytest

from harness.tab import ORDER_CHECKED, authorise, channel_of

ODD_IDS = {"a b": "a=20b", "a=20b": "a=3D20b", "auth0|7": "auth0=7C7", "张": "=E5=BC=A0", "a%:/+": "a=25=3A=2F=2B"}


@pytest.mark.one_back_end
def test_only_the_buyers_own_channel_is_authorised(shop, alice, bob):
    assert authorise(alice, "1.2", channel_of(alice)).ok()["auth"].startswith("seckill:")
    assert alice.post("broadcasting/auth", {"socket_id": "1.2", "channel_name": channel_of(alice)}).ok()["auth"]
    for channel in [channel_of(bob), "private-App.User.Alice", "private-App.User.alice.", "private-App.User.=61lice"]:
        authorise(alice, "1.2", channel).refused(403, "forbidden")
    authorise(shop.visitor, "1.2", channel_of(alice)).refused(401, "unauthorized")
    authorise(alice, "1.2", "").invalid("channel_name")
    for socket_id in ["", "12", "1.", "a.b", "1.2:private-App.User.bob"]:
        authorise(alice, socket_id, channel_of(alice)).invalid("socket_id")


@pytest.mark.one_back_end
def test_a_signature_opens_one_channel_for_one_socket(alice, bob, open_tab):
    tab = open_tab()
    auth = authorise(alice, tab.socket_id, channel_of(alice)).ok()["auth"]
    assert tab.subscribe(channel_of(bob), auth) == 401
    assert open_tab().subscribe(channel_of(alice), auth) == 401
    for wrong in ["", "seckill:", auth[:-1], auth + "0"]:
        assert tab.subscribe(channel_of(alice), wrong) == 401
    assert tab.subscribe(channel_of(alice), auth) == 200


def test_bytes_that_a_channel_name_cannot_hold_are_escaped(shop, open_tab):
    sale = shop.publish_sale()
    for name, escaped in (ODD_IDS | {"a.b@c-d_e": "a.b@c-d_e", 42: "42"}).items():
        buyer, channel = shop.buyer(name), f"private-App.User.{escaped}"
        tab = open_tab().listen_as(buyer, channel)
        order = buyer.buy(sale)
        assert tab.receive() == (ORDER_CHECKED, channel, {"order": order})
    authorise(shop.buyer("a=20b"), "1.2", "private-App.User.a=20b").refused(403, "forbidden")
