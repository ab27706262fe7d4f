"""The lint that keeps each layer of src to the layers below it."""

import subprocess
import sys

import pytest

from harness.contract import ROOT


@pytest.mark.parametrize(
    "file, include, complaint",
    [
        ("service/admin/admin.cpp", '"ledger/writer.hpp"', None),
        ("sale/orders/order.hpp", '"sale/values/ids.hpp"', None),
        ("base/text.cpp", "<sys/socket.h>", None),
        ("sale/orders/order.hpp", '"ledger/sql.hpp"', "order.hpp:1: the layer sale may not include ledger/sql.hpp"),
        ("base/text.cpp", "<sale/values/ids.hpp>", "the layer base may not include"),
        ("gate/gate.hpp", '"ledger/ledger.hpp"', "the layer gate may not include"),
        ("api/routes.hpp", '"ledger/sql.hpp"', "the layer api may not include"),
        ("sale/values/ids.hpp", '"../../api/routes.hpp"', "from the top of the source folder"),
        ("extra/thing.cpp", '"base/text.hpp"', "extra is not a layer"),
    ],
)
def test_an_include_must_point_downward(tmp_path, file, include, complaint):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f"#include {include}\n")
    done = subprocess.run([sys.executable, ROOT / "scripts/check-layers", tmp_path], capture_output=True, text=True)
    assert done.returncode == (1 if complaint else 0)
    assert (complaint or "") in done.stderr
