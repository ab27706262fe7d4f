"""Running `seckill check`, and reading what it prints."""

import re
from subprocess import CompletedProcess

from .node import Node
from .program import run_seckill


def grades(done: CompletedProcess[str]) -> dict[str, str]:
    return {subject: grade for grade, subject in re.findall(r"^(ok|warn|FAIL) +(.+?)  ", done.stdout, re.MULTILINE)}


def check(node: Node) -> CompletedProcess[str]:
    """With the node's stores and secrets. Its addresses are left out, so it may be running."""
    any_ports = ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"]
    return run_seckill("check", *any_ports, folder=node.folder, variables=node.variables)
