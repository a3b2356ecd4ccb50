"""What the experiments share: their arguments, their data, and writing into a page of the docs."""

import argparse
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from gistline.evaluation import Estimate


def arguments(description: str | None, corpora: Iterable[str], folder: str = "docs") -> tuple[dict[str, Path], Path]:
    """The file of each corpus, and the folder to write into."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="a folder that holds each corpus as NAME.jsonl.gz")
    parser.add_argument("--docs", type=Path, default=Path(__file__).parents[1] / folder, help="the folder to update")
    given = parser.parse_args()
    paths = {name: given.data / f"{name}.jsonl.gz" for name in corpora}
    if missing := [path.name for path in paths.values() if not path.exists()]:
        parser.error(f"{given.data} lacks {', '.join(missing)}")
    return paths, given.docs


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table."""
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [head, ["---"] * len(head), *rows])


def interval(estimate: Estimate) -> str:
    """A figure in percent, with its confidence interval."""
    return str(estimate).strip()


def update(page: Path, tables: Mapping[str, str]) -> None:
    """Print each table, and put it between `<!-- NAME -->` and `<!-- end -->` in the page."""
    text = page.read_text("utf-8") if page.exists() else ""
    for name, content in tables.items():
        print(f"{name}\n{content}\n")
        block = f"<!-- {name} -->\n{content}\n<!-- end -->"
        found = re.search(rf"<!-- {name} -->.*?<!-- end -->", text, re.DOTALL)
        text = text.replace(found[0], block) if found else f"{text}\n{block}\n"
    page.write_text(text, "utf-8")
