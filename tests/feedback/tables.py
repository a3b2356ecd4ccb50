"""Fictional feedback, by subject."""

import random

from gistline import Document

# Reviews of a tablet. A row's first character is its side.
REVIEWS = {
    "battery": """
        -The battery life is barely three hours when I stream video.
        -Battery life dropped to two hours after the first month.
        -The battery drains overnight even when it is switched off.
        -My battery drains overnight and is flat by breakfast.
        -The battery drains overnight unless I leave it on the charger.
        -Poor battery life means I carry the charger everywhere.
        -The battery life is too short for a train journey.
        -I get three hours of battery life at the very most.
        -The battery takes six hours to charge and then drains in two.
        -Battery life is short and the charger gets hot.
        -The battery died for good after five weeks of light use.
        -I have to charge the battery twice a day.
        +The battery life easily covers a whole school day.
        +Battery life is excellent and one charge lasts me all weekend.
    """,
    "sound": """
        +The sound quality is rich and clear for such small speakers.
        +Sound quality is excellent when I play music in the kitchen.
        +The speakers give a clear sound with plenty of bass.
        +I was surprised by the sound quality of the speakers.
        +The sound quality is good enough to fill a room with music.
        +Voices sound clear and the bass is deep.
        +The sound is loud and clear even at low volume.
        +Music has a warm sound through the front speakers.
        +Great sound quality for films and music alike.
        -The sound quality is poor and the speakers crackle at high volume.
        -The speakers crackle and the sound is tinny at full volume.
        -The sound cuts out whenever I raise the volume.
        -Terrible sound with no bass from the speakers.
    """,
    "screen": """
        -It arrived with a cracked screen in one corner.
        -A cracked screen after one small drop onto the carpet.
        -The screen cracked in my rucksack within a week.
        -I am on my second cracked screen since the spring.
        -They want ninety pounds to replace a cracked screen.
        -The glass is so thin that a cracked screen is only a matter of time.
        -My screen cracked although it was in a padded case.
        -The warranty does not cover a cracked screen.
        -The screen cracked from edge to edge when I pressed it.
        -The screen scratches if you so much as wipe it.
    """,
    "delivery": """
        -Late delivery meant that the birthday present missed the party.
        -The delivery was nine days late and nobody told me.
        -Late delivery again and the courier left the parcel in the rain.
        -I paid for express delivery and the parcel came a week late.
        -The courier blamed the late delivery on the weather.
        -No apology for the late delivery of my parcel.
        -The delivery date moved three times before the parcel came.
        -Delivery was late and the tracking page never changed.
    """,
    "price": """
        +The price is very fair for a tablet of this size.
        +At this price it is a real bargain for a student.
        +Half the price of the big brands and just as useful.
        +The price was low enough for me to buy two.
        +It costs little and is well worth the price.
        +I could not find a cheaper tablet at a better price.
        +A fair price and no hidden costs.
    """,
}
BARE = ["Love it!", "Great product.", "Excellent, thank you.", "Awful.", "Very good.", "Perfect!", "Really nice."]

# Tickets of a bicycle hire scheme.
TICKETS = {
    "login": """
        I can't log in to my account since the update.
        I can't log in and the password reset email never comes.
        Can't log in on my new phone.
        Since Tuesday I can't log in with my usual password.
        My wife can't log in either, on any phone.
        I changed my password and now I can't log in.
        The app says wrong password and I can't log in.
        Please help, I can't log in to my account.
        I tried to log in five times and my account is locked.
        Every time I log in the app asks for the password again.
        I can't log in, so I had to walk to work.
        Still can't log in after the password reset.
    """,
    "charge": """
        I was charged twice for one ride on Friday.
        You have charged twice for the same ride and I want a refund.
        My card was charged twice for a short ride.
        I got charged twice this month, please refund one payment.
        The statement shows that I was charged twice.
        Charged twice again, when will the refund reach my card?
        My card has been charged twice for the annual pass.
        I see two payments, so I was charged twice by mistake.
        Please refund the second payment, I was charged in error.
        I was charged twice and the refund has not arrived.
    """,
    "tyre": """
        The bike at Mill Lane had a flat tyre.
        Three bikes in the rack had flat tyres this morning.
        I got a flat tyre ten minutes after setting off.
        Another flat tyre on the rear wheel.
        Nobody pumps the tyres and half of them are flat.
        Reporting a flat tyre on the front wheel of my bike.
        A flat tyre made me miss my train.
        The rear tyre has a puncture and the wheel wobbles.
    """,
    "dock": """
        The docking station by the library is always full.
        I could not return the bike because the docking station was full.
        We need a docking station near the hospital.
        The docking station would not release a bike.
        There is no free space at the docking station after eight.
        The nearest docking station has been closed for weeks.
        Please add more spaces to the docking station at the park.
    """,
}

