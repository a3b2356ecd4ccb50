import random

import pytest

import gistline
from gistline.errors import ReadError

SAID = [
    "Keep the load < 5 tonnes if the wind is > 30 knots.",
    "The test is a<b and c>d for every crate.",
    "Write to <desk@mill.example> by Friday.",
    "R&D gets 4% of the budget.",
    "Remember: the gate shuts at 10:30.",
    "-8 is the coldest that we have seen.",
    "The first slot is items[0] in the list.",
    "Größere Räder kosten 40 €.",
    "1999",
]


def srt(*texts):
    return "".join(f"{n}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{text}\n\n" for n, text in enumerate(texts, 1))


def speakers(document):
    return [document.text[block.start : block.end] for block in document.blocks if block.kind == "speaker"]


@pytest.mark.parametrize("seed", range(60))
def test_every_cue_is_read_back_with_its_time(load, seed):
    pick = random.Random(seed).choice
    webvtt = seed % 2
    said = random.Random(seed).sample(SAID, 6)
    content = "WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n\n" if webvtt else ""
    for number, text in enumerate(said, 1):
        stamp = pick(["00:00:{:02},000", "0:00:{:02}.0", "00:{:02}.000", "00:00:{:02}"])
        content += pick(["", f"{number}\n", f"cue-{number}\n" if webvtt else f"{number + 50} \n"])
        content += stamp.format(number) + pick([" --> ", "-->", " -> "]) + stamp.format(number + 1)
        content += pick(["\n", "\n\n", " align:start position:0%\n"])
        text = pick([text, text.replace("&", "&amp;").replace("<", "&lt;"), text.replace(" the ", "\nthe ")])
        content += pick(["{}", "<i>{}</i>", '<font color="#fff">{}</font>', "{{\\an8}}{}", "[door slams] {}"]).format(
            text
        )
        content += pick(["\n\n", "\n\n\n", "\n \n", "\n\nNOTE check\nthis\n\n" if webvtt else "\n\n"])
    (talk,) = load("a.vtt" if webvtt else "a.srt", content.replace("\n", pick(["\n", "\r\n"])))
    assert talk.text == " ".join(said)
    assert [talk.time_at(talk.text.index(text)) for text in said] == [1, 2, 3, 4, 5, 6]


def test_cues_with_no_blank_line_between_them(load):
    assert load("a.srt", srt("It rose.", "It fell.").replace("\n\n", "\n"))[0].text == "It rose. It fell."


def test_a_cue_said_twice_is_kept_twice(load):
    assert load("a.srt", srt("Stop.", "Stop.", "It fell."))[0].text == "Stop. Stop. It fell."


def test_rolling_captions_of_three_lines(load):
    cues = srt("one by", "one by\none the", "one by\none the\nlamps went", "lamps went", "lamps went\nout")
    assert load("a.srt", cues)[0].text == "one by one the lamps went out"


def test_sbv(load):
    (talk,) = load("a.sbv", "0:00:01.500,0:00:03.000\nIt rose\n\n0:00:03.000,0:00:04.000\nand fell.\n")
    assert (talk.text, talk.times) == ("It rose and fell.", ((0, 1.5), (8, 3.0)))


@pytest.mark.parametrize("label", ["{}: ", "<v {}>", "<v.loud {}> ", ">> {}: "])
def test_a_speaker_is_named_once_a_turn(load, label):
    turns = [("Ines Roca", "The mill wheel"), ("Ines Roca", "has cracked."), ("tom's iPad", "Can we mend it?")]
    (talk,) = load("a.vtt", "WEBVTT\n\n" + srt(*(label.format(name) + text for name, text in turns)))
    assert talk.text == "Ines Roca: The mill wheel has cracked.\n\ntom's iPad: Can we mend it?"
    assert speakers(talk) == ["Ines Roca: ", "tom's iPad: "]


def test_speakers_named_only_when_they_change(load):
    (talk,) = load("a.srt", srt("INES: The wheel", "has cracked.", "One more thing: it leaks.", "TOM: Mend it."))
    assert talk.text == "INES: The wheel has cracked. One more thing: it leaks.\n\nTOM: Mend it."


def test_speakers_are_never_phrases_or_quoted(load):
    said = ["The mill wheel has cracked.", "A new mill wheel costs too much.", "The grain store is dry."] * 3
    talk = load("a.srt", srt(*(f"{('Ines Roca', 'Tom Weld')[n % 2]}: {text}" for n, text in enumerate(said))))
    assert "grain store" in [phrase.text.lower() for phrase in gistline.keyphrases(talk)]
    assert not any(name in phrase.text for phrase in gistline.keyphrases(talk) for name in ("Roca", "Weld"))
    assert {sentence.text for sentence in gistline.summarize(talk, sentences=3).sentences} <= set(said)


def test_a_file_with_no_cue_is_refused(load):
    with pytest.raises(ReadError, match="not really a caption file"):
        load("a.srt", "Only a note.")
