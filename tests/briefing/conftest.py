"""Small fictional piles. Each id starts with the name of its story."""

import itertools

import pytest

from gistline import Document

NEWS = {
    "ferry-1": "The Skarvik ferry ran aground on the Tolle reef in thick fog on Monday with 212 passengers aboard. "
    "Lifeboats took every passenger off the ferry before dusk.\n\nThe coastguard said that the hull is leaking diesel.",
    "ferry-2": "Salvage tugs pulled the Skarvik ferry off the Tolle reef at high tide on Wednesday. "
    "Divers had patched the hull overnight.\n\nThe coastguard has laid booms to hold the diesel.",
    "ferry-3": "The captain of the Skarvik ferry ignored two radar warnings before it struck the Tolle reef, an "
    "inquiry heard.\n\nPassengers told the inquiry that the lifeboats were slow to launch in the fog.",
    "ferry-4": "Passengers of the Skarvik ferry will be paid 900 crowns each for the grounding on the Tolle reef. "
    "The owner expects the hull to be repaired by June.",
    "strike-1": "Nurses at Brenholt hospital began a strike over wages and night shifts on Tuesday. "
    "The union wants a rise of 8 per cent.\n\nThe hospital has cancelled 300 operations.",
    "strike-2": "Talks to end the nurses' strike at Brenholt hospital broke down after the union rejected 4 per cent. "
    "Patients are waiting longer for operations.\n\nNurses say that night shifts are unsafe.",
    "strike-3": "Brenholt nurses voted to end their strike when the hospital raised wages by 6 per cent. "
    "The union also won a limit on night shifts.",
    "comet-1": "Astronomers at the Ulmer observatory have discovered a comet with two tails. "
    "The comet will pass Jupiter in March.\n\nA small telescope is enough to see it.",
    "comet-2": "The comet found at the Ulmer observatory has split in two, astronomers reported. "
    "Telescope images show both pieces heading for Jupiter.",
    "cheese-1": "A goat cheese from the village of Pradel has won the national dairy prize. "
    "The judges praised its ash rind and nutty flavour.",
}
CHINESE = {
    "quake-1": "青岚县周一发生六级地震，数百间房屋倒塌。救援队已经赶到震中，正在搜救被困村民。",
    "quake-2": "青岚县地震造成十二人受伤，救援队从倒塌的房屋中救出三名村民。震中附近仍有余震。",
    "quake-3": "青岚县地震灾区开始重建房屋，村民暂时住在帐篷里。专家提醒震中地区警惕余震。",
    "panda-1": "云溪动物园的大熊猫产下一对双胞胎幼崽。饲养员说，大熊猫幼崽的体重正常，母子平安。",
    "panda-2": "云溪动物园为大熊猫双胞胎幼崽征集名字。饲养员每天给幼崽喂奶，游客下月可以参观。",
}
OPINIONS = {
    "battery": ["The battery is excellent and lasts all week", "Great battery", "The battery died after a month"],
    "lid": ["I love how the lid locks", "The lid is flimsy and leaks"],
    "price": ["A good price for what you get", "Far too expensive for me"],
}


@pytest.fixture
def news():
    return [Document(text, id) for id, text in NEWS.items()]


@pytest.fixture
def chinese():
    return [Document(text, id) for id, text in CHINESE.items()]


@pytest.fixture
def reviews():
    """24 rows on the battery, 16 on the lid, 8 on the price, 12 of bare praise and 3 that say nothing."""
    frames = ["{}.", "I use this blender daily. {}.", "{}. I love my Whizzo.", "Bought this blender in May. {}!"]
    rows = [
        (theme, frame.format(opinion))
        for (theme, opinions), times in zip(OPINIONS.items(), (2, 2, 1), strict=True)
        for opinion, frame, _ in itertools.product(opinions, frames, range(times))
    ]
    rows += [("praise", "Love it, great product!")] * 12 + [("blank", text) for text in ("N/A", " ", "no comment")]
    return [Document(text, f"{theme}-{n}", row=n) for n, (theme, text) in enumerate(rows, 2)]
