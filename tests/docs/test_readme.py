"""The README leads to everything, and its test command is the one that is run."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_it_links_to_every_page_and_notice():
    wanted = [*ROOT.glob("docs/*.md"), *ROOT.glob("src/**/NOTICE.md")]
    assert [path for path in wanted if f"({path.relative_to(ROOT).as_posix()})" not in README] == []


def test_its_test_command_is_the_one_that_the_checks_end_on():
    (command,) = re.findall(r"^python3 .*pytest$", README, re.MULTILINE)
    assert (ROOT / ".ci" / "run").read_text(encoding="utf-8").splitlines()[-1] == command


def test_the_notice_names_every_file_of_data_in_the_package():
    package = ROOT / "src" / "gistline"
    notice = (package / "NOTICE.md").read_text(encoding="utf-8")
    named = (*re.findall(r"`(\w+/[\w/.]*)`", notice), *re.findall(r"\(([\w/]+/)NOTICE.md\)", notice))
    kinds = {".npz", ".npy", ".onnx", ".json", ".txt", ".gz"}
    files = [path.relative_to(package).as_posix() for path in package.rglob("*") if path.suffix in kinds]
    assert [file for file in files if not file.startswith(named)] == []
