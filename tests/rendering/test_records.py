import json

from gistline.rendering import render


def test_a_briefing_uses_the_names_of_the_python_result(briefing):
    record = json.loads(render(briefing, "json"))
    flood, cup = record["issues"]
    assert (flood["label"], flood["count"], flood["share"]) == ("Flood", 3, 0.5)
    assert flood["sentences"][1] == {
        **{"text": "An inquiry began.", "document": "inquiry.pdf", "start": 0, "end": 17, "score": 0},
        **{"paragraph": 7, "page": 3, "time": None, "cut": False, "kind": "sentence", "heading": None},
        "column": None,
        "role": None,
    }
    assert (cup["sentences"], cup["documents"]) == ([], ["cup.txt"])
    assert (record["read"], record["reprints"], record["unassigned"]) == (6, ["copy.txt"], ["bees.txt"])
    assert record["skipped"] == [{"origin": "scan.pdf", "reason": "it holds no text"}]


def test_cited_sources_are_described_and_not_copied(briefing):
    text = render(briefing, "json")
    assert [(s["id"], s["title"]) for s in json.loads(text)["sources"]] == [
        ("flood.txt", "Town floods"),
        ("inquiry.pdf", None),
    ]
    assert "Unquoted words" not in text


def test_escaping_keeps_a_sentence_equal_to_its_slice(summary_of):
    text = "河水\x1b \x9b\u202e \ud83d\u2028上涨"
    rendered = render(summary_of(text), "json")
    assert "河水" in rendered
    assert json.loads(rendered.encode())["sentences"][0]["text"] == text