# A staff survey, in two languages.
SURVEY = {
    "parking": """
        There are never enough parking spaces after nine.
        More parking spaces would make mornings less stressful.
        I circle for twenty minutes to find a parking space.
        Parking spaces should be kept for the night shift.
        The visitors take all our parking spaces.
        We pay for parking and still get no space.
        Please build more parking spaces behind the depot.
        The lack of parking spaces makes me late.
    """,
    "canteen": """
        The canteen food is cold by one o'clock.
        Canteen food has become greasy and dear.
        I would like vegetarian meals in the canteen.
        The canteen food is the same every week.
        Healthier canteen food would be welcome.
        The canteen closes before the late shift can eat lunch.
        Most of us bring lunch because the canteen food is poor.
    """,
    "training": """
        New starters get no training on the machines.
        I asked for training a year ago and heard nothing.
        Training is cancelled whenever we are busy.
        We need proper training before a new system arrives.
        There is no budget for training in my team.
        Online training is no substitute for a teacher.
    """,
}
SPANISH = {
    "aire": """
        El aire acondicionado no funciona en la segunda planta.
        Hace demasiado calor porque el aire acondicionado está roto.
        El aire acondicionado hace mucho ruido por la tarde.
        Necesitamos aire acondicionado en el almacén.
        Nadie repara el aire acondicionado desde el verano.
        Con el aire acondicionado tan fuerte pasamos frío.
    """,
    "sala": """
        La sala de reuniones siempre está ocupada.
        No hay sillas suficientes en la sala de reuniones.
        Es imposible reservar la sala de reuniones los lunes.
        El proyector de la sala de reuniones es muy viejo.
        Queremos otra sala de reuniones para las visitas.
        La sala de reuniones es pequeña y oscura.
    """,
}

