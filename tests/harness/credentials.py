"""The secrets that test servers are given, and buyer tokens as a shop signs them."""

import base64
import hmac
import json

TOKEN_SECRET = "behaviour-suite-token-secret-000000000001"
ADMIN_KEY = "behaviour-suite-admin-key-000000000002"
SHOP_KEY = "behaviour-suite-shop-key-000000000003"
WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"behaviour-suite-webhook-secret-04").decode()

SECRETS = {
    "SECKILL_TOKEN_SECRET": TOKEN_SECRET,
    "SECKILL_ADMIN_KEY": ADMIN_KEY,
    "SECKILL_SHOP_KEY": SHOP_KEY,
    "SECKILL_WEBHOOK_SECRET": WEBHOOK_SECRET,
}

FAR_EXPIRY = 4_102_444_800  # The year 2100: no test moves the clock that far.


def _encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def sign(claims, secret=TOKEN_SECRET, header=None, digest="sha256"):
    parts = (header or {"alg": "HS256", "typ": "JWT"}, claims)
    signed = ".".join(_encode(json.dumps(part).encode()) for part in parts)
    return f"{signed}.{_encode(hmac.digest(secret.encode(), signed.encode(), digest))}"


def token_for(buyer, secret=TOKEN_SECRET):
    return sign({"sub": buyer, "exp": FAR_EXPIRY}, secret)
