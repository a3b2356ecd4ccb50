"""Programs that follow an earlier release's docs keep working.

`released` holds those docs' examples without their output, less 0.1.0's pages that 0.2.0 repeats. `names.json` holds
the members, parameters and flags that 0.2.0's docs show. Two assertions in `0.2.0-themes.md` are changed, as it says.
"""

import dataclasses
import inspect
import json
import pkgutil
import shlex
import shutil
import subprocess
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from gistline.cli import main

RELEASED = Path(__file__).with_name("released")
NAMES = json.loads((RELEASED / "names.json").read_bytes())


def run(line):
    """Gistline's commands run in this process, which loads the models once, and the others in a shell."""
    piped = b""
    for command in line.split(" | "):
        program, *arguments = shlex.split(command)
        if program == "gistline":
            done = CliRunner().invoke(main, arguments, input=piped, catch_exceptions=False)
            assert done.exit_code == 0, f"{line}\n{done.output}"
            piped = done.stdout_bytes
        else:
            piped = subprocess.check_output(command, shell=True, input=piped)


@pytest.mark.parametrize("page", sorted(RELEASED.glob("*.md")), ids=lambda page: page.name)
def test_its_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if block.info == "python":
            exec(compile("\n" * (block.map[0] + 1) + block.content, str(page), "exec"), names)
        else:
            for line in block.content.splitlines():
                run(line.removeprefix("$ "))


@pytest.mark.parametrize(("name", "shown"), NAMES["python"].items())
def test_its_names_keep_their_members_and_parameters(name, shown):
    public = pkgutil.resolve_name(name)
    if inspect.isfunction(public):
        members = inspect.signature(public).parameters
    else:
        fields = dataclasses.fields(public) if dataclasses.is_dataclass(public) else ()
        members = [*dir(public), *getattr(public, "__annotations__", ()), *(field.name for field in fields)]
    assert set(shown.split()) - set(members) == set()


@pytest.mark.parametrize(("name", "shown"), NAMES["commands"].items())
def test_its_commands_keep_their_flags(name, shown):
    parameters = main.get_command(click.Context(main), name).params
    assert set(shown.split()) - {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)} == set()
