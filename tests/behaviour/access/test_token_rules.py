"""Required claims, and changing the token secret."""

import pytest

from harness.credentials import FAR_EXPIRY, TOKEN_SECRET, sign, token_for

NEW_SECRET = "behaviour-suite-token-secret-000000000005"


def status(shop, **claims):
    return shop.buyer(token=sign({"sub": "alice", "exp": FAR_EXPIRY} | claims)).get("order").status


@pytest.mark.settings(token_issuer="https://shop.example", token_audience="sale")
@pytest.mark.one_back_end
def test_the_issuer_and_the_audience_must_match(shop):
    for audience in ["sale", ["blog", "sale"]]:
        assert status(shop, iss="https://shop.example", aud=audience) == 200
    for audience in ["Sale", "sales", ["blog"], [], None]:
        assert status(shop, iss="https://shop.example", aud=audience) == 401
    assert status(shop, iss="https://shop.example/", aud="sale") == 401
    assert status(shop, iss="https://shop.example") == status(shop, aud="sale") == 401


@pytest.mark.one_back_end
def test_without_an_audience_a_token_for_another_service_is_refused(shop):
    for audience in ["billing", "Seckill", ["billing", "blog"], [], "", 7]:
        token = sign({"sub": "alice", "exp": FAR_EXPIRY, "aud": audience})
        assert "--token-audience" in shop.buyer(token=token).get("order").refused(401, "unauthorized")["detail"]
    assert [status(shop, aud=audience) for audience in ("seckill", ["blog", "seckill"], None)] == [200] * 3


@pytest.mark.settings(token_claim="aud=sale")
@pytest.mark.one_back_end
def test_a_required_claim_may_name_the_audience(shop):
    assert [status(shop, aud="sale"), status(shop, aud="seckill"), status(shop)] == [200, 401, 401]


@pytest.mark.settings(token_claim="aud")
@pytest.mark.one_back_end
def test_requiring_some_audience_does_not_accept_every_audience(shop):
    assert [status(shop, aud="seckill"), status(shop, aud="billing"), status(shop)] == [200, 401, 401]


@pytest.mark.settings(token_claim="prv=buyers")
@pytest.mark.one_back_end
def test_a_required_claim_tells_a_buyer_from_a_clerk_with_the_same_id(shop):
    assert [status(shop, prv="buyers"), status(shop, prv="clerks"), status(shop)] == [200, 401, 401]


@pytest.mark.settings(token_claim="phone")
@pytest.mark.one_back_end
def test_a_claim_required_without_a_value_may_have_any(shop):
    assert [status(shop, phone="555"), status(shop, phone=None), status(shop)] == [200, 401, 401]


def test_both_secrets_work_during_a_rotation_and_only_the_new_one_after_it(shop):
    sale = shop.publish_sale(entry="link")
    old, new = (shop.buyer(token=token_for("alice", secret)) for secret in (TOKEN_SECRET, NEW_SECRET))
    link_pass = old.enter(sale).ok()["pass"]
    new.get("order").refused(401, "unauthorized")

    shop.deployment.set_variables(SECKILL_TOKEN_SECRET=NEW_SECRET, SECKILL_PREVIOUS_TOKEN_SECRET=TOKEN_SECRET)
    shop.deployment.crash_and_restart()
    order = old.buy(sale, link_pass=link_pass)
    assert new.order(order) == order

    for node in shop.deployment.nodes:
        del node.variables["SECKILL_PREVIOUS_TOKEN_SECRET"]
    shop.deployment.crash_and_restart()
    old.get("order").refused(401, "unauthorized")
    assert new.order(order) == order


def test_a_short_previous_secret_stops_the_start(node):
    node.variables["SECKILL_PREVIOUS_TOKEN_SECRET"] = "short"
    assert "SECKILL_PREVIOUS_TOKEN_SECRET" in node.start_refused()
