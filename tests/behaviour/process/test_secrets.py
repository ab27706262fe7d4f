"""Generated and given secrets, and `seckill token`."""

import base64
import stat
from contextlib import closing

import pytest

from harness.client import Client
from harness.credentials import ADMIN_KEY, SECRETS, token_for
from harness.messages import PRIVATE
from harness.node import Node
from harness.program import run_seckill
from harness.shop import Shop


def generated_secrets(node):
    lines = (node.data / "secrets.env").read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))


def shop_with(node, secrets):
    return Shop.on(node, admin_key=secrets["SECKILL_ADMIN_KEY"], shop_key=secrets["SECKILL_SHOP_KEY"])


def test_secrets_are_generated_once_and_kept_private(node):
    node.variables = {}
    node.start()
    secrets = generated_secrets(node)
    assert set(secrets) == set(SECRETS)
    assert min(len(value) for value in secrets.values()) >= 32
    assert secrets["SECKILL_WEBHOOK_SECRET"].startswith("whsec_")
    assert len(base64.b64decode(secrets["SECKILL_WEBHOOK_SECRET"].removeprefix("whsec_"), validate=True)) >= 24
    assert stat.S_IMODE((node.data / "secrets.env").stat().st_mode) == 0o600

    node.kill()
    node.start()
    assert generated_secrets(node) == secrets
    shop = shop_with(node, secrets)
    buyer = shop.buyer(token=token_for("alice", secrets["SECKILL_TOKEN_SECRET"]))
    shop.pay(buyer.buy(shop.publish_sale())).ok()


def test_no_two_generated_secrets_are_alike(node, tmp_path):
    with closing(Node(tmp_path / "other", node.clock, {})) as other:
        for each in (node, other):
            each.variables = {}
            each.start()
        assert len({*generated_secrets(node).values(), *generated_secrets(other).values()}) == 8


def test_a_given_secret_replaces_the_generated_one_and_is_not_written_down(node):
    node.variables = {}
    node.start()
    generated = generated_secrets(node)
    node.stop()
    node.variables = {"SECKILL_ADMIN_KEY": ADMIN_KEY}
    node.start()
    Shop.on(node).admin.get("switch").ok()
    shop_with(node, generated).admin.get("switch").refused(401, "unauthorized")
    shop_with(node, generated).api.get("order").ok()
    assert [path for path in node.data.iterdir() if ADMIN_KEY.encode() in path.read_bytes()] == []


@pytest.mark.parametrize("name", SECRETS)
def test_a_short_secret_stops_the_start_and_is_named_but_not_shown(node, name):
    node.variables[name] = short = SECRETS[name][:31]
    said = node.start_refused()
    assert name in said
    assert short not in said


def test_one_key_cannot_serve_two_roles(node):
    node.variables["SECKILL_SHOP_KEY"] = ADMIN_KEY
    assert "SECKILL_SHOP_KEY" in node.start_refused()


@pytest.mark.parametrize("flag", ["token_secret", "admin_key", "shop_key", "webhook_secret"])
def test_a_secret_has_no_flag_because_flags_show_in_process_lists(node, flag):
    node.flags[flag] = SECRETS[f"SECKILL_{flag.upper()}"]
    assert flag.replace("_", "-") in node.start_refused()


@pytest.mark.parametrize("is_generated", [False, True])
def test_the_log_shows_no_secret_token_or_address(node, is_generated):
    if is_generated:
        node.variables = {}
    node.start()
    secrets = generated_secrets(node) if is_generated else SECRETS
    shop = shop_with(node, secrets)
    token = token_for("alice", secrets["SECKILL_TOKEN_SECRET"])
    buyer, sale = shop.buyer(token=token), shop.publish_sale(entry="link")
    link_pass = buyer.enter(sale).ok()["pass"]
    shop.pay(buyer.confirm(buyer.buy(sale, link_pass=link_pass), {"address": "12 Private Lane"}).ok()).ok()
    Client(shop.deployment, PRIVATE, "/shop", secrets["SECKILL_ADMIN_KEY"]).get("order").refused(401, "unauthorized")
    node.stop()
    assert node.address("public") in node.log
    assert [text for text in (*secrets.values(), token, link_pass, "Private Lane") if text in node.log] == []


@pytest.mark.parametrize("name", ["alice", "42", '张 "三"'])
def test_the_token_command_signs_with_the_given_secret(embedded_shop, tmp_path, name):
    printed = run_seckill("token", name, folder=tmp_path, variables=SECRETS)
    assert printed.returncode == 0, printed.stderr
    buyer = embedded_shop.buyer(token=printed.stdout.removesuffix("\n"))
    assert buyer.buy(embedded_shop.publish_sale())["buyer"] == name


def test_the_token_command_finds_the_generated_secret_beside_a_running_server(node):
    node.variables = {}
    node.start()
    printed = run_seckill("token", "alice", "--data", node.data, folder=node.folder)
    assert Shop.on(node).buyer(token=printed.stdout.strip()).list("order") == []


@pytest.mark.parametrize("arguments", [[], [""], ["x" * 129]], ids=["missing", "empty", "too long"])
def test_the_token_command_refuses_a_buyer_that_the_server_would(tmp_path, arguments):
    printed = run_seckill("token", *arguments, folder=tmp_path, variables=SECRETS)
    assert printed.returncode > 0
    assert (printed.stdout, bool(printed.stderr)) == ("", True)
