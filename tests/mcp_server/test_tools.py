import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

import gistline
from gistline import asking, options
from gistline.cli import main
from gistline.grouping import plans

WARRANTY = "The warranty lasts for three years from the day of delivery."
QUESTION = "How long does the warranty last?"


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_command_serves_a_client_over_standard_input_and_output(launch, folder, mode):
    (folder / "cut.jsonl").write_text(json.dumps({"text": "Bees make \ud83d honey."}))
    with launch(folder, mode=mode) as agent:
        (cut,) = agent.data("read", document="cut.jsonl")["paragraphs"]
        assert cut["text"] == "Bees make \ufffd honey.", "half an emoji does not end the session"
        assert list(agent.tools()) == ["list_documents", "ask", "summarize", "brief", "read"]
        answer = agent.call("ask", question=QUESTION, sentences=1)
        (quote,) = answer.structured_content["sentences"]
        assert (quote["text"], quote["document"]) == (WARRANTY, "manual.md")
        assert WARRANTY in answer.content[0].text
        around = agent.data("read", document=quote["document"], start=quote["start"], before=0, chars=95)
        assert [one["text"] for one in around["paragraphs"]] == [WARRANTY, "It does not cover frost damage."]


def test_a_missing_folder_is_one_line(tmp_path):
    assert "There is no folder" in command("mcp", tmp_path / "absent").stderr


def test_every_tool_and_parameter_is_described_and_read_only(agent):
    tools = agent.tools()
    for tool in tools.values():
        assert "Use it" in tool.description
        assert (tool.annotations.read_only_hint, tool.annotations.open_world_hint) == (True, False)
        assert all(parameter["description"] for parameter in tool.input_schema["properties"].values())
    assert f"{asking.DEFAULT_WORDS} words" in tools["ask"].description
    assert f"{plans.DEFAULT_WORDS} words" in tools["brief"].description


@pytest.mark.parametrize(
    ("tool", "arguments", "subject"),
    [("ask", {"question": QUESTION}, [QUESTION]), ("summarize", {}, [])],
)
def test_a_result_is_the_commands_own(agent, folder, tool, arguments, subject):
    result = agent.call(tool, words=60, **arguments)
    line = [tool, *subject, folder, "--words", 60]
    assert result.structured_content == json.loads(command(*line, "--format", "json").stdout)
    assert result.content[0].text.partition("Confidence: ")[0] == command(*line).stdout


def test_a_briefing_has_the_librarys_stories_and_quotes(agent, folder):
    given, whole = (
        agent.data("brief", within="news", words=120),
        gistline.brief(gistline.read(folder / "news"), words=120),
    )
    assert given["text"] == whole.text
    assert [
        (each["label"], each["count"], [quote["text"] for quote in each["sentences"]]) for each in given["issues"]
    ] == [(each.label, len(each.documents), [quote.text for quote in each.sentences]) for each in whole.issues]


@pytest.mark.parametrize("tokens", [None, 200])
def test_both_parts_of_a_doubtful_answer_say_so(agent, monkeypatch, tokens):
    ask = gistline.Collection.ask
    monkeypatch.setattr(
        gistline.Collection,
        "ask",
        lambda *given, **limits: replace(ask(*given, **limits), confidence=0.25, caveat=asking.CAVEAT),
    )
    result = agent.call("ask", question=QUESTION, within="manual.md", tokens=tokens)
    assert (result.structured_content["confidence"], result.structured_content["caveat"]) == (0.25, asking.CAVEAT)
    assert {asking.CAVEAT, "Confidence: 25%"} <= set(result.content[0].text.splitlines())


def test_a_question_without_an_answer_says_so(agent):
    answer = agent.data("ask", question="Which volcano erupted in Iceland?")
    assert (answer["sentences"], bool(answer["reason"])) == ([], True)


def test_within_takes_files_subfolders_and_ids(agent, folder):
    summary = agent.data("summarize", within=["news/cup-1.txt"])
    assert summary["text"] == gistline.summarize(gistline.read(folder / "news/cup-1.txt")).text
    assert agent.ids(within=["news/"]) == [f"news/{path.name}" for path in sorted((folder / "news").iterdir())]
    assert agent.ids(within=["reviews.csv:R1002", str(folder / "manual.md")]) == ["manual.md", "reviews.csv:R1002"]


def test_the_list_names_tables_and_unread_files_and_comes_in_pages(agent, folder):
    (folder / "empty.txt").touch()
    listing = agent.data("list_documents", limit=2)
    assert (listing["sources"][0]["id"], listing["sources"][0]["title"]) == ("manual.md", "Pump manual")
    rows = gistline.read(folder / "reviews.csv")
    (table,) = listing["tables"]
    assert (table["file"], table["rows"], table["columns"]) == ("reviews.csv", len(rows), list(rows[0].columns))
    assert table["used"] == {role: role for role in ("text", "date", "rating", "id")}
    assert [skip["origin"] for skip in listing["skipped"]] == [str(folder / "empty.txt")]
    assert listing["more"]
    assert agent.ids(within=["reviews.csv"], offset=1, limit=2) == ["reviews.csv:R1002", "reviews.csv:R1003"]


