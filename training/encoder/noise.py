"""Noise that real feedback has and that changes no point: the product's name, idle words and no full stop."""

import random
import re
from collections.abc import Sequence

from training.encoder.tables import Statement

NAMED, PADDED, UNSTOPPED = 0.3, 0.15, 0.3
"""The shares of statements that get each."""
BRANDS = """
Adobe Airbnb Alibaba Amazon Apple Audible Barclays Bing Boeing Bose Canon Chase Chrome Citibank Comcast Costco Dell
Deloitte Delta Discord Disney Dropbox Duolingo eBay Etsy Expedia Facebook FedEx Firefox Fitbit Ford Gmail Google HBO
Hilton Honda HSBC Hulu IBM Ikea Intel Kindle Lenovo LinkedIn Lyft Marriott Messenger Microsoft Minecraft Nike Nintendo
Nokia Oracle Outlook Pandora PayPal Philips Pinterest Reddit Roblox Ryanair Samsung Siemens Skype Slack Sony Spotify
Starbucks Steam Telegram Tesco Tesla TikTok Tinder Toyota Tumblr Twitch Uber Verizon Visa Vodafone Walmart WhatsApp
Xbox Yahoo YouTube Zoom
""".split()
"""Each suggests a subject to the base model, which would put together all the statements that name it."""
_REVIEWED = re.compile(
    r"(?i)\b(?:(?:the|this|your) (?:app|company|game|hotel|bank|service|product|firm)|they|you guys)\b"
)
_FRAMES = ("{1} {0}", "{1}, {0}", "On {1} {0}", "With {1} {0}", "{0} on {1}", "{0} in {1}", "{0}, {1}", "{0} with {1}")


def noisy(statement: Statement, brand: str, filler: Sequence[Statement], chance: random.Random) -> Statement:
    if statement.points and filler and chance.random() < PADDED:
        parts = [statement.text.rstrip(".!"), chance.choice(filler).text.rstrip(".!")]
        chance.shuffle(parts)
        statement = Statement(chance.choice([" ", ", ", " and "]).join(parts), statement.points)
    if chance.random() < UNSTOPPED:
        statement = statement._replace(text=statement.text.rstrip("."))
    if _REVIEWED.search(statement.text) and chance.random() < 2 * NAMED:
        return statement._replace(text=_REVIEWED.sub(brand, statement.text))
    if chance.random() < NAMED / 2:
        return statement._replace(text=chance.choice(_FRAMES).format(statement.text.rstrip(".!"), brand))
    return statement
