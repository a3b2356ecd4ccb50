"""The processor time and memory that `read` takes on a small and a large input of each format.

Each input is read in a process of its own. The first reading includes the start of Python and all imports.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from html import escape
from pathlib import Path

import gistline

NAMES = ["reviewId", "content", "score", "thumbsUp", "country", "at", "version"]
EXAMPLES = Path(__file__).parent.parent / "examples"
SMALL_ROWS = 200
ROWS_FOR_AN_ARTICLE = 100  # An article takes about as long to read as this many rows.
MEASURE = """
import os, resource, sys, time
if sys.platform == "linux":  # With one core, no work goes to other processes.
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
import gistline
gistline.read(sys.argv[1])
first, peak, seconds = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3, []
while sum(seconds) < 0.2:
    start = time.process_time()
    gistline.read(sys.argv[1])
    seconds.append(time.process_time() - start)
print(first, min(seconds), peak)
"""
"""Prints the seconds up to the end of a first reading, those of the quickest repeat, and the peak megabytes."""


def rows(count: int) -> Iterator[list[str]]:
    chance, texts = random.Random(0), [review.text for review in gistline.read(EXAMPLES / "reviews.csv")]
    for number in range(count):
        yield [
            f"{chance.getrandbits(128):032x}",
            f"{' '.join(chance.choices(texts, k=chance.randint(1, 2)))} {number}",
            str(chance.randint(1, 5)),
            str(chance.randrange(40)),
            chance.choice(["GB", "US", "DE"]),
            str(datetime(2024, 1, 1) + timedelta(seconds=30 * number)),
            f"8.{number * 50 // count}.0",
        ]


def articles(size: int) -> Iterator[tuple[str, list[str]]]:
    """Titles with their paragraphs."""
    texts = [article.text for article in gistline.read(EXAMPLES / "news")]
    for number in range(max(size // ROWS_FOR_AN_ARTICLE, 1)):
        yield f"Report {number}", [f"{part} ({number})" for part in texts[number % len(texts)].strip().split("\n\n")]


def write_delimited(path: Path, size: int) -> None:
    with path.open("w", encoding="utf-8") as table:
        writer = csv.writer(table, delimiter="\t" if path.suffix == ".tsv" else ",", lineterminator="\n")
        writer.writerow(NAMES)
        writer.writerows(rows(size))


def write_json_lines(path: Path, size: int) -> None:
    with path.open("w") as lines:
        lines.writelines(json.dumps(dict(zip(NAMES, row, strict=True))) + "\n" for row in rows(size))


def write_parquet(path: Path, size: int) -> None:
    import polars

    polars.DataFrame(list(rows(size)), NAMES, orient="row").write_parquet(path)


def write_workbook(path: Path, size: int) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([NAMES, *rows(size)]):
            sheet.write_row(number, 0, [f"r{row[0]}" if number else row[0], *row[1:]])


def paragraphs_in_html(paragraphs: list[str]) -> str:
    return "".join(f"<p>{escape(paragraph)}</p>\n" for paragraph in paragraphs)


def write_feed(path: Path, size: int) -> None:
    day = format_datetime(datetime(2024, 1, 1, tzinfo=UTC))
    items = "".join(
        f"<item><title>{title}</title><link>https://example.org/{number}</link><pubDate>{day}</pubDate>"
        f"<description>{escape(paragraphs_in_html(paragraphs[:2]))}</description></item>"
        for number, (title, paragraphs) in enumerate(articles(size * 10))
    )
    path.write_text(f'<rss version="2.0"><channel><title>News</title>{items}</channel></rss>', "utf-8")


def write_page(path: Path, size: int) -> None:
    menu = "".join(f'<li><a href="/{number}">Section {number}</a></li>' for number in range(50))
    body = "".join(f"<h2>{title}</h2>{paragraphs_in_html(paragraphs)}" for title, paragraphs in articles(size))
    page = f"<html><head><title>News</title></head><body><nav><ul>{menu}</ul></nav><article>{body}</article></body>"
    path.write_text(f"<!doctype html>{page}</html>", "utf-8")


def write_markdown(path: Path, size: int) -> None:
    path.write_text(
        "".join(f"## {title}\n\n" + "\n\n".join(parts) + "\n\n" for title, parts in articles(size)), "utf-8"
    )


def write_texts(path: Path, size: int) -> None:
    path.mkdir()
    for title, paragraphs in articles(size * 10):
        (path / f"{title}.txt").write_text("\n\n".join(paragraphs), "utf-8")


def write_mails(path: Path, size: int) -> None:
    path.mkdir()
    for title, paragraphs in articles(size):
        mail = EmailMessage()
        mail["From"], mail["Subject"], mail["Date"] = "ines@example.org", title, datetime(2024, 1, 1, tzinfo=UTC)
        mail.set_content("\n\n".join(paragraphs))
        (path / f"{title}.eml").write_bytes(mail.as_bytes())


def write_pdf(path: Path, size: int) -> None:
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    styles, flow = getSampleStyleSheet(), []
    for title, paragraphs in articles(size):
        flow += [Paragraph(title, styles["Heading2"]), *(Paragraph(escape(p), styles["BodyText"]) for p in paragraphs)]
    SimpleDocTemplate(str(path)).build(flow)


def write_word(path: Path, size: int) -> None:
    import docx

    document = docx.Document()
    for title, paragraphs in articles(size):
        document.add_heading(title, 2)
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
    document.save(str(path))


WRITERS: dict[str, Callable[[Path, int], None]] = {
    "csv": write_delimited,
    "tsv": write_delimited,
    "jsonl": write_json_lines,
    "parquet": write_parquet,
    "xlsx": write_workbook,
    "rss": write_feed,
    "html": write_page,
    "md": write_markdown,
    "texts": write_texts,
    "mails": write_mails,
    "pdf": write_pdf,
    "docx": write_word,
}


def measured(path: Path, source: str | None = None) -> list[float]:
    """What `MEASURE` prints, by this Gistline or by the one in a source folder."""
    environment = os.environ | ({"PYTHONPATH": source} if source else {})
    done = subprocess.run(
        [sys.executable, "-P", "-c", MEASURE, path], env=environment, check=True, stdout=subprocess.PIPE
    )
    return list(map(float, done.stdout.split()))


def report(paths: list[Path], other: str | None) -> None:
    names = ["Input", "First reading", "Again", "Peak memory", *(["First, ratio", "Again, ratio"] if other else [])]
    print("| " + " | ".join(names) + " |\n" + "| --- " * len(names) + "|")
    for path in paths:
        first, again, peak = measured(path)
        cells = [path.name, f"{first * 1e3:,.0f} ms", f"{again * 1e3:,.1f} ms", f"{peak:,.0f} MB"]
        if other:
            other_first, other_again, _ = measured(path, other)
            cells += [f"{first / other_first:.2f}", f"{again / other_again:.2f}"]
        print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="inputs to read in place of the generated ones")
    parser.add_argument("--rows", type=int, default=20_000, help="the rows of a large table; other inputs grow with it")
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    parser.add_argument("--against", metavar="SRC", help="another version's src folder, to give the ratios to")
    options = parser.parse_args()
    if options.paths:
        report(options.paths, options.against)
    else:
        with tempfile.TemporaryDirectory() as folder:
            sizes = {"small": SMALL_ROWS, "large": options.rows}
            inputs = {Path(folder, f"{name}.{kind}"): sizes[name] for kind in options.formats for name in sizes}
            # A process inherits its parent's peak memory, so another one writes the inputs.
            with ProcessPoolExecutor(1) as writer:
                for path, size in inputs.items():
                    writer.submit(WRITERS[path.suffix[1:]], path, size).result()
            report(list(inputs), options.against)


if __name__ == "__main__":
    main()
