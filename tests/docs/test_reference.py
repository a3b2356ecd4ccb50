"""The Python reference leaves nothing out."""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import gistline
from gistline import errors
from gistline.options import Options
from gistline.summarizing import methods

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^### `(\w+)`\n(.*?)(?=^##|\Z)", PAGE, re.MULTILINE | re.DOTALL))


def missing(names, text):
    code = " ".join(re.findall(r"`([^`\n]+)`", text))
    return {name for name in names if not name.startswith("_")} - set(re.findall(r"[\w-]+", code))


@pytest.mark.parametrize("name", gistline.__all__)
def test_each_public_name_has_a_section_with_its_members(name):
    public = getattr(gistline, name)
    if inspect.isfunction(public):
        members = list(inspect.signature(public).parameters)
    elif dataclasses.is_dataclass(public):
        members = [*vars(public), *(field.name for field in dataclasses.fields(public))]
    else:
        members = list(vars(public))
    assert missing(members, SECTIONS[name]) == set()


def test_each_option_method_and_error_is_named():
    kinds = [name for name, value in vars(errors).items() if inspect.isclass(value)]
    assert missing([*Options.__annotations__, *methods.METHODS, *kinds], PAGE) == set()
