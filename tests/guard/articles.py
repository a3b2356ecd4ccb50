"""Fictional news and a report for the guard. Two pairs of stories share a town or a subject, and must stay apart."""

from gistline import Document

NEWS = {
    "flood 1": "A flood swept through Aldermoor on Monday after the River Wend burst its banks, forcing 400 families "
    "from their homes. It was the worst in living memory. Rescue boats took residents from upstairs windows as the "
    'water rose.\n\n"I have lost everything in the flood in Aldermoor," one resident said. Mayor Ilse Brandt opened '
    "the school as a shelter.",
    "flood 2": "Residents of Aldermoor began clearing mud from their homes on Wednesday as the flood drained back into "
    "the River Wend. But they said that the flood barrier had failed the families of Aldermoor. Mayor Ilse Brandt "
    "promised that the shelter would stay open.\n\nInsurers put the damage from the water at 30 million crowns.",
    "flood 3": "Engineers found a crack in the barrier that should have kept the flood out of Aldermoor. The barrier "
    "on the River Wend was last inspected six years ago.\n\nCould the flood in Aldermoor have been kept from so many "
    "homes? Residents at the shelter want an inquiry, and mayor Ilse Brandt agrees.",
    "flood 4": "The government will pay 5,000 crowns to each family whose home was ruined by the flood in Aldermoor. "
    "The River Wend is back within its banks.\n\nA local baker handed out plum tarts. Residents may claim at the "
    "shelter, and the barrier will be rebuilt before the water rises again.",
    "election 1": "Voters in Aldermoor go to the polls next month in an election for all twelve council seats. The "
    "Harbour Party is defending a majority of one.\n\nCandidates have until Friday to join the ballot, and the "
    "campaign has so far been about bus fares.",
    "election 2": "The Harbour Party lost its council majority in the election in Aldermoor, where voters gave seven "
    "seats to independent candidates. Turnout at the polls was the highest for a decade.\n\nEvery ballot was counted "
    "twice after a campaign fought on bus fares.",
    "election 3": "A recount has confirmed the result of the council election in Aldermoor. Two Harbour Party "
    "candidates had challenged the ballot, saying that voters were turned away from the polls.\n\nThe winners take "
    "their seats on Monday.",
    "trial 1": "The trial of chairman Osric Vane opened on Tuesday, with prosecutors accusing him of a fraud that "
    "emptied a pension fund. Vane denies the charges.\n\nThe jury heard that the chairman moved the savings of 900 "
    "pensioners to an island bank. The judge expects the trial to last a month.",
    "trial 2": "An accountant told the trial of chairman Osric Vane that she was ordered to forge the pension fund's "
    "books. Vane shook his head as she spoke to the jury.\n\nProsecutors say that the fraud ran for eight years under "
    "the chairman.",
    "trial 3": "A jury found chairman Osric Vane guilty of fraud at the end of a five-week trial. The judge jailed "
    "Vane for nine years.\n\nProsecutors will try to recover the pension fund's money from the former chairman.",
    "deficit 1": "The trade deficit rose to a record last quarter as imports of fuel outran exports. Economists had "
    "expected a smaller rise.\n\nThe currency fell on the figures, and a wider trade deficit is forecast for spring.",
    "deficit 2": "A rise in imports has pushed the trade deficit to its widest since records began. Exports of timber "
    "fell for a third quarter.\n\nEconomists said that the deficit would weaken the currency.",
    "deficit 3": "Ministers played down the rise in the trade deficit, saying that exports would recover with a "
    "cheaper currency. Economists doubt that imports will slow this quarter.",
    "nurses 1": "Nurses at Brenholt hospital began a strike over wages and night shifts on Tuesday. The union wants "
    "8 per cent more.\n\nThe hospital has cancelled 300 operations, and patients are being sent elsewhere.",
    "nurses 2": "Talks to end the strike by nurses at Brenholt hospital broke down after the union rejected 4 per "
    "cent. Patients are waiting longer for operations.\n\nNurses say that night shifts are unsafe.",
    "nurses 3": "Nurses voted to end their strike when Brenholt hospital raised wages by 6 per cent. The union also "
    "won a limit on night shifts, and operations on patients resume next week.",
    "dockers 1": "Dockers at Port Senna walked out on strike over plans for driverless cranes. Forty container ships "
    "are waiting at anchor.\n\nThe union says that the cranes would halve the jobs on the quay.",
    "dockers 2": "The strike at Port Senna has left container ships queuing for a second week. Dockers blocked the "
    "quay when the first driverless cranes were delivered.",
    "cheese 1": "A goat cheese from the village of Pradel has won the national dairy prize. The judges praised its "
    "ash rind and nutty flavour.",
    "comet 1": "Astronomers at the Ulmer observatory have discovered a comet with two tails. The comet will pass "
    "Jupiter in March, when a small telescope will be enough to see it.",
}
REWORDED = {
    "quarry 1": "A blast at the Hesk limestone quarry injured six men on Thursday and shattered windows in the "
    "village. Inspectors have closed the site. Ambulances queued on the lane while dust settled over the church, and "
    "a farmer said that his cattle had bolted through a hedge.",
    "quarry 2": "Workers hurt in the explosion at Hesk are recovering, their employer said. Dynamite had been stored "
    "beside a generator. Surgeons saved a foreman's hand, and colleagues are raising funds with a sponsored walk "
    "along the canal.",
    "quarry 3": "The owner of the quarry was fined for keeping dynamite unsafely. Inspectors had written to him "
    "twice before the accident. Magistrates called his paperwork a shambles, and his licence lapses in autumn.",
}
PROFILE = {
    "coach 1": "Head coach Tamsin Orrey has signed for two more seasons. Head coach Tamsin Orrey is 41.",
    "coach 2": "The rowers have kept head coach Tamsin Orrey, who had offers from abroad.",
    "coach 3": "Head coach Tamsin Orrey spoke at a dinner on Sunday, and thanked the rowers.",
}
CLUB = {
    "club 1": "A fire gutted the Royal Dunmere Yacht Club on Friday. Two dinghies were burnt.",
    "club 2": "The Royal Dunmere Yacht Club will rebuild after its fire, and has ordered dinghies.",
    "club 3": "Sailors from the Royal Dunmere Yacht Club held a raffle to pay for the fire.",
}
FIRE = (
    "A warehouse fire at Lornby docks has injured 50 people and closed the harbour road. Crews are still there.",
    "Smoke from the warehouse fire at Lornby docks kept the harbour road closed. Nobody knows how it began.",
    "Doctors now count 73 people injured by the warehouse fire at Lornby docks. The cause is a faulty heater.",
)
POOR_LEADS = (
    '"I saw people injured by my warehouse fire at Lornby docks," a man said.',
    "Did the warehouse fire at Lornby docks close the harbour road and leave people injured?",
)
IDLE_LEAD = (
    "Onlookers with flasks, deckchairs, sandwiches and binoculars gathered on a windy hillside above Lornby. The "
    "warehouse fire at the docks injured people and closed the harbour road."
)
STRAY = (
    "Brewers in a warehouse at Lornby docks have launched a ginger beer. It is sold in stone bottles. Shops along the "
    "coast have ordered crates, and a lemonade may follow next spring if tasters approve. The recipe came from a "
    "grandmother's diary, with nutmeg, honey and lime. A festival with fiddlers and dancing is planned."
)
UNFIT_NEWS = (
    "It was the worst",
    '"I have lost',
    "But they said",
    "Could the flood",
    "A local baker",
)
"""The starts of sentences that do not stand alone, or are beside the point."""

