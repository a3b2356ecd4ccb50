import re
import shlex
from importlib.metadata import version
from pathlib import Path

import click
import pytest

from gistline.cli import COMMANDS, main
from gistline.options import Options
from gistline.summarizing.methods import METHODS

REFERENCE = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")


def command(name):
    return main.get_command(click.Context(main), name)


def options(name):
    return [each for each in command(name).params if isinstance(each, click.Option)]


def flags(name):
    return [flag for option in options(name) for flag in option.opts]


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_holds_every_command_and_flag(name):
    assert f"## {name}\n" in REFERENCE
    assert [flag for flag in flags(name) if not re.search(rf"`{flag}[` ]", REFERENCE)] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_examples_that_use_real_flags(run, name):
    examples = run(name, "--help").stdout.partition("Examples:")[2]
    assert f"gistline {name}" in examples
    assert {word for word in shlex.split(examples, comments=True) if word.startswith("--")} <= set(flags(name))


@pytest.mark.parametrize("name", COMMANDS)
def test_help_explains_every_flag_once(run, name):
    listed = re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(name, "--help").stdout.partition("Options:")[2], re.MULTILINE)
    assert sorted(listed) == sorted(["--help", *(flag for flag in flags(name) if flag not in ("-o", "--methods"))])
    assert [each.name for each in options(name) if not each.help] == []


def test_help_puts_a_commands_own_flags_before_the_shared_ones(run):
    shown = run("brief", "--help").stdout
    marks = ["A PATH is", "--watch", "Filters:", "--since", "Budget", "--words", "Output:", "--format", "Classic"]
    assert sorted(marks, key=shown.index) == marks


def test_every_library_option_is_a_flag():
    assert set(Options.__annotations__) <= {
        each.name for name in ("summarize", "brief") for each in command(name).params
    }


def test_help_names_every_method(run):
    assert ",".join(METHODS) in "".join(run("summarize", "--help").stdout.split())


def test_no_command_lists_the_commands(run):
    assert re.findall(r"^  (\w+)  ", run().stdout.partition("Commands:")[2], re.MULTILINE) == list(COMMANDS)


def test_version(run):
    assert run("--version").stdout == f"gistline {version('gistline')}\n"