# Reviews of a guest house, in many words for each subject. A row starts with the subjects that it raises, if any.
STAYS = """
    bed: The mattress sagged in the middle and I woke with a sore back.
    bed: A huge bed with a firm mattress.
    bed: Our bed creaked whenever we turned over.
    bed: Crisp sheets and soft pillows on the bed.
    bed: The duvet was too short for the bed.
    bed: Lumpy pillows and a stained mattress.
    bed: I have never had a softer bed.
    bed: The sheets were damp.
    bed: Two single beds had been pushed together.
    bed: We needed an extra blanket on the bed.
    bath: The shower was a cold trickle.
    bath: There was mould round the bathroom sink.
    bath: Our toilet would not flush.
    bath: A big bathroom with a powerful shower.
    bath: The shower flooded the bathroom floor.
    bath: No hot water in the shower before seven.
    bath: The bathtub had a broken tap.
    bath: A tiny bathroom with the toilet under the sink.
    bath: The bathroom was newly tiled.
    breakfast: Breakfast was stale toast and weak coffee.
    breakfast: Fresh eggs and bacon at breakfast.
    breakfast: The breakfast buffet ran out of bread.
    breakfast: Lovely coffee and pastries.
    breakfast: Breakfast ends too early on Sundays.
    breakfast: They cook the eggs to order.
    breakfast: There was fruit and yoghurt on the buffet.
    breakfast: A generous breakfast with homemade jam.
    breakfast: The coffee at breakfast was burnt.
    staff: The receptionist was rude when we checked in.
    staff: Friendly staff who remembered our names.
    staff: The manager apologised in person.
    staff: Staff at reception were very helpful.
    staff: Nobody was at reception for an hour.
    staff: Every employee was polite.
    staff: The staff went out of their way for us.
    staff: An unhelpful manager and surly staff.
    staff: Polite, cheerful staff.
    noise: The noise from the street went on until two.
    noise: It is noisy at weekends.
    noise: Loud music came through the walls.
    noise: Thin walls let in every noise.
    noise: We heard loud neighbours all night.
    noise: Very quiet, with no traffic noise.
    noise: Bring earplugs for the noise.
    wifi: The wifi kept dropping.
    wifi: No internet connection upstairs.
    wifi: Fast wifi for my laptop.
    wifi: The internet is too slow for email.
    wifi: You need a new wifi password every day.
    wifi: A weak wifi signal and no connection after ten.
    parking: Parking is a nightmare.
    parking: We left the car in their garage.
    parking: Free parking for one car.
    parking: The garage is too narrow for a large car.
    parking: There is no parking nearby.
    parking: Secure parking behind the garage.
    price: Overpriced for what it is.
    price: The price was reasonable.
    price: Far too expensive.
    price: Cheap, and good value for money.
    price: The cost doubles in summer, which is a silly price.
    price: Not worth the money.
    bar: The bar serves good wine and cold beer.
    bar: Warm beer at the bar.
    bar: A short wine list, but fine cocktails.
    bar: We had cocktails in the bar after dark.
    bar: The bar has local beer and cider.
    bar: A glass of wine in the bar was sour.
    bar: Ask for whisky.
    pool: The pool is too shallow for swimming.
    pool: Our children swam in the pool all day.
    pool: A heated swimming pool with warm water.
    pool: The water in the pool was green.
    pool: Swimming in the pool is a treat.
    pool: The pool has a slide.
    bed: The quilt had a hole.
    bed: It was hard to sleep.
    bath: A faucet dripped.
    bath: The basin was chipped.
    breakfast: Try the pancakes.
    breakfast: The cereal had gone soft.
    staff: The waiter was courteous.
    parking: Our vehicle was scratched.
    price: It is hardly affordable.
    bed bath: The bed was soft but the shower leaked.
    bed noise: A comfortable bed, though the noise kept us awake.
    staff breakfast: The staff brought breakfast up to us.
    wifi parking: No wifi and no parking.
    price breakfast: The price includes a cooked breakfast with eggs and coffee.
    bath staff: The toilet was blocked and the shower was cold, and the staff shrugged.
    parking price: Parking in the garage is expensive for a small car.
    bed wifi: The mattress, pillows and sheets were new, but the wifi was poor.
    : We came for a cousin's wedding.
    : The castle is worth a photograph.
    : It rained on the Saturday.
    : My sister chose the dates.
    : There is a heron on the pond.
    : We took the train home.
    : A painting of a ship hangs on the stairs.
    : The dog next door is called Biscuit.
    : I forgot my phone charger.
    : The tennis court is shut in winter.
"""

# Themes that each invite one kind of wrong label.


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


def rows(*tables):
    """The tables' rows in a fixed shuffle. An id is the subject, "+" or "-" if it has a side, and a number."""
    found = []
    for table in tables:
        for subject, text in table.items():
            for line in lines(text):
                side = line[0] * (line[0] in "+-")
                found.append((f"{subject} {side}", line.removeprefix(side)))
    random.Random(0).shuffle(found)
    return [Document(text, f"{id}{n}", row=n) for n, (id, text) in enumerate(found, 2)]


def stays():
    """Each row, with the subjects that it raises."""
    pairs = [line.split(": ", 1) for line in lines(STAYS)]
    return [(Document(text, str(n), row=n), subjects.split()) for n, (subjects, text) in enumerate(pairs, 2)]


def reviews():
    return rows(REVIEWS, {"bare": "\n".join(BARE * 2)})
