import gzip
import json

import pytest
from click.testing import CliRunner

from gistline import GistlineError
from gistline.cli import main
from gistline.evaluation import evaluate
from gistline.summarizing.methods import METHODS

CASES = [
    {"id": "a", "documents": [{"text": "Oaks grow. Elms rot.", "title": None}], "references": ["Oaks grow."]},
    {"id": "b", "documents": ["Ships sail. Boats sink."], "references": ["Boats sink.", "Ships rust."]},
]
# The second of the case's own sentences would be two for the splitter, and the third holds no word.
CHOSEN = {"sentences": ["Oaks grow", "Elms rot. Firs burn.", "--", "Ash bends."], "extracts": [[0, 1], [1], [1, 3]]}


def means(report, system, part="f"):
    return {name: parts[part].mean for name, parts in report.systems[system].items() if part in parts}


def lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cases.jsonl").write_text(lines(CASES))
    return lambda *arguments, **more: CliRunner().invoke(main, ["evaluate", *arguments], **more)


def test_means_over_cases():
    report = evaluate(CASES, "lead", sentences=1)
    assert means(report, "lead") == {"rouge1": 0.75, "rouge2": 0.5, "rougeLsum": 0.75}
    assert means(report, "lead", "value") == {"compression_ratio": 0.5, "information_loss": 0}


@pytest.mark.parametrize("documents", [None, ["Oaks grow\n\nElms rot. Firs burn. --", "Ash bends."], ["Other text."]])
def test_summaries_are_as_long_as_each_extract(documents):
    report = evaluate([CHOSEN | {"documents": documents}], "lead")
    # Two documents take turns, so the second pick is then the last sentence.
    first, third = (0.5, 0.5) if len(documents or ()) == 2 else (1, 0.5)
    assert means(report, "lead") == {"person1": first, "person2": 0, "person3": third, "majority": 0}
    assert report.agreement.chosen_by == (2, 0, 1)


def test_every_method_can_take_all_of_the_cases_sentences():
    case = {"sentences": ["Oaks grow tall.", "Elms rot away.", "Ash bends well."], "extracts": [[0, 1, 2]]}
    report = evaluate([case], "all")
    assert {name: means(report, name) for name in METHODS} == {name: {"person1": 1} for name in METHODS}


def test_an_option_goes_to_the_methods_that_honour_it():
    case = {"documents": ["Elms rot badly. Oak, oak, oak."], "references": ["Oak, oak, oak."]}
    report = evaluate([case], ["relevance", "lead"], weighting="nnn", sentences=1)
    assert (means(report, "relevance")["rouge1"], means(report, "lead")["rouge1"]) == (1, 0)
    with pytest.raises(GistlineError, match="cannot honour weighting"):
        evaluate([case], "lead", weighting="nnn")


def test_outputs_made_elsewhere():
    case = CHOSEN | {"references": ["Oaks grow"], "keyphrases": [["oak"], "elm"], "language": "sw"}
    output = {"summary": ["Oaks grow", "Ash bends."], "extract": [1, 3, 0], "phrases": ["Oak", "fir"]}
    assert means(evaluate([case], summaries={"mine": [output]}), "mine") == pytest.approx(
        {"rouge1": 2 / 3, "rouge2": 0.5, "rougeLsum": 2 / 3, "keyphrases": 0.5}
        | {"person1": 0.5, "person2": 1, "person3": 1, "majority": 1}
    )


def test_key_phrases_of_the_default_method():
    text = "Solar panels are cheap. We sell solar panels. It is about solar panels."
    assert means(evaluate([{"documents": [text], "keyphrases": ["solar panel"]}], "auto"), "auto") == {"keyphrases": 1}


def test_progress():
    calls = []
    evaluate(CASES, "lead", progress=lambda *call: calls.append(call))
    assert calls == [(1, 2), (2, 2)]


def test_the_table(run):
    result = run("cases.jsonl", "--method", "lead", "--sentences", "1")
    assert [line.split() for line in result.stdout.splitlines()[2:4]] == [
        ["ROUGE-1", "Precision", "Recall", "F"],
        ["lead", *["75.0", "[50.0,", "100.0]"] * 3],
    ]


def test_json_for_summaries_in_another_order(run, tmp_path):
    outputs = [{"id": "b", "summary": "Boats sink."}, {"id": "a", "summary": "Oaks grow."}]
    (tmp_path / "mine.jsonl").write_text(lines(outputs))
    assert run("cases.jsonl", "--summaries", "mine.jsonl", "-o", "scores.json").stdout == ""
    systems = json.loads((tmp_path / "scores.json").read_text())["systems"]
    assert list(systems) == ["mine"]
    assert systems["mine"]["rouge2"]["f"] == {"mean": 1, "low": 1, "high": 1, "cases": 2}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace(". ", ".\u2028").encode(),
    ],
    ids=["gzip", "utf-16", "windows", "line separator"],
)
def test_files_as_people_save_them(run, save):
    assert (
        run("-", "--method", "lead", input=save(lines(CASES))).stdout == run("cases.jsonl", "--method", "lead").stdout
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"documents": [', "The JSON is broken at column 16"),
        ("[" * 100_000, "The JSON is broken"),
        ("[1]", "not a JSON object"),
        ('{"id": "a"}', "already used by -, line 1"),
        ('{"documents": [{"body": "x"}]}', '"documents" cannot be'),
        ('{"documents": [{"text": "x", "title": 3}]}', "title must be"),
        ('{"references": [3]}', '"references" cannot be [3]'),
        ('{"sentences": ["x"], "extracts": [[1]]}', "names sentence 1"),
        ('{"sentences": ["x"], "extracts": [0]}', '"extracts" cannot be [0]'),
        ('{"references": ["x"]}', "nothing to summarize"),
        ('{"documents": [" "]}', "no words"),
    ],
    ids=lambda value: value[:30],
)
def test_a_malformed_line_is_reported_with_its_number(run, line, message):
    result = run("-", input=f"{lines(CASES[:1])}\n{line}\n")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert ", line 3: " in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.jsonl"], "Cannot read absent.jsonl"),
        (["cases.jsonl", "--method", "best"], "There is no method 'best'"),
        (["cases.jsonl", "--summaries", "-"], "no summary with the id 'b'"),
        (["cases.jsonl", "--summaries", "-", "--words", "5"], "scored as they are"),
        (["cases.jsonl", "-o", "cases.jsonl"], "would be lost"),
    ],
)
def test_refusals(run, arguments, message):
    result = run(*arguments, input='{"id": "a", "summary": "Oaks."}')
    assert result.exit_code
    assert message in result.stderr
