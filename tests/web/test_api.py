"""The JSON API, over loopback."""

from inspect import signature

import pytest

import gistline
from gistline.grouping.issues_file import Topic
from gistline.options import Analysis, AskOptions, Options
from gistline.rendering.records import record
from gistline.web import schemas
from gistline.web.store import Workspace

TEXT = "The goat fair opened on Monday. A grey goat won the first prize. Rain ended the goat fair early."


def sources(news):
    return [{"text": document.text, "id": document.id, "title": document.title} for document in news]


def test_summarize_gives_the_librarys_result(serve):
    answer = serve().post("/api/summarize", json={"source": TEXT, "method": "lead", "sentences": 2})
    summary = schemas.Summary.model_validate_json(answer.content)
    assert [(s.start, s.end) for s in summary.sentences] == [(0, 31), (32, 64)]
    assert answer.json() == record(gistline.summarize(TEXT, method="lead", sentences=2))


def test_brief_takes_documents_and_issues_in_each_form(serve, news):
    issues = [{"label": "Water", "terms": ["flood"]}, ["merger"], "Health: vaccine"]
    answer = serve().post("/api/brief", json={"source": sources(news), "issues": issues, "ratio": 1})
    expected = gistline.brief(news, issues=["Water: flood", *issues[1:]], ratio=1)
    briefing = schemas.Briefing.model_validate_json(answer.content)
    assert [i.label for i in briefing.issues] == [i.label for i in expected.issues]
    assert answer.json()["issues"] == record(expected)["issues"]


def test_filters_use_each_documents_date_and_columns(serve):
    source = [
        {"text": f"The {animal} won.", "date": date, "columns": {"town": town}}
        for animal, date, town in [
            ("goat", "2024-05-02", "Wend"),
            ("pig", "2024-04-02", "Wend"),
            ("hen", "2024-05-02", "Ash"),
        ]
    ]
    job = {"source": source, "since": "2024-05-01", "where": {"town": "Wend"}}
    assert serve().post("/api/summarize", json=job).json()["text"] == "The goat won."


def test_keyphrases_gives_the_librarys_result(serve):
    answer = serve().post("/api/keyphrases", json={"source": [TEXT], "count": 3})
    assert schemas.Keyphrases.model_validate_json(answer.content).keyphrases == gistline.keyphrases(TEXT, count=3)


def test_ask_gives_the_passage_or_says_why_not(serve, examples):
    client, report = serve(), (examples / "report.md").read_text("utf-8")
    job = {"source": report, "question": "How much will the substation cost?", "sentences": 1}
    answer = client.post("/api/ask", json=job)
    assert "2.4 million pounds" in schemas.Summary.model_validate_json(answer.content).text
    assert answer.json() == record(gistline.ask(**job))
    unanswered = client.post("/api/ask", json=job | {"question": "Who tamed the zebra?"}).json()
    assert (unanswered["sentences"], "zebra" in unanswered["reason"]) == ([], True)


def test_timeline_takes_each_of_its_options(serve, examples):
    client, entries = serve(), gistline.read(examples / "flood.rss")
    source = [{"text": d.text, "id": d.id, "title": d.title, "date": d.date, "outlet": d.outlet} for d in entries]
    documents = [gistline.Document(**each) for each in source]
    told = []
    for options in (
        {},
        {"days": 2},
        {"per_day": 1},
        {"since": "2024-03-06"},
        {"until": "2024-03-05"},
        {"query": "boat"},
    ):
        answer = client.post("/api/timeline", json={"source": source, **options})
        assert answer.json() == record(gistline.timeline(documents, **options))
        told.append(schemas.Timeline.model_validate_json(answer.content).text)
    assert len(set(told)) == len(told)
    assert "needs dates" in client.post("/api/timeline", json={"source": TEXT}).json()["detail"]


@pytest.mark.parametrize(("call", "more"), [("summarize", {}), ("brief", {}), ("ask", {"question": "What flooded?"})])
def test_a_budget_in_tokens_is_the_librarys_estimate(serve, news, call, more):
    text = serve().post(f"/api/{call}", json={"source": sources(news), "tokens": 45, **more}).json()["text"]
    function = getattr(gistline, call)
    assert "" != text == function(news, tokens=45, **more).text != function(news, **more).text


