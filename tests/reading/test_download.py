import gzip
import os
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import gistline
from gistline.errors import ReadError
from gistline.reading import SkippedWarning, download, read_uploads
from gistline.reading.paths import found_under
from gistline.rendering import render

RELATIVE = (
    b"<rss><channel><link>/</link><item><title>The ferry is late</title><link>ferry</link></item></channel></rss>"
)
PAGES = {
    "/story.php": (200, {"Content-Type": "text/html; charset=utf-8"}, b"<p>The ferry is late.</p>"),
    "/moved": (302, {"Location": "/rows.csv"}, b""),
    "/rows.csv": (200, {"Content-Type": "text/plain", "Content-Encoding": "gzip"}, gzip.compress(b"text\nIt is late.")),
    "/latin2": (200, {"Content-Type": "text/html; charset=ISO-8859-2"}, "<p>Wałęsa spoke.</p>".encode("iso-8859-2")),
    "/packed": (200, {"Content-Type": 'text/plain; charset="cp1250"'}, gzip.compress("Wałęsa spoke.".encode("cp1250"))),
    "/mislabelled": (200, {"Content-Type": "text/plain; charset=ISO-8859-1"}, "Wałęsa spoke.".encode()),
    "/unknown": (200, {"Content-Type": "text/plain; charset=zip"}, "Wałęsa spoke.".encode("utf-16")),
    "/feed?a=1&b=2": (200, {}, b"<rss><channel><item><title>The ferry is late</title></item></channel></rss>"),
    "/k3y5ecretk3y5ecretk3y5ecret/feed?topic=ferry&api_key=5ecret": (
        200,
        {},
        b"<rss><channel><item><title>The ferry is late</title><link>https://example.com/1?token=5ecret&amp;p=2</link>"
        b"</item></channel></rss>",
    ),
    "/gone?key=5ecret": (404, {}, b"Not here."),
    "/news/feed.txt": (200, {"Content-Type": "text/plain"}, RELATIVE),
    "/k3y5ecretk3y5ecretk3y5ecret/news.rss": (200, {}, RELATIVE.replace(b"<link>/</link>", b"")),
    "/old": (302, {"Location": "/news/feed.txt"}, b""),
    "/latest": (
        200,
        {"Content-Type": "text/html"},
        b"<title>Wait</title><p>Checking your browser before you go on.</p>",
    ),
    "/news.rss": (200, {"Content-Type": "text/html"}, b"<p>Einen Moment, wir sehen uns Ihre Verbindung an.</p>"),
    "/tools/rss": (
        200,
        {"Content-Type": "text/html"},
        b"<p>" + b"A site that is checking your browser hides its feed. " * 20,
    ),
    "/gone": (404, {}, b"Not here."),
    "/loop": (302, {"Location": "/loop"}, b""),
    "/short": (200, {"Content-Length": "99"}, b"Cut"),
    "/large": (200, {"Content-Length": "9000000000"}, b"Start"),
    "/endless": (200, {}, b""),
    "/silent": (200, {}, b""),
}
REQUESTS = []


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        REQUESTS.append(self.path)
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


@pytest.mark.parametrize("format", ["text", "markdown", "json", "csv", "html"])
def test_no_output_holds_the_key_of_a_feed(host, format):
    feed = f"http://{host}/k3y5ecretk3y5ecretk3y5ecret/feed?topic=ferry&api_key=5ecret"
    with pytest.warns(SkippedWarning):
        items = gistline.read(feed, f"http://{host}/gone?key=5ecret")
    assert "5ecret" not in render(gistline.brief(items), format, with_sources=True)
    assert items[0].origin.endswith("/feed?topic=ferry")
    assert items[0].link == "https://example.com/1?p=2"


def test_a_relative_link_does_not_take_on_the_key_of_its_feed(host):
    (item,) = gistline.read(f"http://{host}/k3y5ecretk3y5ecretk3y5ecret/news.rss")
    assert item.link.endswith("/ferry")
    assert "5ecret" not in item.link