def test_reading_keeps_the_layout_of_code_and_finds_a_cited_paragraph(agent):
    (quote,) = agent.data("ask", question=QUESTION, sentences=1)["sentences"]
    result = agent.call("read", document="manual.md", paragraph=quote["paragraph"])
    assert [one["text"] for one in result.structured_content["paragraphs"]][:2] == ["Warranty", WARRANTY]
    assert "pumpctl reset \\\n    --force" in result.content[0].text


@pytest.mark.parametrize("chars", [7, 50, 400])
def test_reading_on_gives_the_whole_document_once(agent, folder, chars):
    (document,) = gistline.read(folder / "manual.md")
    start, more, pieces = 0, True, []
    while more:
        page = agent.data("read", document="manual.md", start=start, before=0, chars=chars)
        assert sum(len(one["text"]) for one in page["paragraphs"]) <= chars
        assert all(document.text[one["start"] : one["end"]] == one["text"] for one in page["paragraphs"])
        pieces += [one["text"] for one in page["paragraphs"]]
        start, more = page["paragraphs"][-1]["end"], page["more"]
    assert "".join("".join(pieces).split()) == "".join(document.text.removeprefix("Pump manual").split())


def test_watched_subjects_come_first_and_are_accounted_for(agent):
    reply = agent.call("brief", within="news", watch=["malaria", "Acme"])
    data = reply.structured_content
    assert data["watch"] == [
        {"subject": "malaria", "count": 3, "stories": 1},
        {"subject": "Acme", "count": 0, "stories": 0},
    ]
    assert sorted(data["issues"][0]["documents"]) == [f"news/vaccine-{n}.txt" for n in (1, 2, 3)]
    assert "Acme: nothing found" in reply.content[0].text


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("summarize", {"words": 5, "chars": 9}, "give only one"),
        ("summarize", {"words": 0}, "greater than or equal to 1"),
        ("summarize", {"file": "manual.md"}, "file"),
        ("summarize", {"within": ["absent.txt"]}, "list_documents"),
        ("ask", {"question": " "}, "question"),
        ("read", {"document": "manual.md", "paragraph": 99}, "paragraph cannot be 99"),
        ("read", {"document": "manual.md", "page": 2}, "no pages"),
        ("read", {"document": "manual.md", "start": 9999}, "characters"),
    ],
)
def test_a_mistake_is_explained(agent, tool, arguments, said):
    assert said in agent.error(tool, **arguments)


@pytest.mark.parametrize("tool", ["summarize", "brief"])
def test_filters_keep_only_their_rows(agent, folder, tool):
    (folder / "log.csv").write_text(
        "date,rating,text\n"
        "2024-05-01,1,The lamp broke in a week.\n"
        "2024-06-01,5,The lamp is bright and warm.\n"
        "2024-06-02,1,The cable of the lamp melted.\n"
    )
    found = agent.data(tool, within=["log.csv"], where={"rating": [1, 2]}, since="2024-06-01")
    assert found["text"] == "The cable of the lamp melted."


def test_a_long_id_in_a_filter_keeps_its_digits(agent, folder):
    (folder / "log.csv").write_text(
        "user,text\n1234567890123456768,The lamp broke in a week.\n1234567890123456769,The cable of the lamp melted.\n"
    )
    found = agent.data("summarize", within=["log.csv"], where={"user": 1234567890123456769})
    assert found["text"] == "The cable of the lamp melted."


def test_every_kind_of_collection_is_offered(agent):
    assert tuple(agent.tools()["brief"].input_schema["properties"]["kind"]["anyOf"][0]["enum"]) == options.KINDS


def test_a_row_is_read_by_the_number_that_cites_it(agent, folder):
    (folder / "log.csv").write_text("id,text\nx7,The lamp broke in a week.\n")
    assert agent.data("read", document="log.csv, row 2")["paragraphs"][0]["document"] == "log.csv:x7"
    assert "Several documents" in agent.error("read", document="row 2")


@pytest.mark.parametrize("blank", ["", " ", None])
def test_a_blank_option_is_an_unset_one(agent, blank):
    calls = {
        "ask": {"question": QUESTION, "within": "manual.md"},
        "brief": {"within": "news"},
        "read": {"document": "manual.md"},
    }
    for tool, given in calls.items():
        unset = dict.fromkeys(agent.tools()[tool].input_schema["properties"], blank)
        assert agent.data(tool, **unset | given) == agent.data(tool, **given)
    assert agent.ids(within=[blank]) == agent.ids()


def test_a_folder_is_named_in_any_usual_way(agent, folder):
    news = agent.ids(within=["news"])
    for name in ("news", "./news/", "served/news", str(folder / "news"), '["news"]'):
        assert agent.ids(within=name) == news
    for name in (".", "./", "served", str(folder), f"{folder}/"):
        assert agent.data("list_documents", within=[name])["read"] == agent.data("list_documents")["read"]
    assert agent.data("read", document=str(folder / "manual.md")) == agent.data("read", document="manual.md")
