import base64
import html
import random
import textwrap
from email.message import EmailMessage

import pytest

import gistline
from gistline.errors import ReadError
from gistline.reading import SkippedWarning

SAID = [
    "On balance I think that we must stop the mill today, before the wheel does any more harm to the race.",
    "From now on the café keeps its load < 5 tonnes & its gap > 2 metres, whatever the weather may be.",
    "On 4 March the miller wrote:",
    "A new wheel costs 9,000 €, and the makers in Köln can deliver it in May if we order this week.",
    "The grain store is dry.",
    "From: the miller's own notes, we know that the axle was last changed in 1998.",
]
HEAD = "From: Ines <ines@mill.example>\nSubject: Wheel\nDate: Tue, 3 Feb 2026 23:30:00 -0800\n"


def part(text, pick):
    message = EmailMessage()
    options = {"charset": pick(["utf-8", "cp1252"]), "cte": pick(["base64", "quoted-printable", "8bit"])}
    match pick(["plain", "html", "flowed", "both", "stub", "forwarded"]):
        case "plain":
            message.set_content(text, **options)
        case "html":
            message.set_content(f"<p>{html.escape(text)}</p>", "html", **options)
        case "flowed":
            delsp = pick(["yes", "no"])
            lines = ("  \n " if delsp == "yes" else " \n ").join(textwrap.wrap(text, 30))
            message.set_content(" " + lines, params={"format": "flowed", "delsp": delsp}, **options)
        case "both":
            message.set_content(text, **options)
            message.add_alternative(f"<div>{html.escape(text)}</div>", "html", **options)
        case "stub":
            message.set_content(text, **options)
            message.add_alternative("<p>View</p>", "html")
        case "forwarded":
            message.set_content(part(text, pick), disposition=pick(["inline", "attachment"]))
    return message


def mail(said, pick):
    message = EmailMessage()
    message["From"], message["Subject"] = "ines@mill.example", "Größe of the wheel"
    message.make_mixed()
    for text in said:
        message.attach(part(text, pick))
        picture = EmailMessage()
        picture.set_content(b"\x89PNG", "image", "png", disposition="inline")
        message.attach(picture)
    return message


@pytest.mark.parametrize("seed", range(30))
def test_every_part_is_read_back(load, seed):
    chance = random.Random(seed)
    said = chance.sample(SAID, 4)
    (document,) = load("a.eml", bytes(mail(said, chance.choice)))
    assert (document.title, document.text.split("\n\n")) == ("Größe of the wheel", said)


@pytest.mark.parametrize("seed", range(12))
def test_a_mailbox_gives_each_message(load, seed):
    chance = random.Random(seed)
    said = [chance.sample(SAID, 2) for _ in range(3)]
    separator = chance.choice([b"From 17@xxx Tue Feb 03 09:00:00 +0000 2026\n", b"From - Tue Feb  3 09:00:00 2026\n"])
    bodies = [bytes(mail(texts, chance.choice)).replace(b"\nFrom ", b"\n>From ") for texts in said]
    name = chance.choice(["a.mbox", "Inbox", "2026-February.txt"])
    box = load(
        name, b"".join(separator + body + b"\n" for body in bodies).replace(b"\n", chance.choice([b"\n", b"\r\n"]))
    )
    assert [(one.id, one.text.split("\n\n")) for one in box] == [
        (f"{name}:{n}", texts) for n, texts in enumerate(said, 1)
    ]


@pytest.mark.parametrize(
    "routing",
    [
        "On Mon, 2 Feb 2026, Tom <tom@mill.example> wrote:",
        "On Mon, Feb 2, 2026 at 9:00 AM Tom Weld <\ntom@mill.example> wrote:",
        "Am 02.02.2026 um 09:00 schrieb Tom Weld:",
        "Le lun. 2 févr. 2026 à 09:00, Tom a écrit\xa0:",
        "-----Original Message-----\nFrom: Tom\nSent: Monday\nTo: Ines\nSubject: Wheel",
        "---------- Forwarded message ---------\nVon: Tom\nDate: Monday\nSubject: Wheel\nTo: Ines",
    ],
)
@pytest.mark.parametrize("reply", ["On balance we must stop.", "On 3 May at 10:30 we stop", "On it, thanks"])
def test_a_reply_that_starts_with_on(load, reply, routing):
    (document,) = load("a.eml", f"{HEAD}\n{reply}\n{routing}\n> Shall we stop?\n>> It has cracked.\n")
    assert (document.date, document.text) == ("2026-02-03", f"{reply}\n\nShall we stop?\n\nIt has cracked.")


