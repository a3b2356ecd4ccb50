import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from gistline.cli import main


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    """Every test works in its own copy of the samples."""
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    return invoke
