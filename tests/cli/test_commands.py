import csv
import json
from pathlib import Path

import pytest

import gistline
from gistline.grouping import issues_file

FIRST = (
    "The River Wend burst its banks on Monday night and flooded more than 600 homes in the market town of Aldermoor."
)
LEAD = ("summarize", "news/flood-1.txt", "--method", "lead")


def record(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_a_summary_goes_to_standard_output_with_its_citation(run):
    result = run(*LEAD, "--sentences", "1")
    assert (result.exit_code, result.stderr) == (0, "")
    assert f"• {FIRST} [¶2]\n" in result.stdout


@pytest.mark.parametrize("budget", [("sentences", 2), ("words", 40), ("chars", 200), ("ratio", 0.1), ("pages", 1)])
def test_each_budget_gives_what_the_library_gives(run, budget):
    name, size = budget
    expected = gistline.summarize(gistline.read("report.md"), **{name: size}).text
    assert run("summarize", "report.md", f"--{name}", str(size), "--format", "plain").stdout == f"{expected}\n"


def test_tokens_are_counted_by_the_users_function(run, monkeypatch):
    monkeypatch.syspath_prepend(".")
    Path("two_a_word.py").write_text("def count(text):\n    return 2 * len(text.split())\n")
    result = run(*LEAD, "--tokens", "42", "--count-tokens", "two_a_word:count", "--format", "plain")
    assert (result.stdout, result.stderr) == (f"{FIRST}\n", "")


def test_without_a_counter_tokens_are_estimated_and_a_message_says_so(run):
    result = run("summarize", "--tokens", "20", "--method", "lead", "--format", "plain", stdin="河水上涨。桥断了。")
    assert result.stdout == "河水上涨。\n"
    assert "estimated" in result.stderr and "--tokenizer" in result.stderr


@pytest.mark.parametrize("paths", [(), ("-",)])
def test_standard_input(run, paths):
    assert run("summarize", *paths, "--format", "plain", stdin="Bees make honey.").stdout == "Bees make honey.\n"


@pytest.mark.parametrize(
    ("name", "opening"),
    [("a.txt", "Summary of"), ("a.MD", "# Summary"), ("a.json", "{"), ("a.html", "<!"), ("a.csv", "\ufefftext,")],
)
def test_the_ending_chooses_the_format(run, name, opening):
    assert run(*LEAD, "-o", name).output == ""
    assert Path(name).read_text("utf-8").startswith(opening)


def test_a_briefing_quotes_slices_of_the_documents(run):
    texts = {document.id: document.text for document in gistline.read("news")}
    briefing = record(run("brief", "news", "--format", "json"))
    assert "flood-2.txt" in briefing["issues"][0]["documents"]
    for sentence in (sentence for issue in briefing["issues"] for sentence in issue["sentences"]):
        assert texts[sentence["document"]][sentence["start"] : sentence["end"]] == sentence["text"]


def test_issues_are_saved_edited_and_used(run):
    first = record(run("brief", "news", "--save-issues", "issues.txt", "--format", "json"))
    saved = Path("issues.txt").read_text("utf-8").splitlines()
    assert [topic.label for topic in issues_file.parse("\n".join(saved))] == [
        issue["label"] for issue in first["issues"]
    ]
    Path("issues.txt").write_text("Health: malaria / vaccine\n")
    (issue,) = record(run("brief", "news", "--issues", "issues.txt", "--format", "json"))["issues"]
    assert (issue["label"], sorted(issue["documents"])) == ("Health", [f"vaccine-{n}.txt" for n in (1, 2, 3)])


def test_a_table_comes_back_with_its_issues(run):
    run("brief", "reviews.csv", "--column", "text", "-o", "themes.csv")
    before, after = (
        list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines())) for name in ("reviews.csv", "themes.csv")
    )
    assert [{name: row[name] for name in before[0]} for row in after] == before
    by_text = {row["text"]: row for row in after}
    assert "battery" in by_text["Great battery life."]["issue"].lower()
    assert by_text["N/A"]["issue_note"] == "set aside"


def test_an_unreadable_file_is_named_twice_and_the_rest_go_on(run):
    Path("news/torn.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    result = run("summarize", "news", "--format", "json")
    assert ["torn.pdf" in skip["origin"] for skip in record(result)["skipped"]] == [True]
    assert result.stderr.count("torn.pdf") == 1


@pytest.mark.parametrize("words", ["malaria, vaccine", "words.txt"])
def test_stop_words_come_from_a_list_or_a_file(run, words):
    Path("words.txt").write_text("# Ours\nMalaria\nvaccine\n")
    arguments = ("keyphrases", "news/vaccine-1.txt", "--format", "plain")
    assert "malaria vaccine" in run(*arguments).stdout.lower()
    assert "malaria vaccine" not in run(*arguments, "--extra-stop-words", words).stdout.lower()


def test_key_phrases_are_the_librarys(run):
    expected = [phrase.text for phrase in gistline.keyphrases(gistline.read("report.md"), count=3)]
    found = record(run("keyphrases", "report.md", "--count", "3", "--format", "json"))["keyphrases"]
    assert [phrase["text"] for phrase in found] == expected


@pytest.mark.parametrize(
    ("subject", "story"),
    [(["Dani Okoro"], "cup"), (["--issue", "1"], "flood"), (["--sentence", "a new malaria  vaccine"], "vaccine")],
)
def test_search_by_term_issue_and_sentence(run, subject, story):
    found = record(run("search", *subject, "news", "--limit", "2", "--format", "json"))
    assert [paragraph["document"].split("-")[0] for paragraph in found["paragraphs"]] == [story, story]


def test_a_report_takes_a_title_and_a_csv_file_any_table(run):
    assert run(*LEAD, "--title", "The flood").stdout.splitlines()[:2] == ["The flood", "Summary of flood-1.txt"]
    found = csv.DictReader(run("brief", "reviews.csv", "--format", "csv", "--table", "findings").stdout.splitlines())
    assert "Bluetooth" in next(found)["finding"]


@pytest.mark.parametrize(
    ("options", "message"),
    [(("--table", "findings"), "only for csv"), (("--title", "July", "--format", "json"), "has no title")],
)
def test_a_title_or_a_table_that_would_be_lost_is_refused_before_reading(run, options, message):
    result = run("brief", "missing.csv", *options)
    assert result.exit_code != 0
    assert message in result.stderr
