"""The guards, the workspaces and the `serve` command, over loopback."""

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
from gistline.reading import SkippedWarning
from gistline.web import facets, guard, store

TEXT = "The goat fair opened on Monday. A grey goat won the first prize. Rain ended the goat fair early."


def upload(client, *files):
    return client.post("/workspaces", files=[("files", file) for file in files])


def sources(news):
    return [{"text": document.text, "id": document.id, "title": document.title} for document in news]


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
            assert client.post("/api/summarize", json={"source": {"text": named}}).json()["text"] == named
            assert "never opened" in client.post("/api/brief", json={"source": named}).json()["detail"]
            workspace = upload(client, (named, b"The goat won.")).json()["id"]
            assert (
                client.post(f"/workspaces/{workspace}/export/json", json={"kind": "summarize"}).json()["text"]
                == "The goat won."
            )
            feed = f"""<!DOCTYPE rss [<!ENTITY e SYSTEM "{named}">]><rss version="2.0"><channel><item>
                <link>{named}</link><description>The goat won. &e;</description></item></channel></rss>"""
            answer = upload(client, ("news.rss", feed.encode()))
            if answer.is_success:
                answer = client.post(f"/workspaces/{answer.json()['id']}/documents", json={"kind": "brief"})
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


def test_files_that_are_named_in_another_order_have_the_same_edits(news):
    assert store.Workspace(news).description["key"] == store.Workspace(news[::-1]).description["key"]


def test_a_file_that_cannot_be_read_leaves_the_last_added_files_to_be_shown(serve):
    client = serve()
    workspace = upload(client, ("a.txt", b"The goat won.")).json()
    for file in (("b.txt", b"Rain fell."), ("cut.pdf", b"%PDF-1.7 cut short")):
        workspace = client.post(f"/workspaces/{workspace['id']}/files", files=[("files", file)]).json()
        assert [choice for choice, *_ in workspace["updates"]] == ["added"]


def test_two_uploads_of_one_name_stay_two_documents(serve):
    client = serve()
    workspace = upload(client, ("a.txt", b"The goat won."), ("a.txt", b"The rain fell.")).json()["id"]
    documents = client.post(f"/workspaces/{workspace}/documents", json={"kind": "brief"}).json()["documents"]
    assert [document["parts"][0][1] for document in documents] == ["The goat won.", "The rain fell."]
    assert documents[0]["name"] != documents[1]["name"]


def test_edits_do_not_analyse_the_documents_again(serve, news, monkeypatch):
    made = []
    monkeypatch.setattr(store, "Collection", lambda *a, **k: made.append(k) or gistline.Collection(*a, **k))
    client, workspace = serve(news), store.Workspace(news).id
    for options in ({}, {"issues": [["flood"]]}, {"words": 80}, {"extra_stop_words": ["flood"]}):
        client.post(f"/workspaces/{workspace}/view", json={"kind": "brief", "options": options}).raise_for_status()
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
        job = pool.submit(client.post, f"/workspaces/{store.Workspace(news).id}/view", json={"kind": "brief"})
        started.wait(60)
        answers = [client.get("/app.js"), client.post("/api/summarize", json={"source": TEXT})]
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
            (f"/workspaces/{workspace}/export/json", {"kind": "brief", "options": {"sentences": n + 1}}),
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
                assert (
                    client.post(f"/workspaces/{workspace}/export/json", json={"kind": "brief"}).json()["text"]
                    == briefing.text
                )
        finally:
            server.terminate()


def test_the_command_takes_the_column_flags_and_a_model(tmp_path, monkeypatch):
    (path := tmp_path / "t.csv").write_text("a,b,seen,mark\nThe goat won.,Rain fell.,03/04/2024,2\n")
    encoder, made = object(), []
    monkeypatch.setattr("gistline.meaning.models.encoder_for", {"mine": encoder}.get)
    monkeypatch.setattr("gistline.web.app.create_app", lambda *arguments: made.extend(arguments))
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    # Setting up logging closes other libraries' handlers, and with one of them the test runner's standard error.
    monkeypatch.setattr("uvicorn.Config.configure_logging", lambda _: None)
    flags = "--column b --date-column seen --date-order mdy --rating-column mark --model mine --port 0"
    assert CliRunner().invoke(main, ["serve", str(path), *flags.split()]).exit_code == 0
    (row,), _, column, model = made
    assert (row.text, row.date, column["rating"], model) == ("Rain fell.", "2024-03-04", "mark", encoder)


def test_files_that_cannot_be_read_at_all_are_refused_by_name(serve):
    answer = upload(serve(), ("cut.pdf", b"%PDF-1.7 cut short"))
    assert (answer.status_code, answer.json()["detail"][:21]) == (422, "Cannot read cut.pdf: ")


def test_a_waiting_table_offers_all_its_columns_by_their_whole_names(serve):
    names = [
        "What did you like most about your stay, and why was that so? (Please don't hold back)",
        "dislikes",
        "room",
    ]
    rows = "".join(f"I liked the view {n} times.,I hated the bed {n} times.,{n}\n" for n in range(9))
    table = ",".join(f'"{name}"' for name in names) + "\n" + rows
    (waiting,) = upload(serve(), ("stay.csv", table.encode())).json()["tables"]
    assert (waiting["columns"], waiting["used"]) == (names, {})


def test_a_columns_commonest_values_are_listed_in_order_and_can_be_searched(serve, monkeypatch):
    monkeypatch.setattr(facets, "_MOST_VALUES", 3)
    versions = ["v1.10"] * 3 + [""] * 2 + ["v1.9"] * 4 + ["v2.0"]
    table = "version,comment\n" + "".join(f"{v},The goat won prize {n} today.\n" for n, v in enumerate(versions))
    client = serve()
    path = f"/workspaces/{upload(client, ('t.csv', table.encode())).json()['id']}/values"
    listed = {"values": [["v1.9", 4], ["v1.10", 3], ["", 2]], "total": 4}
    assert client.post(path, json={"column": "version"}).json() == listed
    assert client.post(path, json={"column": "version", "containing": "V2"}).json()["values"] == [["v2.0", 1]]


def test_only_what_an_edit_can_move_is_offered_for_moving(serve, news, briefing):
    documents = [*news, gistline.Document(" ", "blank")]
    path = f"/workspaces/{store.Workspace(documents).id}/lists/read"
    entries = serve(documents).post(path, json={"kind": "brief"}).json()["entries"]
    assert [d.id for d, entry in zip(documents, entries, strict=True) if "id" not in entry] == [
        *briefing.reprints,
        "blank",
    ]


def test_only_the_three_samples_can_be_named(serve):
    client = serve()
    sizes = [client.post(f"/workspaces/samples/{name}").json()["size"] for name in ("reviews", "news", "report")]
    assert sizes == ["284 rows", "22 documents", "1 document"]
    assert client.post("/workspaces/samples/README.md").status_code == 422


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 2
    assert re.fullmatch(r"gistline: Cannot listen on port \d+: .+; choose another with --port\.\n", result.stderr)
