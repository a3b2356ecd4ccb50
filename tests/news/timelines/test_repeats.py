from gistline import Document, timeline

FIRED = "The board of Norvik Shipping fired its chief executive, Ida Holm, on Friday."
OUSTED = "Ida Holm has been ousted as the boss of Norvik Shipping by the directors."
STRIKE = "Dock workers in Bergen began a strike over pay that has left twelve Norvik ships waiting."


def test_a_day_does_not_say_one_thing_twice_in_other_words():
    texts = [FIRED, OUSTED, STRIKE]
    documents = [Document(text, str(place), date="2024-03-08") for place, text in enumerate(texts)]
    told = {each.text for each in timeline(documents, per_day=3).days[0].sentences}
    assert told in ({FIRED, STRIKE}, {OUSTED, STRIKE})