@pytest.mark.parametrize(
    "routing",
    [
        "<div>On 2 Feb 2026, at 09:00, Tom &lt;tom@mill.example&gt; wrote:</div>",
        "<p><b>From:</b> Tom<br><b>Sent:</b> Monday<br><b>Subject:</b> Wheel</p>",
    ],
)
def test_routing_in_html(load, routing):
    (document,) = load("a.eml", f"{HEAD}Content-Type: text/html\n\n<div>On it.</div>{routing}<p>Shall we stop?</p>")
    assert document.text == "On it.\n\nShall we stop?"


def test_soft_line_breaks_in_a_quote_and_in_a_word(load):
    body = "The mill clo \nses.\n > 5 t is too much.\n> Is it  \n> safe?\n"
    (document,) = load("a.eml", f"{HEAD}Content-Type: text/plain; format=flowed; delsp=yes\n\n{body}")
    assert document.text == "The mill closes.\n> 5 t is too much.\n\nIs it safe?"


def test_a_postscript_is_no_signature(load):
    assert (
        load("a.eml", f"{HEAD}\nIt stops.\n\n-- \nInes\nP.S. Bring a rope.\n")[0].text
        == "It stops.\n\nP.S. Bring a rope."
    )


def test_a_forwarded_message_in_base64(load):
    inner = base64.encodebytes(f"{HEAD}\nIt has cracked.".encode()).decode()
    content = f"{HEAD}Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n{inner}"
    assert load("a.eml", content)[0].text == "It has cracked."


def test_attachments_are_named(load):
    message = EmailMessage()
    message.set_content("See the plan.")
    message.add_attachment(b"%PDF", "application", "pdf", filename="Größe.pdf")
    with pytest.warns(SkippedWarning, match=r"attached files are not read \(Größe.pdf\)"):
        assert load("a.eml", bytes(message))[0].text == "See the plan."


def test_an_encrypted_message_is_named(load):
    sealed = f"{HEAD}Content-Type: application/pkcs7-mime\n\nAAAA\n"
    with pytest.raises(ReadError, match="encrypted"):
        load("a.eml", sealed)
    separator = "From - Tue Feb  3 09:00:00 2026\n"
    with pytest.warns(SkippedWarning, match="message 1 was left out"):
        box = load("a.mbox", f"{separator}{sealed}\n{separator}{HEAD}\nIt stops.\nFrom here it is a mile.\n")
    assert [one.text for one in box] == ["It stops.\nFrom here it is a mile."]


@pytest.mark.parametrize("seed", range(8))
def test_a_web_archive_gives_its_page(save, seed):
    chance = random.Random(seed)
    said = chance.sample([text for text in SAID if len(text) > 60], 3)
    page = "<html><head><title>Wheel</title></head><body><nav><a href='/'>Home</a></nav><article>"
    page += "".join(f"<p><span class='old'>Not so. </span>{html.escape(text)}</p>" for text in said)
    archive = EmailMessage()
    archive["From"], archive["Snapshot-Content-Location"] = "<Saved by Blink>", "https://mill.example/wheel"
    archive.set_content(page, "html", chance.choice(["utf-8", "cp1252"]), chance.choice(["base64", "quoted-printable"]))
    archive.add_related(".old { text-decoration: line-through }", "css")
    archive.add_related("<p>Buy our flour today.</p>", "html")
    (document,) = gistline.read(save(chance.choice(["a.mhtml", "a.mht", "a"]), bytes(archive)))
    assert (document.title, document.link) == ("Wheel", "https://mill.example/wheel")
    assert document.text.split("\n\n") == said


def test_a_mailbox_from_an_old_mac(load):
    message = f"From - Tue Feb  3 09:00:00 2026\n{HEAD}\nIt stops.\n\n".replace("\n", "\r")
    assert [one.text for one in load("a.mbox", message * 2)] == ["It stops.", "It stops."]
