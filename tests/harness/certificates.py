"""TLS certificates for servers on loopback."""

from pathlib import Path

from .processes import output_of


def make_certificate(folder: Path, name: str, *options: str) -> None:
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", f"{name}.key"]
    output_of("openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", f"{name}.pem", *options, cwd=folder)
