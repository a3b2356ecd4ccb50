import csv
import io
import json
from pathlib import Path

from click.testing import CliRunner

from gistline.cli import main

EXAMPLES = Path(__file__).parents[3] / "examples"
TOLD = "The River Wend flooded 600 homes in Aldermoor on Tuesday, the council said."


def run(*flags, path="flood.rss"):
    arguments = ["timeline", str(EXAMPLES / path), "--days", "1", "--per-day", "1", *flags]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_text_and_markdown_show_the_day_the_headline_and_who_said_it_when():
    for format in ("text", "markdown"):
        shown = run("--format", format).stdout
        assert "5 Mar 2024 (2 documents)" in shown
        assert f"Aldermoor counts the cost — {TOLD}" in shown
        assert "dispatch.example, 6 Mar 2024" in shown


def test_json_has_the_days_and_the_volume():
    record = json.loads(run("--format", "json", "--until", "2024-03-06").stdout)
    assert [(day["date"], day["sentences"][0]["text"]) for day in record["days"]] == [("2024-03-05", TOLD)]
    assert record["volume"] == {"2024-03-04": 1, "2024-03-05": 2, "2024-03-06": 1}


def test_csv_has_a_row_for_each_sentence():
    (row,) = csv.DictReader(io.StringIO(run("--format", "csv").stdout))
    assert (row["day"], row["text"], row["link"]) == ("2024-03-05", TOLD, "https://dispatch.example/4")


def test_input_with_no_dates_is_one_line():
    result = run(path="news/library.txt")
    assert result.exit_code == 1
    assert result.stderr.startswith("gistline: A timeline needs dates") and result.stderr.count("\n") == 1
