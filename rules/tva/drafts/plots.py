"""Who is doing what, and why."""

from typing import NamedTuple


class Motive(NamedTuple):
    wants: str
    keepsake: str
    found: str
    yields: str
    """What would make them give up."""


class Method(NamedTuple):
    title: str
    device: str
    does: str
    trace: str
    flaw: str
    prompts: tuple[str, str, str]
    """As Static mounts."""


class Twist(NamedTuple):
    clue: str
    meaning: str


MOTIVES = (
    Motive(
        "to save a twin, whose death follows from it a year later",
        "Half of a portrait",
        "A picture of two children, torn down the middle. On the back is a date, one year from today.",
        "one last hour with the twin",
    ),
    Motive(
        "not to be the one whom history blames for it",
        "A page from a schoolbook",
        "It is from a book not yet written. Under an unkind portrait is the caption *Whose fault it was.*",
        "a promise that the record will be corrected",
    ),
    Motive(
        "to bring back a home that exists only if it goes the other way",
        "A key to no door",
        "A worn house key. Its label gives an address in a country that there has never been.",
        "proof that somebody else remembers the place",
    ),
    Motive(
        "to be caught, and so to meet the agent who took their spouse",
        "A wall of sketches",
        "Dozens of drawings of people in black ties. One has been drawn over and over, and circled.",
        "the truth about where the spouse is now",
    ),
    Motive(
        "to win a wager, on which they have staked their own birth",
        "A betting slip",
        "Long odds against today. The stake is given as *self, entire*, and the ink is still wet.",
        "a way to have the bet declared void",
    ),
    Motive(
        "to keep a promise to a child who has not been born yet",
        "A drawing in crayon",
        "It shows today, going differently, under a big yellow sun. It says *YOU PROMISED.*",
        "hearing that the child exists only if the file stays true",
    ),
)

METHODS = (
    Method(
        "The Second Draft",
        "The correcting pen",
        "Whatever it crosses out in a diary did not happen.",
        "People have scars with no accidents, and wedding rings with no weddings.",
        "Anything said aloud by two people at once can't be crossed out.",
        (
            "A sign has a line through it, and the shop is gone.",
            "An agent's last sentence was never said. Ask for another.",
            "One agent is missing from the team's own orders.",
        ),
    ),
    Method(
        "The Understudies",
        "The folding mirror",
        "It swaps a person for the self who chose otherwise.",
        "Several people have turned left-handed since yesterday, and changed their minds.",
        "Whoever is called by a childhood nickname swaps back.",
        (
            "A reflection is slow to turn round.",
            "Someone the team has met greets them as strangers.",
            "A second team arrives, with the opposite orders.",
        ),
    ),
    Method(
        "The Long Afternoon",
        "The stopped metronome",
        "It holds one room still while the world goes on.",
        "There are rooms where the tea is still hot and the people are a day behind.",
        "It can't hold anything that is keeping a rhythm of its own, such as a song.",
        (
            "A dropped cup takes a minute to land.",
            "A bird hangs in the air, and people walk round it.",
            "The sun has stopped, and half of the crowd with it.",
        ),
    ),
    Method(
        "Return to Sender",
        "The dead-letter bag",
        "What is put in it arrives three days ago.",
        "People are answering questions before they are asked, from notes that they keep hidden.",
        "It delivers anyone's message, and its owner believes whatever comes out.",
        (
            "An agent is handed a reply to a letter not yet written.",
            "The locals have a description of the team, and a warning.",
            "An agent's own tie arrives, scorched, with no note.",
        ),
    ),
    Method(
        "A Run of Luck",
        "The two-headed coin",
        "It takes good luck from tomorrow and spends it today.",
        "Every game of chance here has come out the same way for three days.",
        "If somebody else calls the toss, all the debt falls due on its owner.",
        (
            "Three strangers sneeze at once, twice.",
            "Every lock in sight falls open, with those that should not.",
            "Tomorrow's accidents begin arriving early, all together.",
        ),
    ),
    Method(
        "The Borrowed Years",
        "The tailor's tape",
        "It takes years off one thing and puts them on another.",
        "New walls are crumbling, and somebody's grandmother is cutting her first tooth.",
        "Tied in a loop, it gives everything back.",
        (
            "Fresh bread turns to dust, and a chair puts out leaves.",
            "An agent's hair goes white on one side.",
            "The street is a ruin at one end and a meadow at the other.",
        ),
    ),
)

TWISTS = (
    Twist(
        "The device bears our own office's stores number. It was signed out tomorrow.",
        "Someone's mentor supplied it, and will ring before the end to ask for it back, off the record.",
    ),
    Twist(
        "The file's page for today has been retyped. The paper is newer than the rest.",
        "The Hostile is putting history back as it was. The office wants its own version kept.",
    ),
    Twist(
        "There are two sets of footprints, made by the same shoes, side by side.",
        "An older self of the Hostile is here too, to stop the younger, and will help at a cruel price.",
    ),
    Twist(
        "The witness is in no record after today, and in none before last week.",
        "The witness exists only because of the meddling. To save them, the team must take them along.",
    ),
    Twist(
        "A small figure in the file's only picture of the event is wearing a black tie.",
        "It never happens by itself. One of the agents has to cause it, and be seen to.",
    ),
    Twist(
        "A team was sent here before. Their umbrellas are still in the stand.",
        "They have settled down under local names, and will quietly obstruct anyone who might report it.",
    ),
)

VOICES = (
    "whispers, and apologises to furniture",
    "answers a question with a proverb, slightly wrong",
    "talks fast and never finishes a sentence",
    "is stiffly formal, and counts points on their fingers",
    "laughs just before saying something sad",
    "repeats your last three words, thinking",
    "is always eating, and offers you some",
    "speaks as if dictating a complaint",
)

FAVOURS = (
    "a debt paid before tonight",
    "a love letter delivered, and no questions",
    "to be told one true thing about the future",
    "a rival made to look foolish",
    "a missing dog found",
    "someone important to say that they were right",
)

COMPLICATIONS = (
    "An official wants to see papers, and has all day.",
    "A child has noticed the team's shoes, and is following them.",
    "The office rings to ask for a form that was due yesterday.",
    "An agent is taken for somebody's long-lost cousin.",
    "The weather turns, a day earlier than the file says.",
    "A pickpocket now owns something from the wrong century.",
    "A local looks exactly like someone from an agent's former life.",
    "A procession fills the only street that goes the right way.",
    "The Hostile sends over a drink, with a polite note.",
    "Someone is arrested for what the team just did.",
)