def test_each_option_of_a_briefing_changes_it_as_in_the_library(serve, reviews):
    client = serve()
    source = [{"text": row.text, "id": row.id, "columns": dict(row.columns)} for row in reviews]
    documents = [gistline.Document(**each) for each in source]
    plain = record(gistline.brief(documents))
    for options in [
        {"kind": "stories"},
        {"themes": ["Battery life", "Customer service"]},
        {"by": "version"},
        {"where": {"country": ["GB", "IE"], "rating": 1}},
        {"since": "2024-05-01"},
        {"until": "2024-03"},
        {"query": "battery"},
        {"known": [row.text for row in reviews[:100]]},
    ]:
        answer = client.post("/api/brief", json={"source": source, **options})
        schemas.Briefing.model_validate_json(answer.content)
        assert plain != answer.json() == record(gistline.brief(documents, **options)), options


def test_a_codebook_is_given_out_and_counts_the_same_in_other_rows(serve, reviews):
    client, source = serve(), [{"text": row.text, "id": row.id} for row in reviews]
    codebook = client.post("/api/issues", json={"source": source}).json()
    assert schemas.Codebook.model_validate(codebook).issues[0].model_fields_set == set(Topic._fields)
    whole, some = (
        {code["id"]: set(code["documents"]) for issue in answer["issues"] for code in (issue, *issue["points"])}
        for job in ({"source": source}, {"source": source[:40], **codebook})
        for answer in [client.post("/api/brief", json=job).json()]
    )
    assert some == {id: rows & {row.id for row in reviews[:40]} for id, rows in whole.items()}


def test_cells_may_be_numbers_or_null(serve):
    source = [{"text": f"The battery died on day {n}.", "columns": {"stars": n}} for n in (1, 2, 4, 5, None)]
    assert serve().post("/api/brief", json={"source": source}).json()["rating"] == 3


def test_the_servers_model_serves_the_api_and_the_app(serve, news):
    class Encoder:
        def encode(self, texts):
            encoded.extend(texts)
            return [[len(text), 1.0] for text in texts]

    encoded = []
    client = serve(news, (), None, Encoder())
    for path, job, question in [
        ("/api/ask", lambda asked: {"source": TEXT} | asked, "Which goat won?"),
        (f"/workspaces/{Workspace(news).id}/view", lambda asked: {"kind": "ask", "options": asked}, "What flooded?"),
    ]:
        client.post(path, json=job({"question": question})).raise_for_status()
        assert question in encoded


@pytest.mark.parametrize("field", ["model", "tokenizer", "path", "url", "memory"])
def test_no_request_names_a_model_a_tokenizer_or_a_file(serve, news, field):
    client = serve(news)
    for kind in ("summarize", "brief", "ask", "timeline"):
        options = {field: "absent"} | ({"question": "Who won?"} if kind == "ask" else {})
        for answer in (
            client.post(f"/api/{kind}", json={"source": TEXT, **options}),
            client.post(f"/workspaces/{Workspace(news).id}/view", json={"kind": kind, "options": options}),
        ):
            assert f"{field}: Extra inputs are not permitted" in answer.json()["detail"]


def test_the_description_covers_the_api_and_every_option_that_json_can_hold(serve):
    client = serve()
    description = client.get("/openapi.json").json()
    assert list(description["paths"]) == [
        f"/api/{call}" for call in "summarize brief issues ask timeline keyphrases".split()
    ]
    for job, options in [
        ("Job", Options.__annotations__),
        ("AskJob", ["question", *AskOptions.__annotations__]),
        ("TimelineJob", [*signature(gistline.timeline).parameters, *Analysis.__annotations__]),
    ]:
        fields = set(description["components"]["schemas"][job]["properties"])
        assert fields == {"source", *options} - {"options", "count_tokens", "tokenizer", "model"}
    assert [client.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]


def test_bad_input_gets_one_plain_line(serve):
    client = serve()
    for request, message in [
        ({"json": {"source": " "}}, "holds no words"),
        ({"json": {}}, "source: Field required"),
        ({"json": {"source": TEXT, "words": 5, "chars": 9}}, "give only one"),
        ({"json": {"source": TEXT, "words": True}}, "words: Input should be a valid integer"),
        ({"json": {"source": TEXT, "path": "a.txt"}}, "path: Extra inputs are not permitted"),
        ({"json": {"source": [{"id": "a"}]}}, "source.0.text: Field required"),
        ({"json": {"source": TEXT, "method": "best"}}, "There is no method 'best'"),
        ({"content": "{", "headers": {"Content-Type": "application/json"}}, "not a JSON object"),
        ({"data": {"source": TEXT}}, "Content-Type: application/json"),
    ]:
        answer = client.post("/api/summarize", **request)
        assert answer.status_code == 422
        assert message in answer.json()["detail"]
