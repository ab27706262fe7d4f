"""What `cmake --install` and the Debian package put on a machine."""

import os
import shutil

import pytest

from harness.contract import ROOT
from harness.processes import output_of
from harness.program import BUILD, run_seckill

PACKING_SECONDS = 180


def test_install_stays_inside_its_prefix(tmp_path):
    output_of("cmake", "--install", BUILD, "--prefix", "/opt/sale", env=os.environ | {"DESTDIR": str(tmp_path)})
    assert os.listdir(tmp_path) == ["opt"]
    assert output_of(tmp_path / "opt/sale/bin/seckill", "--version").startswith("seckill ")


@pytest.mark.skipif(not shutil.which("dpkg"), reason="only Debian and its kin can make the package")
def test_the_package_names_its_libraries_and_keeps_an_operators_settings(tmp_path):
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, timeout=PACKING_SECONDS)
    (package,) = tmp_path.glob("seckill_*.deb")
    depends = {need.split()[0] for need in output_of("dpkg-deb", "--field", package, "Depends").split(",")}
    assert {"tzdata", "libsqlite3-0", "libmariadb3"} <= depends

    root = tmp_path / "root"
    output_of("dpkg-deb", "--raw-extract", package, root)
    assert (root / "DEBIAN/conffiles").read_text().split() == ["/etc/seckill/seckill.toml"]
    assert (root / "etc/seckill/seckill.toml").is_file()
    assert "--config /etc/seckill/seckill.toml" in (root / "usr/lib/systemd/system/seckill.service").read_text()
    assert output_of(root / "usr/bin/seckill", "--version").startswith("seckill ")


def test_every_setting_in_the_shipped_file_is_known(tmp_path):
    lines = (ROOT / "packaging/seckill.toml").read_text().splitlines()
    settings = "\n".join(line.removeprefix("# ") for line in lines if " = " in line)
    (tmp_path / "all.toml").write_text(settings)
    variables = {"SECKILL_TOKEN_SECRET": "x" * 32}
    done = run_seckill("token", "alice", "--config", "all.toml", folder=tmp_path, variables=variables)
    assert done.returncode == 0, done.stderr
