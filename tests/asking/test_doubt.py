import io
from dataclasses import replace

import openpyxl
import pytest
from click.testing import CliRunner

from gistline import Collection, ask, read, rendering
from gistline.asking import CAVEAT
from gistline.cli.ask import command
from gistline.index import stretches
from gistline.meaning import encoder, reranker


@pytest.mark.parametrize("format", ["text", "markdown", "json", "html", "csv", "xlsx", "notebook"])
def test_every_output_gives_the_caveat_of_a_doubtful_answer_and_of_no_other(village, format):
    def shown(answer):
        if format == "notebook":
            return answer._repr_html_()
        rendered = rendering.render(answer, format)
        if format == "xlsx":
            return str([list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(rendered))])
        return " ".join(rendered.split())

    answer = ask(village, "Who designed the library?")
    assert answer.confidence > 0.5 and CAVEAT not in shown(answer)
    assert CAVEAT in shown(replace(answer, confidence=0.1, caveat=CAVEAT))


HANDBOOK = """# Staff handbook

## Leave

Employees receive twenty-five days of paid vacation each year. Unused days lapse in March.

## Network

The sync client limits its upload rate when the throttle setting is enabled. Logs are rotated every week.

## Expenses

Receipts must be submitted within a month. Travel is booked through the office manager.

Abstract
"""


@pytest.fixture(scope="module")
def handbook(tmp_path_factory):
    path = tmp_path_factory.mktemp("handbook") / "handbook.md"
    path.write_text(HANDBOOK)
    return Collection(read(path))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("How do I stop it from hogging all my bandwidth when it syncs?", "limits its upload rate"),
        ("how much time off do I get", "twenty-five days"),
    ],
)
def test_a_question_in_everyday_words_is_answered_without_scraps(handbook, question, words):
    answer = handbook.ask(question)
    assert words in answer.sentences[0].text and "Abstract" not in answer.text


def test_a_question_that_is_not_answered_gets_the_nearest_passages_and_a_caveat(handbook):
    answer = handbook.ask("Do employees get a pension?")
    assert answer.text and answer.confidence < 0.5 and answer.caveat == CAVEAT


def test_a_question_on_another_subject_gets_nothing(handbook):
    answer = handbook.ask("Who painted the Sistine Chapel?")
    assert (answer.text, answer.confidence, answer.caveat) == ("", 0, None)


def test_plain_output_stays_plain_and_the_caveat_goes_to_standard_error(handbook):
    arguments = ["Do employees get a pension?", handbook.documents[0].origin, "--format", "plain"]
    result = CliRunner().invoke(command, arguments)
    assert CAVEAT in result.stderr and CAVEAT not in result.stdout


def test_quick_questions_and_other_languages_run_no_network(village, monkeypatch):
    monkeypatch.delattr(encoder, "outputs_of")
    assert ask(village, "Who designed the library?", quick=True, sentences=1).text.startswith("Marta")
    dutch = "De veerboot vertrekt van de noordelijke oever. De bibliotheek werd in het jaar 1962 geopend."
    assert "1962" in ask(dutch, "Wanneer werd de bibliotheek geopend?", sentences=1).text


def test_search_and_query_find_other_words_for_a_subject(handbook):
    assert "paid vacation" in handbook.search("annual holiday allowance")[0].text
    assert "paid vacation" in handbook.summarize(query="annual holiday allowance", sentences=1).text


def test_an_answer_does_not_depend_on_earlier_questions(village, monkeypatch):
    monkeypatch.setattr(stretches, "POOL", 2)
    used = Collection(village)
    for question in ("What grows in the orchard?", "When did the library open?"):
        used.ask(question)
    assert used.ask("Why was the ferry cancelled?") == ask(village, "Why was the ferry cancelled?")


def test_the_reranker_scores_a_pair_alike_in_any_batch():
    passages = ["The ferry sails at noon.", "The library has a roof.", "Bees sleep."]
    scores = reranker.scores("When does the ferry sail?", passages)
    assert scores[0] > 0 > scores[1:].max()
    assert scores.tolist() == [reranker.scores("When does the ferry sail?", [each])[0] for each in passages]


def test_a_question_in_german_is_read_through_its_gloss(handbook):
    assert "twenty-five days" in handbook.ask("Wie viele Tage Urlaub bekommen die Mitarbeiter?").sentences[0].text
