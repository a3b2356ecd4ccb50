"""Every example in the README and the docs runs, and every link between them leads somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def shows(output, expected):
    """Whether the output holds the expected lines in order. `...` stands for anything, and spacing is free."""
    output, at = " ".join(output.split()), 0
    for piece in re.split(r"\.\.\.|\n", expected):
        piece = " ".join(piece.split())
        if (at := output.find(piece, at)) < 0:
            return False
        at += len(piece)
    return True


def run_console(block):
    program = f'gistline() {{ {shlex.quote(sys.executable)} -m gistline "$@"; }}; '
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    before, *steps = re.split(r"^\$ ", block, flags=re.MULTILINE)
    assert not before, "A console block starts with a command."
    for step in steps:
        command, expected = re.split(r"(?<!\\)\n", step, maxsplit=1)
        done = subprocess.run(
            ["bash", "-c", program + command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PATH": path},
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}"
        assert shows(done.stdout, expected), f"$ {command}\n{done.stdout}\nbut the page shows:\n{expected}"


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for token in tokens(page):
        if token.info == "python":
            # The blank lines make a traceback give the page's own line numbers.
            exec(compile("\n" * (token.map[0] + 1) + token.content, str(page), "exec"), names)
        elif token.info == "console":
            run_console(token.content)


def anchors(page):
    found = tokens(page)
    headings = [found[at + 1].content for at, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_links_resolve(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    links = [
        urlsplit(child.attrs.get("href") or child.attrs["src"])
        for child in inline
        if child.tag in ("a", "img") and child.attrs
    ]
    broken = []
    for link in links:
        target = page.parent / unquote(link.path) if link.path else page
        if not link.scheme and (not target.exists() or (link.fragment and link.fragment not in anchors(target))):
            broken.append(link.geturl())
    assert broken == []


@pytest.mark.parametrize(
    ("expected", "shown"),
    [("one two\n...\nfour\n", True), ("one ... three\n", True), ("four\none\n", False), ("one three\n", False)],
)
def test_output_is_compared_in_order(expected, shown):
    assert shows("one  two\nthree\nfour\n", expected) is shown
