"""The secrets that test servers are given, and buyer tokens as a shop signs them."""

import base64
import hmac
import json

TOKEN_SECRET = "behaviour-suite-token-secret-000000000001"
ADMIN_KEY = "behaviour-suite-admin-key-000000000002"
SHOP_KEY = "behaviour-suite-shop-key-000000000003"
WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"behaviour-suite-webhook-secret-04").decode()
OTHER_WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"behaviour-suite-webhook-secret-06").decode()

SECRETS = {
    "SECKILL_TOKEN_SECRET": TOKEN_SECRET,
    "SECKILL_ADMIN_KEY": ADMIN_KEY,
    "SECKILL_SHOP_KEY": SHOP_KEY,
    "SECKILL_WEBHOOK_SECRET": WEBHOOK_SECRET,
}

FAR_EXPIRY = 4_102_444_800  # The year 2100: no test moves the clock that far.


def _encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def encode_token(header, claims, signature_of):
    signed = ".".join(_encode(json.dumps(part).encode()) for part in (header, claims))
    return f"{signed}.{_encode(signature_of(signed.encode()))}"


def sign(claims, secret=TOKEN_SECRET, header=None, digest="sha256"):
    header = header or {"alg": "HS256", "typ": "JWT"}
    return encode_token(header, claims, lambda message: hmac.digest(secret.encode(), message, digest))


def token_for(buyer, secret=TOKEN_SECRET):
    return sign({"sub": buyer, "exp": FAR_EXPIRY}, secret)
