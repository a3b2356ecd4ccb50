import random

import pytest

import gistline

SAID = [
    "The mill wheel has cracked.",
    "can we mend it",
    "Note: the gate shuts at 10:30.",
    "Keep the load < 5 t and the gap > 2 m.",
    "Größere Räder kosten 40 €.",
    "I saw that this message was deleted by Tom.",
    "磨坊周五关门。",
]
NAMES = ["Ines Roca", "Tom", "+44 7700 900123", "李明", "Zoë (mill)"]
ANDROID = [
    "03/02/2026, 09:{:02} - ",
    "2/3/26, 9:{:02}\u202fPM - ",
    "03.02.26, 09:{:02} - ",
    "03.02.26 um 09:{:02} - ",
    "3/2/26, 9:{:02} p.\xa0m. - ",
    "03/02/2026 9:{:02} da tarde - ",
    "03-02-2026 09:{:02} - ",
    "2026/2/3 下午9:{:02} - ",
    "2026. 2. 3. 오후 9:{:02} - ",
    "3.2.2026 klo 9.{:02} - ",
    "03/02/26 09.{:02} - ",
]
IOS = [
    "[03/02/2026, 09:{:02}:07] ",
    "[2/3/26, 9:{:02}:07\u202fAM] ",
    "[03.02.26, 09:{:02}:07] ",
    "[2026/2/3 09:{:02}:07] ",
]
ANDROID_NOTICES = [
    "{at}Ines Roca added Tom",
    '{at}Tom changed the subject from "Mill" to "Mill: repairs"',
    "{at}Tom: <Medien ausgeschlossen>",
    "{at}Tom: This message was deleted",
    "{at}Tom: Se eliminó este mensaje.",
    "{at}Tom: IMG-20260203-WA0001.jpg (fichier joint)",
    "{at}Tom: location: https://maps.google.com/?q=1,2",
]
IOS_NOTICES = [
    "{at}Mill: \u200eNachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.",
    "\u200e{at}Tom: \u200eimage absente",
    "\u200e{at}Tom: \u200e<attached: 0001-PHOTO.jpg>",
    "\u200e{at}Tom: plan.pdf • \u200e3 pages \u200edocument omitted",
    "{at}Tom: \u200eMissed voice call, \u200eTap to call back",
]


def as_turns(messages):
    before = [None, *(name for name, _ in messages)]
    return "\n\n".join(
        text if name == last else f"{name}: {text}" for (name, text), last in zip(messages, before, strict=False)
    )


@pytest.mark.parametrize("stamp", ANDROID + IOS)
@pytest.mark.parametrize("seed", range(4))
def test_whatsapp_gives_the_messages_and_nothing_else(load, stamp, seed):
    pick = random.Random(f"{stamp}{seed}").choice
    notices, edited = (IOS_NOTICES, " \u200e<edited>") if stamp in IOS else (ANDROID_NOTICES, " <Mensagem editada>")
    lines, messages = [], []
    for minute in range(12):
        at, name, text, more = stamp.format(minute), pick(NAMES), pick(SAID), pick(["", "", pick(SAID)])
        lines += [pick(notices).format(at=at), f"{at}{name}: {text}{pick(['', edited])}", more]
        messages += [(name, text), (name, more)] if more else [(name, text)]
    (chat,) = load("chat.txt", pick(["\n", "\r\n"]).join(lines).encode(pick(["utf-8", "utf-8-sig", "utf-16"])))
    assert chat.text == as_turns(messages)
    assert {chat.text[block.start : block.end] for block in chat.blocks} == {f"{name}: " for name, _ in messages}


@pytest.mark.parametrize(
    "layout",
    [
        "[09:01, 03/02/2026] {}: {}",
        "{}, [03.02.2026 09:01]\n{}\n",
        "[03-Feb-26 09:01 AM] {}\n{}\n",
        "09:01:02 From {} to Everyone:\n\t{}",
        "09:01:02\t From  {} : {}",
        "00:01:02\t{}:\t{}",
        "09:01\t{}\t{}",
        "[09:01] <{}> {}",
        "[00:01:02] {}: {}",
    ],
)
def test_other_programs(load, layout):
    messages = list(zip(["Ines Roca", "Ines Roca", "Tom", "Ines Roca"], SAID, strict=False))
    assert load("a.txt", "\n".join(layout.format(*message) for message in messages))[0].text == as_turns(messages)


def test_a_caption_outlives_its_picture(load):
    at = "[03/02/2026, 09:01:07]"
    (chat,) = load("a.txt", f"\u200e{at} Tom: It has cracked. \u200eimage omitted\n{at} Ines: \u200e@Tom mend it.")
    assert chat.text == "Tom: It has cracked.\n\nInes: @Tom mend it."


@pytest.mark.parametrize(
    "text",
    [
        "2026-02-03 09:00:01 - INFO: The pump started.\n2026-02-03 09:00:02 - ERROR: The pump stopped.\n",
        "03/02/2026 09:00 - The pump started.\n03/02/2026 09:05 - It stopped.\n03/02/2026 09:09 - Cause: a leak.\n",
        "We meet at 10:30.\nAgenda: the wheel.\n",
    ],
)
def test_logs_and_diaries_stay_as_they_are(load, text):
    assert load("a.txt", text)[0].text == text


def test_a_message_without_a_full_stop_is_a_sentence(load):
    said = ["the wheel has cracked again", "A new wheel will cost nine thousand.", "The grain store is dry."]
    chat = load("a.txt", "\n".join(f"03/02/2026, 09:01 - {NAMES[n % 2]}: {text}" for n, text in enumerate(said)))
    assert [(sentence.text, sentence.kind) for sentence in gistline.split(chat)] == [
        (text, "sentence") for text in said
    ]
