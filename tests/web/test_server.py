"""The JSON API, the guards and the `serve` command, over loopback."""

import re
import socket
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from click.testing import CliRunner

import gistline
from gistline.cli import main
from gistline.options import Options
from gistline.reading import SkippedWarning
from gistline.rendering.records import record
from gistline.web import guard, schemas, store

TEXT = "The goat fair opened on Monday. A grey goat won the first prize. Rain ended the goat fair early."


def upload(client, *files):
    return client.post("/workspaces", files=[("files", file) for file in files])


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


def test_the_description_covers_the_api_and_every_option_that_json_can_hold(serve):
    client = serve()
    description = client.get("/openapi.json").json()
    assert list(description["paths"]) == ["/api/summarize", "/api/brief", "/api/keyphrases"]
    fields = set(description["components"]["schemas"]["Job"]["properties"])
    assert fields == {"source", *Options.__annotations__} - {"tokens", "count_tokens", "tokenizer", "model"}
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


def test_foreign_hosts_and_origins_are_refused(serve):
    client = serve()
    own, port = f"http://127.0.0.1:{client.base_url.port}", client.base_url.port
    for headers, status in [
        ({"Origin": own}, 200),
        ({"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}, 200),
        ({"Host": f"other.invalid:{port}"}, 403),
        ({"Host": "127.0.0.1.other.invalid"}, 403),
        ({"Origin": "http://other.invalid"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert client.get("/", headers=headers).status_code == status
        assert client.post("/api/summarize", json={"source": TEXT}, headers=headers).status_code == status


def test_a_path_or_address_in_a_request_is_only_text(serve, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("The private plan.")
    client = serve()
    with socket.create_server(("127.0.0.1", 0)) as bystander:
        for named in (str(private), f"http://127.0.0.1:{bystander.getsockname()[1]}/a.txt"):
            assert client.post("/api/summarize", json={"source": named}).json()["text"] == named
            workspace = upload(client, (named, b"The goat won.")).json()["id"]
            assert (
                client.post(f"/workspaces/{workspace}/export/json", json={"kind": "summarize"}).json()["text"] == "The goat won."
            )
            feed = f"""<!DOCTYPE rss [<!ENTITY e SYSTEM "{named}">]><rss version="2.0"><channel><item>
                <link>{named}</link><description>The goat won. &e;</description></item></channel></rss>"""
            answer = upload(client, ("news.rss", feed.encode()))
            if answer.is_success:
                answer = client.post(f"/workspaces/{answer.json()['id']}/documents", json={})
            assert "private plan" not in answer.text
        bystander.setblocking(False)
        with pytest.raises(BlockingIOError):
            bystander.accept()


def test_an_upload_past_the_limit_is_refused_with_or_without_its_length(serve, monkeypatch):
    monkeypatch.setattr(guard, "MAX_UPLOAD", 1_000_000)
    client = serve()
    answer = upload(client, ("big.txt", b"word " * 200_001))
    assert (answer.status_code, answer.json()["detail"][:17]) == (413, "That is over 1 MB")
    assert client.post("/api/summarize", content=iter([b" " * 600_000] * 2)).status_code == 413


def test_memory_is_limited_by_dropping_what_was_unused_longest(serve, monkeypatch, news):
    monkeypatch.setattr(store, "MAX_CHARACTERS", 3000)
    client = serve(news)

    def status(workspace):
        return client.post(f"/workspaces/{workspace}/view", json={"kind": "summarize"}).status_code

    first, second = (upload(client, (name, TEXT.encode() * 12)).json()["id"] for name in ("a.txt", "b.txt"))
    status(first)
    third = upload(client, ("c.txt", TEXT.encode() * 12)).json()["id"]
    assert [status(workspace) for workspace in (first, second, third, store.Workspace(news).id)] == [200, 404, 200, 200]
    assert "over 3,000 characters" in upload(client, ("d.txt", TEXT.encode() * 40)).json()["detail"]


def test_the_app_leaves_the_warnings_filter_alone_and_raises_no_warning(serve, recwarn):
    answer = upload(serve(), ("a.txt", TEXT.encode()), ("cut.pdf", b"%PDF-1.7 cut short"))
    assert [entry for entry in warnings.filters if entry[2] is SkippedWarning] == []
    assert [skip["origin"] for skip in answer.json()["skipped"]] == ["cut.pdf"]
    assert [warning for warning in recwarn if warning.category is SkippedWarning] == []


def test_the_order_of_an_upload_changes_nothing(serve):
    client, files = serve(), [("fair/b.txt", b"Rain fell."), ("fair/may/a.txt", b"The goat won.")]
    assert upload(client, *files).json() == upload(client, *reversed(files)).json()


def test_two_uploads_of_one_name_stay_two_documents(serve):
    client = serve()
    workspace = upload(client, ("a.txt", b"The goat won."), ("a.txt", b"The rain fell.")).json()["id"]
    documents = client.post(f"/workspaces/{workspace}/documents", json={}).json()["documents"]
    assert [document["parts"][0][1] for document in documents] == ["The goat won.", "The rain fell."]
    assert documents[0]["name"] != documents[1]["name"]


def test_edits_do_not_analyse_the_documents_again(serve, news, monkeypatch):
    made = []
    monkeypatch.setattr(store, "Collection", lambda *a, **k: made.append(k) or gistline.Collection(*a, **k))
    client, workspace = serve(news), store.Workspace(news).id
    for options in ({}, {"issues": [["flood"]]}, {"words": 80}, {"extra_stop_words": ["flood"]}):
        client.post(f"/workspaces/{workspace}/view", json={"options": options}).raise_for_status()
    assert [options["extra_stop_words"] for options in made] == [None, ["flood"]]


def test_it_answers_during_a_long_job(serve, news, monkeypatch):
    started, finish = threading.Event(), threading.Event()

    def slow(*args, **options):
        started.set()
        finish.wait(60)
        return gistline.Collection(*args, **options)

    monkeypatch.setattr(store, "Collection", slow)
    client = serve(news)
    with ThreadPoolExecutor() as pool:
        job = pool.submit(client.post, f"/workspaces/{store.Workspace(news).id}/view", json={})
        started.wait(60)
        answers = [client.get("/static/app.js"), client.post("/api/summarize", json={"source": TEXT})]
        waiting = not job.done()
        finish.set()
    assert waiting
    assert [answer.status_code for answer in (*answers, job.result())] == [200, 200, 200]


def test_many_requests_at_once_each_get_their_own_answer(serve, news):
    client, workspace = serve(news), store.Workspace(news).id
    jobs = [
        job
        for n in range(12)
        for job in [
            ("/api/summarize", {"source": news[n].text, "words": 30 + n}),
            ("/api/keyphrases", {"source": news[n].text}),
            ("/api/brief", {"source": sources(news[n // 2 :])}),
            (f"/workspaces/{workspace}/export/json", {"options": {"sentences": n + 1}}),
        ]
    ]

    def ask(job):
        return client.post(job[0], json=job[1]).raise_for_status().json()

    with ThreadPoolExecutor(len(jobs)) as pool:
        together = list(pool.map(ask, jobs))
    assert together == list(map(ask, jobs))


def test_the_command_prints_its_address_and_opens_on_its_paths(examples, briefing):
    command = [sys.executable, "-m", "gistline", "serve", str(examples / "news"), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                workspace = re.search(r'"workspace": "(\w+)"', client.get("/").text)[1]
                assert client.post(f"/workspaces/{workspace}/export/json", json={}).json()["text"] == briefing.text
        finally:
            server.terminate()


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 2
    assert re.fullmatch(r"gistline: Cannot listen on port \d+: .+; choose another with --port\.\n", result.stderr)