@pytest.mark.parametrize("path", ["/news/feed.txt", "/old"])
def test_a_feed_served_as_plain_text_is_a_feed_whose_links_start_from_its_address(host, path):
    (item,) = gistline.read(f"http://ann:secret@{host}{path}")
    assert (item.text, item.link) == ("The ferry is late", f"http://{host}/ferry")


@pytest.mark.parametrize(
    ("path", "cause"), [("/latest", "check for a browser"), ("/news.rss", "a web page, not a feed")]
)
def test_a_page_that_turns_programs_away_is_no_news(host, path, cause):
    with pytest.raises(ReadError, match=cause):
        gistline.read(f"http://{host}{path}")


def test_an_article_about_feeds_is_read_unless_it_is_listed_as_a_feed(host, load):
    assert gistline.read(f"http://{host}/tools/rss")[0].text.startswith("A site that is checking")
    with pytest.raises(ReadError, match="a web page, not a feed"):
        load("feeds.opml", f'<opml><outline xmlUrl="http://{host}/tools/rss"/></opml>')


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


@pytest.mark.parametrize("path", ["latin2", "packed", "mislabelled", "unknown"])
def test_the_charset_that_the_server_names(host, path):
    assert gistline.read(f"http://{host}/{path}")[0].text == "Wałęsa spoke."


def opml(host):
    feeds = f'<outline xmlUrl="http://{host}/gone"/><outline text="Q&A" xmlUrl="http://{host}/feed?a=1&b=2"/>'
    return f'<opml><body><outline text="News">{feeds}</outline><outline xmlUrl="notes.txt"/></body></opml>'


@pytest.mark.parametrize("name", ["feeds.opml", "feeds.xml"])
def test_a_named_list_is_fetched_and_a_feed_that_is_down_costs_nothing_else(host, load, name):
    with pytest.warns(SkippedWarning, match="404"):
        entries = load(name, opml(host))
    assert [entry.text for entry in entries] == ["The ferry is late"]
    assert [skipped.origin for skipped in entries.skipped] == [f"http://{host}/gone"]


def test_a_list_that_is_uploaded_or_met_in_a_folder_fetches_nothing(host, save):
    REQUESTS.clear()
    with pytest.raises(ReadError, match="list of feeds"):
        read_uploads([("feeds.opml", opml(host).encode())])
    with pytest.raises(ReadError, match="list of feeds"):
        gistline.read(save("folder/feeds.opml", opml(host)).parent)
    assert REQUESTS == []


@pytest.fixture
def proxy(monkeypatch):
    """Starts a proxy that answers each thing it is sent with the next of some replies, and then stays silent."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)

    def answer(listener, replies):
        with listener, listener.accept()[0] as connection, suppress(OSError):
            for reply in replies:
                connection.recv(4096)
                connection.sendall(reply)
            while connection.recv(4096):
                pass

    def proxy(*replies):
        listener = socket.create_server(("127.0.0.1", 0))
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{listener.getsockname()[1]}")
        threading.Thread(target=answer, args=(listener, replies), daemon=True).start()

    return proxy


def test_a_socks_proxy_is_used(host, proxy):
    proxy(b"\5\0", b"\5\0\0\1" + bytes(6), b"HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nBy proxy. ")
    assert gistline.read(f"http://{host}/gone")[0].text == "By proxy. "


@pytest.mark.parametrize("replies", [(b"HTTP/1.1 400 Bad Request\r\n\r\n",), (b"\5\xff",), ()])
def test_a_socks_proxy_that_fails_is_named(host, proxy, monkeypatch, replies):
    monkeypatch.setattr(download, "TIMEOUT", 0.3)
    proxy(*replies)
    with pytest.raises(ReadError, match="the proxy failed"):
        gistline.read(f"http://{host}/story.php")


def test_a_kind_of_proxy_that_is_not_supported(host, proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://{host}")
    with pytest.raises(ReadError, match="proxy setting cannot be used"):
        gistline.read(f"http://{host}/story.php")


def test_a_list_within_shared_folders_gives_no_address(host, save):
    path = save("shared/feeds.opml", opml(host))
    folder = os.path.realpath(path.parent)
    assert [os.path.realpath(found.path) for found in found_under([folder], within=[folder])] == [str(path.resolve())]
