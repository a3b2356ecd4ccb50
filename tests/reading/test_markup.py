"""What HTML and Markdown show, and what they only hold."""

import pytest

from gistline.reading import SkippedWarning

LINES = [
    f"The harbour board heard from {count} residents and traders at its meeting on the pier." for count in range(12)
]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("10<sup>6</sup> and 2<sup>10</sup> and 10<sup>2.5</sup>", "10⁶ and 2¹⁰ and 10^(2.5)"),
        ("5 km<sup>2</sup> at 9 m s<sup>−1</sup>", "5 km² at 9 m s⁻¹"),
        ("(a+b)<sup>2</sup> = x<sup>n</sup>", "(a+b)² = xⁿ"),
        ("Ca<sup>2+</sup>, <sup>14</sup>C and SO<sub>4</sub><sup>2−</sup>", "Ca²⁺, ¹⁴C and SO₄²⁻"),
        ("C<sub>max</sub> and V<sub>DD</sub>", "Cₘₐₓ and V_DD"),
        ("the 21<sup>st</sup>, at 20<sup>o</sup>C, by Acme<sup>TM</sup>", "the 21st, at 20°C, by Acme™"),
        ("Shut in 2019.<sup>4</sup> Then sold", "Shut in 2019. Then sold"),
        ("Shut in 2019<sup>4</sup> for £1,200<sup>5</sup>", "Shut in 2019 for £1,200"),
        ("It rose 5%<sup>2,3</sup> (see above)<sup>7–9</sup> in town<sup>a</sup>", "It rose 5% (see above) in town"),
        ("It took 250<sup><a href='#n1'>2</a></sup> days", "It took 250 days"),
        ("It took 250<a href='#_ftn1'>[1]</a> days <sup>[citation needed]</sup>.", "It took 250 days."),
        ("It held <math><msup><mn>10</mn><mn>6</mn></msup></math> germs.<sup>1/</sup>", "It held 10⁶ germs."),
        ("<sub>Prices may change</sub>", "Prices may change"),
        ("It is <s>not</s>, we think, safe <del>at all</del>.", "It is, we think, safe."),
        ("Now <span style='font-size:0'>never </span>open", "Now open"),
    ],
)
@pytest.mark.parametrize("suffix", ["html", "md"])
def test_a_value_is_kept_and_a_notes_mark_goes(load, suffix, written, read):
    assert load(f"a.{suffix}", f"<p>{written}</p>")[0].text == read


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("It costs ~~$500~~$750.", "It costs $750."),
        ("It is ~not~ safe, and {~~cheap~>dear~~}.", "It is safe, and dear."),
        ("It takes ~5 to ~10 minutes, or 3~4 in ~/a and ~/b.", "It takes ~5 to ~10 minutes, or 3~4 in ~/a and ~/b."),
        ("Type `a[^b] ~~c~~ 2**3**4` here.", "Type a[^b] ~~c~~ 2**3**4 here."),
        ("~~Gone.~~\n\nKept.[^1]\n\n[^1]: Sure.", "Kept.\n\nSure."),
        ("```\nx = a**2 + b**2 - [ ] [^a]\n\n  y\n```", "x = a**2 + b**2 - [ ] [^a]\n\n  y"),
        ("\x1b[32mPassed.\x1b[0m\0", "Passed."),
        ("[" * 2000 + "Kept.", "[" * 2000 + "Kept."),
    ],
    ids=range(8),
)
def test_markdown_dialects(load, written, read):
    assert load("a.md", written)[0].text == read


def nested(depth):
    return "".join(f"{'  ' * level}- Level {level}\n" for level in range(depth)) + "\nThe end."


@pytest.mark.parametrize("depth", [10, 90])
def test_a_deep_list_is_read_whole(load, depth):
    assert load("a.md", nested(depth))[0].text.split("\n\n") == [*(f"- Level {n}" for n in range(depth)), "The end."]


def test_a_list_past_the_limit_is_reported(load):
    with pytest.warns(SkippedWarning, match="100 levels"):
        assert load("a.md", nested(120))[0].text.startswith("- Level 0")


