"""Tokens signed with a shop's private key."""

import pytest

from harness.credentials import FAR_EXPIRY, sign
from harness.keys import KeyPair

pytestmark = pytest.mark.one_back_end

CLAIMS = {"sub": "alice", "exp": FAR_EXPIRY}


@pytest.fixture(scope="module")
def keys():
    return [KeyPair("RS256"), KeyPair("ES256"), KeyPair("ES256")]


@pytest.fixture
def settings(settings, keys, tmp_path):
    path = tmp_path / "keys.pem"
    path.write_text("".join(key.public_pem for key in keys))
    return settings | {"token_public_key": path}


def test_every_configured_key_and_the_secret_sign_in_the_same_buyer(shop, alice, keys):
    order = alice.buy(shop.publish_sale())
    for key in keys:
        assert shop.buyer(token=key.sign(CLAIMS | {"exp": FAR_EXPIRY + 0.5}, kid="any")).order(order) == order


def test_a_token_of_another_key_or_changed_or_expired_is_refused(shop, keys):
    tokens = [KeyPair("RS256").sign(CLAIMS), KeyPair("ES256").sign(CLAIMS)]
    for key in keys:
        signed, _, signature = key.sign(CLAIMS).rpartition(".")
        as_bob = key.sign(CLAIMS | {"sub": "bob"}).rpartition(".")[0]
        tokens += [f"{as_bob}.{signature}", f"{signed}.", f"{signed}.{signature[:-4]}", f"{signed}.{'A' * 86}"]
        tokens += [key.sign(CLAIMS | {"exp": 1}), key.sign({"sub": "alice"}), key.sign(CLAIMS, crit=["b64"])]
    for token in tokens:
        shop.buyer(token=token).get("order").refused(401, "unauthorized")


def test_a_key_is_good_for_its_own_algorithm_only(shop, keys, settings):
    tokens = [sign(CLAIMS, settings["token_public_key"].read_text())]
    for key in keys:
        tokens += [sign(CLAIMS, key.public_pem), sign(CLAIMS, header={"alg": key.algorithm})]
        tokens += [key.sign(CLAIMS, alg=other) for other in {"none", "HS256", "RS256", "ES256"} - {key.algorithm}]
    for token in tokens:
        shop.buyer(token=token).get("order").refused(401, "unauthorized")


def test_a_file_without_a_key_or_with_a_damaged_one_stops_the_start(node, settings, keys):
    good, damaged = keys[0].public_pem, keys[1].public_pem.replace("\nMF", "\nAA")
    for text in ["not a key\n", good + damaged, damaged + good, good + good.partition("\n")[2]]:
        settings["token_public_key"].write_text(text)
        assert "token-public-key" in node.start_refused()