# A report with no headings, whose subjects come up again and again.
REPORT = """
The council of Skerra Head asked for this review of its services after a difficult year. The review drew on \
accounts, site visits and a survey of households.

Drinking water is in short supply at Skerra Head every August, when visitors double the demand on the reservoir. \
Leaking pipes lose a third of the drinking water before it reaches a tap. The clerk keeps the old maps in a tin \
trunk.

The ferry service to Skerra Head missed one sailing in five last winter because its only vessel is forty years old. \
As Table 3 shows, the ferry service lost sailings whenever the vessel was laid up at the pier.

Wind turbines on the north ridge now generate half of the island's electricity. They send spare electricity from the \
wind turbines down the cable to the grid.

Affordable housing is so scarce that young families leave the island to find a home. Rents have doubled since \
cottages became holiday lets.

A second reservoir would secure drinking water for thirty years, and new pipes would halve the leaks. Engineers \
tested the drinking water at every tap in the school and found it safe.

Fares to Skerra Head on the ferry service rose by a fifth, although sailings from the pier were cut. A new vessel \
would let the ferry service sail in rough weather and carry more freight.

Two more wind turbines would end the need for diesel electricity, if the cable to the grid were renewed. The blades \
of the wind turbines need repair after each stormy winter.

The council owns land for forty units of affordable housing, with rents tied to local wages. A levy on holiday lets \
could pay for affordable housing for young families.

At Skerra Head, meters cut the use of drinking water by a tenth in the streets where pipes were replaced. The \
reservoir was last dredged in the year of the great gale.

Household waste is shipped to a landfill on the mainland, because the island has no plant for recycling. Each tonne \
of household waste costs twice the national rate.

The health centre has one doctor, and patients wait three weeks for an appointment. In a storm the health centre \
must call a helicopter for urgent patients.

Compost bins would keep a third of household waste out of the landfill. Glass and paper could be sorted for \
recycling.

Video appointments at the health centre have spared patients four hundred journeys to hospital. The doctor would \
like a pharmacy next door.

Crews collect household waste once a fortnight, and bins overflow in summer. A charge for landfill would pay for \
weekly recycling.

Schools teach children to sort household waste into bins.

A second doctor would let the health centre open to patients on Saturdays. Appointments for children come first.

Traders at Skerra Head depend on the ferry service for freight, and lose stock whenever the vessel misses a sailing. \
The pier has a pleasant tea room.

Profits from the wind turbines lower every household's electricity bill. Birdwatchers have counted no harm from the \
blades on the ridge.

Teachers and nurses turn down posts at Skerra Head for want of affordable housing. High rents take half of the wages \
of young families.
"""
REFERENCES = """
References

Okonedo, R. and Marsh, T. (2019). Small grids. Journal of Island Studies, 12(3), 44-61. Harbour University Press.

Okonedo, R. and Pell, A. (2020). Rural rents. Journal of Island Studies, 13(1), 5-29. Harbour University Press.

Marsh, T. and Okonedo, R. (2021). Lifeline routes. Journal of Island Studies, 14(2), 70-88. Harbour University Press.

Pell, A., Marsh, T. and Okonedo, R. (2022). Drought. Journal of Island Studies, 15(4), 1-19. Harbour University Press.
"""
UNFIT_REPORT = ("The clerk keeps", "As Table 3", "They send", "The pier has", "The reservoir was last")


def news(texts=NEWS):
    return [Document(text, id) for id, text in texts.items()]
