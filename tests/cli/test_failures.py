import os
from pathlib import Path

import pytest

from gistline.support import files


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("summarize absent.txt", "absent.txt"),
        ("summarize", "it is empty"),
        ("summarize report.md --words 5 --chars 9", "give only one"),
        ("summarize report.md --words 0", "--words cannot be 0"),
        ("summarize report.md --words many", "'many' is not a valid integer. See 'gistline summarize --help'"),
        ("summarize report.md --wrds 5", "--words"),
        ("summarize report.md --method best", "choose one of auto, relevance"),
        ("summarize report.md --method lsa --weighting xyz", "nnn"),
        ("summarize report.md --per-issue 2", "cannot honour --per-issue"),
        ("summarize report.md --tokens 9 --count-tokens absent:count", "--count-tokens absent:count failed"),
        ("summarize report.md --stop-words absent.txt", "absent.txt"),
        ("summarize report.md --format pdf", "markdown"),
        ("summarize report.md -o out.docx", "No format is known for .docx"),
        ("summarize report.md -o news", "news is a folder"),
        ("summarize report.md -o absent/out.txt", "There is no folder absent"),
        ("brief news --issues bad-issues.txt", "Line 2"),
        ("brief news -o out.txt --save-issues ./out.txt", "same place"),
        ("brief reviews.csv --column body", "text"),
        ("brief reviews.csv --column text,version", "and repeat it for several"),
        ("brief reviews.csv --column rating", "holds only numbers"),
        ("brief revews.csv", "which may be 'reviews.csv'"),
        ("brief reviews.csv --watch refunds", "use --theme 'Refunds' or --kind 'stories'"),
        ("brief reviews.csv -o out.pdf", "print it from a browser"),
        ("search --issue 99 news", "There is no issue '99'"),
        ("search --sentence zebra news", "No sentence holds 'zebra'"),
        ("search", "SUBJECT"),
        ("search news flood", "give what to search for first"),
        ("summarize report.md --weighting ltn", "cannot honour --weighting"),
        ("summarise report.md", "use summarize"),
        ("summarize report.md --words 5 --pages 1", "both --words and --pages"),
        ("summarize report.md --tokenizer a.json", "--tokenizer needs a budget in tokens"),
        ("brief reviews.csv --since 05/01/2024", "--since '05/01/2024' could"),
        ("brief reviews.csv --by per_issue", "There is no column 'per_issue'"),
        ("brief news --theme flood --kind stories", "--theme sorts rows of feedback"),
        ("brief news --theme flood --kind stories", "with --kind 'stories'"),
        ("brief news --theme flood --method concept-space", "cannot honour --theme;"),
        ("timeline flood.rss --since 2024-04 --until 2024-03", "--since (2024-04) is after --until (2024-03)"),
        ("batch reviews.csv -o out --by version", "no use for --by"),
        ("ask report.md", "but no question"),
        ("ask why were buses late report.md", "put the whole question in quotes"),
        ("ask buses report.md --model ./absent/model/", "There is no folder './absent/model/'"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, said):
    Path("bad-issues.txt").write_text("Flood: river\nEmpty:\n")
    result = run(*arguments.split(), stdin="")
    assert result.exit_code in (1, 2)
    assert result.stdout == ""
    (message,) = result.stderr.splitlines()
    assert said in message


def test_a_message_holds_no_control_character(run):
    assert run("summarize", "a\x9b2J\u202e\x07\nb.txt").stderr.rstrip("\n").isprintable()


@pytest.mark.parametrize(
    "arguments",
    [
        "summarize report.md -o report.md",
        "summarize report.md -o news/../report.md",
        "summarize report.md -o linked.md",
        "summarize . -o report.md",
        "keyphrases news --stop-words report.md -o report.md",
        "brief report.md --save-issues report.md",
    ],
)
def test_an_input_is_never_written_over(run, arguments):
    os.link("report.md", "linked.md")
    before = Path("report.md").read_bytes()
    assert "is one of the inputs" in run(*arguments.split()).stderr
    assert Path("report.md").read_bytes() == before


def test_a_failed_write_leaves_the_old_file_and_no_draft(run, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("out").mkdir()
    files.save("out/summary.txt", "old", "text")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in run("summarize", "report.md", "-o", "out/summary.txt").stderr
    assert sorted(path.name for path in Path("out").iterdir()) == [files.RECEIPTS, "summary.txt"]
    assert Path("out/summary.txt").read_text() == "old"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")
def test_replacing_a_file_keeps_its_mode_and_the_links_to_it():
    private, link = Path("private.txt"), Path("link.txt")
    private.touch(0o600)
    link.symlink_to(private)
    files.write(link, "new")
    assert (link.is_symlink(), private.read_text(), private.stat().st_mode & 0o777) == (True, "new", 0o600)
