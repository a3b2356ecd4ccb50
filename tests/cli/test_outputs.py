"""No output destroys a file, and none becomes input."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gistline
from gistline import reading, rendering
from gistline.support import files

WRITERS = [
    *(f"brief news --format {format} -o" for format in rendering.FORMATS),
    "summarize report.md -o",
    "keyphrases report.md -o",
    "search flood news -o",
    "evaluate cases.jsonl --method lead -o",
    "brief news --save-issues",
]


@pytest.fixture(autouse=True)
def cases(samples):
    case = {"id": "a", "documents": [{"text": "Bees make honey."}], "references": ["Bees make honey."]}
    Path("cases.jsonl").write_text(json.dumps(case))


def ids(folder):
    documents = reading.read_found(reading.files_to_read([folder]))
    return [document.id for document in documents], [Path(origin).name for origin, _ in documents.skipped]


@pytest.mark.parametrize("writer", WRITERS)
def test_only_untouched_output_is_replaced(run, writer):
    mine, out = Path("mine.txt"), Path("out.txt")
    mine.write_text("My only copy.")
    assert "not known as Gistline's output" in run(*writer.split(), "mine.txt").stderr
    assert mine.read_text() == "My only copy."

    assert [run(*writer.split(), "out.txt").exit_code for _ in range(2)] == [0, 0]
    edited = out.read_bytes().swapcase()
    out.write_bytes(edited)
    assert "has been edited" in run(*writer.split(), "out.txt").stderr
    assert out.read_bytes() == edited


def test_a_forgotten_output_name_costs_no_article(run):
    articles = sorted(Path("news").iterdir())
    before = articles[0].read_bytes()
    assert run("summarize", "-o", *map(str, articles)).exit_code == 1
    assert articles[0].read_bytes() == before


def test_a_rerun_may_change_the_result_and_name_it_among_the_inputs(run):
    run("summarize", "news/cup-1.txt", "-o", "out.txt", "--format", "plain")
    run("summarize", "out.txt", "report.md", "-o", "out.txt")
    assert Path("out.txt").read_text("utf-8") == run("summarize", "report.md").stdout
    assert "is one of the inputs" in run("summarize", "out.txt", "-o", "out.txt").stderr


def test_overwrite_replaces_a_file_but_no_input_and_no_edited_issues(run):
    Path("mine.txt").write_text("Flood: river\n")
    assert "delete it first" in run("brief", "news", "--save-issues", "mine.txt", "--overwrite").stderr
    assert "is one of the inputs" in run("summarize", "mine.txt", "-o", "mine.txt", "--overwrite").stderr
    assert Path("mine.txt").read_text() == "Flood: river\n"
    run("summarize", "report.md", "-o", "mine.txt", "--overwrite")
    assert Path("mine.txt").read_text("utf-8") == run("summarize", "report.md").stdout


def test_an_empty_file_may_be_filled(run):
    Path("made-by-mktemp").touch()
    assert run("summarize", "report.md", "-o", "made-by-mktemp").exit_code == 0


def test_a_copy_kept_under_another_name_is_the_users(run):
    run("summarize", "report.md", "-o", "out.txt")
    shutil.copy("out.txt", "monday.txt")
    assert run("summarize", "news", "-o", "monday.txt").exit_code == 1


def test_an_edit_made_during_the_run_is_kept():
    files.save("out.txt", "First.", "text")
    files.protect("out.txt")
    Path("out.txt").write_text("Mine.")
    with pytest.raises(files.WriteError, match="has been edited"):
        files.save("out.txt", "Second.", "text")


def test_damaged_receipts_vouch_for_nothing_and_block_nothing(run):
    Path(files.RECEIPTS).write_bytes(b'\xff\n[]\n{"name": 1}\n')
    assert [run("summarize", "report.md", "-o", "out.txt").exit_code for _ in range(2)] == [0, 0]


def test_output_in_the_input_folder_is_never_input(run):
    before, expected = ids("news"), run("brief", "news").stdout
    for name in [*rendering.FORMATS, "text"]:
        result = run("brief", "news", "--format", name, "-o", f"news/{name}.txt", "--save-issues", "news/issues.txt")
        assert (result.exit_code, result.stderr) == (0, "")
    Path("news/markdown.txt").rename("news/monday.md")
    run("batch", "news", "-o", "news/parts", "--workers", "1")
    shutil.copytree("news", "moved")
    assert ids("news") == ids("moved") == before
    assert Path("news/text.txt").read_text("utf-8") == expected
    dropped = reading.read_uploads([(str(p), p.read_bytes()) for p in Path("news").rglob("*") if p.is_file()])
    assert dropped == gistline.read("news")
    assert len(gistline.read("news/parts")) == 14, "named by itself, a batch's folder is read"
    shutil.rmtree("news/parts/.gistline")
    assert ids("news") == (before[0], ["part-000000-000000.jsonl"])


def test_edited_output_is_reported_and_an_issues_file_in_use_is_not(run):
    before, _ = ids("news")
    run("brief", "news", "--save-issues", "news/issues.txt")
    Path("news/issues.txt").write_text("Flood: river\n")
    assert ids("news") == (before, ["issues.txt"])
    assert run("brief", "news", "--issues", "news/issues.txt").stderr == ""
    assert len(gistline.read("news", "news/issues.txt")) == len(before) + 1


def test_a_source_that_equals_its_plain_summary_stays_input(run):
    Path("in").mkdir()
    Path("in/a.txt").write_bytes(b"Bees make honey.\n")
    run("summarize", "in", "--format", "plain", "-o", "in/b.txt")
    assert Path("in/b.txt").read_bytes() == Path("in/a.txt").read_bytes()
    assert ids("in") == (["a.txt"], [])


@pytest.mark.parametrize("options", ["--title July", "--title July --format markdown", "--table findings --format csv"])
def test_a_titled_report_and_a_table_of_findings_are_known_by_their_look(run, options):
    before, _ = ids("news")
    Path("news/saved.txt").write_bytes(run("brief", "reviews.csv", *options.split()).stdout_bytes)
    assert ids("news") == (before, ["saved.txt"])


@pytest.mark.parametrize("format", ["text", "markdown", "json", "csv", "html"])
@pytest.mark.parametrize("command", ["brief news", "brief minutes", "brief reviews.csv", "summarize report.md"])
def test_a_result_without_a_receipt_is_known_by_its_look(run, command, format):
    before, _ = ids("news")
    name = f"saved{rendering.FORMATS[format].suffixes[0]}"
    Path("news", name).write_bytes(run(*command.split(), "--format", format).stdout_bytes)
    assert ids("news") == (before, [name])


def test_a_document_that_is_titled_a_summary_is_input():
    Path("news/notes.txt").write_text("Summary of the meeting\n\n• We agreed to meet again. [1]\n", "utf-8")
    assert "notes.txt" in ids("news")[0]


def test_redirecting_into_the_input_folder(run):
    expected = run("summarize", "news").stdout
    with Path("news/out.txt").open("wb") as out:
        subprocess.run([sys.executable, "-m", "gistline", "summarize", "news"], stdout=out, check=True)
    assert Path("news/out.txt").read_text("utf-8") == expected


def test_a_pattern_does_not_sweep_up_earlier_output(run):
    def pattern(text):
        return sorted(map(str, Path().glob(text)))

    expected = run("summarize", *pattern("news/*.txt"), "--format", "plain").stdout
    run("brief", *pattern("news/*.txt"), "-o", "news/first.txt", "--save-issues", "news/issues.txt")
    run("batch", "news", "-o", "news/parts", "--workers", "1")
    for text, skipped in (("news/*.txt", 2), ("news/*", 3)):
        result = run("summarize", *pattern(text), "--format", "plain")
        assert (result.stdout, result.stderr.count("Gistline's own output")) == (expected, skipped)


def test_output_that_is_picked_out_or_named_without_sources_is_read(run):
    Path("short").mkdir()
    for name in ("cup-1.txt", "flood-1.txt"):
        run("summarize", f"news/{name}", "-o", f"short/{name}")
    run("summarize", "report.md", "-o", "news/report.txt")
    assert len(gistline.read(*Path("short").glob("*.txt"))) == 2
    assert len(gistline.read("news/cup-1.txt", "news/report.txt")) == 2


def test_only_a_terminal_is_told_that_a_file_was_written(run, monkeypatch):
    assert run("summarize", "report.md", "-o", "quiet.txt").stderr == ""
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    assert run("summarize", "report.md", "-o", "told.txt").stderr == "gistline: Wrote told.txt.\n"
