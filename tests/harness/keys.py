"""Certificates, a shop's key pairs, and the RS256 and ES256 tokens that it signs with them."""

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa, utils

from .credentials import encode_token
from .processes import output_of


def make_certificate(folder, name, *options):
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", f"{name}.key"]
    output_of("openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", f"{name}.pem", *options, cwd=folder)


class KeyPair:
    def __init__(self, algorithm):
        self.algorithm = algorithm
        is_rsa = algorithm == "RS256"
        self._key = rsa.generate_private_key(65537, 2048) if is_rsa else ec.generate_private_key(ec.SECP256R1())
        form = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        self.public_pem = self._key.public_key().public_bytes(*form).decode()

    def sign(self, claims, **header):
        return encode_token({"typ": "JWT", "alg": self.algorithm} | header, claims, self._signature)

    def _signature(self, message):
        if self.algorithm == "RS256":
            return self._key.sign(message, padding.PKCS1v15(), hashes.SHA256())
        halves = utils.decode_dss_signature(self._key.sign(message, ec.ECDSA(hashes.SHA256())))
        return b"".join(half.to_bytes(32) for half in halves)
