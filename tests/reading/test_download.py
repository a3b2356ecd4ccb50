import gzip
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import gistline
from gistline.errors import ReadError
from gistline.reading import download

PAGES = {
    "/story.php": (200, {"Content-Type": "text/html; charset=utf-8"}, b"<p>The ferry is late.</p>"),
    "/moved": (302, {"Location": "/rows.csv"}, b""),
    "/rows.csv": (200, {"Content-Type": "text/plain", "Content-Encoding": "gzip"}, gzip.compress(b"text\nIt is late.")),
    "/gone": (404, {}, b"Not here."),
    "/loop": (302, {"Location": "/loop"}, b""),
    "/short": (200, {"Content-Length": "99"}, b"Cut"),
    "/large": (200, {"Content-Length": "9000000000"}, b"Start"),
    "/endless": (200, {}, b""),
    "/silent": (200, {}, b""),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = PAGES[self.path]
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body)
            while self.path == "/endless":
                self.wfile.write(b"word " * 1000)
            if self.path == "/silent":
                self.rfile.read(1)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(autouse=True)
def _without_a_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def test_a_page_is_cited_without_its_password(host):
    (page,) = gistline.read(f"http://ann:secret@{host}/story.php")
    assert (page.text, page.id) == ("The ferry is late.", f"{host}/story.php")
    assert page.origin == page.link == f"http://{host}/story.php"


def test_redirects_and_compression_are_followed(host):
    assert [(row.id, row.text) for row in gistline.read(f"http://{host}/moved")] == [("2", "It is late.")]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("gone", "answered 404 Not Found"),
        ("loop", "redirects"),
        ("short", "download failed"),
        ("large", "download limit"),
        ("endless", "download limit"),
        ("silent", "timed out"),
    ],
)
def test_each_failure_has_its_own_message(host, monkeypatch, path, cause):
    monkeypatch.setattr(download, "DOWNLOAD_LIMIT", 1_000_000)
    if path == "silent":
        monkeypatch.setattr(download, "TIMEOUT", 0.2)
    with pytest.raises(ReadError, match=cause):
        gistline.read(f"http://{host}/{path}")


def test_a_dead_link():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ReadError, match="could not connect"):
            gistline.read(f"http://127.0.0.1:{deaf.getsockname()[1]}/")