@pytest.mark.parametrize("opening", ["<div>", "<div class='row'><p>", "<font size=2><p>", "<section><b>"])
@pytest.mark.parametrize("suffix", ["html", "md"])
def test_thousands_of_unclosed_tags(load, suffix, opening):
    lines = [f"Pile {number} under the pier was found to be sound." for number in range(2100)]
    page = "<div>" + "".join(opening + line.replace("sound", "<s>not </s>sound") for line in lines)
    assert load(f"a.{suffix}", page)[0].text.split("\n\n") == lines


def test_text_after_the_end_of_a_page(load):
    assert load("a.html", f"<html><body><p>{LINES[0]}</p></body></html><p>{LINES[1]}&#1;</p>")[0].text == "\n\n".join(
        LINES[:2]
    )


@pytest.mark.parametrize("frame", ["<main>{}</main>", "<article>{}</article>", "{}"])
@pytest.mark.parametrize(
    "container",
    [
        "<div class='grid'><div class='article-body'>{text}</div></div>",
        "<section><div class='article-body article-body--{number}'>{text}</div></section>",
        "<div class='post-content part{number}'>{text}</div>",
        "<div id='part{number}' class='part{number} entry-content'>{text}</div>",
        "<div itemprop='articleBody'>{text}</div>",
    ],
)
def test_an_article_in_several_containers(load, frame, container):
    texts = ("".join(f"<p>{line}</p>" for line in LINES[at : at + 4]) for at in (0, 4, 8))
    advert = "<div class='ad-slot'><p>Buy a new kettle today, and you get a second one at half the price.</p></div>"
    body = f"<p>Advertisement</p>{advert}".join(container.format(text=text, number=n) for n, text in enumerate(texts))
    comments = "<div id='comments'><div><p>I have always said that the pier should be pulled down.</p></div></div>"
    assert load("a.html", f"<html><body>{frame.format(body + comments)}</body></html>")[0].text.split("\n\n") == LINES


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (
            "<tr><th rowspan=2>Job<th colspan=2>Cost<tr><th>2023<th>2024<tr><td rowspan=2>Pier<td>4<td>5"
            "<tr><td><td>a|b",
            "Job | Cost 2023 | Cost 2024\nPier | 4 | 5\nPier | | a¦b",
        ),
        (
            "<tr><td><td colspan=3>2024<tr><td>Sales<td>$<td>1,200<td><tr><td>Tax<td colspan=2>(40<td>)",
            "| 2024\nSales | $1,200\nTax | (40)",
        ),
        (f"<tr><th>Item<th>Note<tr><td>Pier<td>{LINES[0]}", f"Item | Note\nPier | {LINES[0]}"),
    ],
    ids=["spans", "accounts", "sentences"],
)
def test_a_table_is_one_block_under_its_header(load, marked, rows, text):
    assert marked(load("a.md", f"<table>{rows}</table>")[0]) == [("table", text)]


def test_a_table_that_lays_out_a_page_is_prose(load, marked):
    page = f"<table><tr><td><p>{LINES[0]}</p><p>{LINES[1]}</p><td>{LINES[2]}</table>"
    assert marked(load("a.html", page)[0]) == [(None, line) for line in LINES[:3]]


def test_a_heading_in_a_container_of_its_own_stays_with_its_text(load):
    names = ["1. Pier", "2. Wall", "3. Lights"]
    body = "".join(
        f"<div class='sect1'><div class='titlepage'><div><div><h2 class='title'>{name}</h2></div></div></div>"
        + "".join(f"<p>{line}</p>" for line in LINES[4 * at : 4 * at + 4])
        + "</div>"
        for at, name in enumerate(names)
    )
    document = load(
        "a.html", f"<html><body><div class='chapter'><p>{LINES[0]} So it began.</p>{body}</div></body></html>"
    )[0]
    assert [document.text[each.start : each.end] for each in document.blocks if each.kind == "heading"] == names
