"""A missing extra is named, with a command that works however Gistline was installed."""

import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

from gistline.support.extras import missing_extra

DECLARED = ["numpy>=2", "hub>=1; extra == 'onnx'", "runtime<3,>=2; extra == 'onnx'", "hub>=1; extra == 'tokens'"]


@pytest.mark.parametrize(
    ("installed", "packages"), [([SimpleNamespace(requires=DECLARED)], '"hub>=1" "runtime<3,>=2"'), ([], '".[onnx]"')]
)
def test_the_command_names_the_extras_own_packages(monkeypatch, installed, packages):
    monkeypatch.setattr(metadata, "distributions", lambda name: installed)
    assert missing_extra("onnx").endswith(f"run: pip install {packages}")


@pytest.mark.parametrize(
    ("arguments", "module", "extra"),
    [
        ("batch reviews.csv -o out.parquet", "pyarrow", "parquet"),
        ("batch reviews.csv -o out --scheduler nowhere", "distributed", "cluster"),
        ("mcp news", "mcp", "mcp"),
    ],
)
def test_a_command_that_lacks_its_extra_says_so_in_one_line(run, monkeypatch, arguments, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert run(*arguments.split()).stderr.splitlines()[0].endswith(missing_extra(extra))
    assert not list(Path().glob("out*"))
