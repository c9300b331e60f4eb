"""Where and when a drafted mission happens."""

from typing import NamedTuple


class Place(NamedTuple):
    name: str
    read_out: str


class Setting(NamedTuple):
    where: str
    on_file: str
    """What must happen. It finishes the sentence “According to the file, …”."""
    arrival: Place
    lair: Place
    chase: Place
    finale: Place
    hazard: str
    """What makes the chase risky."""
    trade: str
    """The Hostile's."""
    witness: str
    """Their trade."""
    names: tuple[str, ...]


SETTINGS = (
    Setting(
        "Lisbon, 1755",
        "a ship sails at dawn without its mapmaker",
        Place("The fish market", "Sardines, tar and church bells. Every dog in the city is facing east."),
        Place("The chart room", "Maps hang drying like laundry. The newest shows streets not yet built."),
        Place("The tiled roofs", "Steep, wet and moonlit, they go down to the river like stairs."),
        Place("The royal quay", "The tide is turning. One gangplank is still down, and a mate is swearing."),
        "a gap one stride too wide",
        "engraver",
        "lamplighter",
        ("Inês Barreto", "Duarte Pimentel", "Brites Calado", "Gaspar Leme"),
    ),
    Setting(
        "The Ross Ice Shelf, 1957",
        "a distress call goes unanswered for nine hours",
        Place("The mess hut", "Eleven people, one record, and a stove. It has been night since April."),
        Place("The core store", "Ice lies on racks like organ pipes. Someone has been sleeping in here."),
        Place("The rope line", "White above, white below. The rope in your mitten goes suddenly slack."),
        Place("The radio shack", "The valves glow. Under the hiss, very faintly, someone is counting."),
        "a crevasse under new snow",
        "meteorologist",
        "cook",
        ("Moira Tennant", "Anders Hovland", "Hemi Parata", "Lev Sorokin"),
    ),
    Setting(
        "Osaka, 1970",
        "a time capsule is sealed with one letter missing",
        Place("The moving pavement", "Half a million people glide past the future, eating noodles."),
        Place("The lost property office", "Nine thousand umbrellas, and behind them a camp bed."),
        Place("The monorail", "The doors close. There is no driver, and the next stop has gone by."),
        Place("The capsule pavilion", "A steel egg hangs over its pit. The band is ready. So is the welder."),
        "the live rail",
        "interpreter",
        "tour guide",
        ("Noriko Senda", "Isamu Kuroda", "Colette Marchal", "Teruo Hanai"),
    ),
    Setting(
        "Timbuktu, 1591",
        "one chest of books is left behind when the libraries flee",
        Place("The salt market", "Everyone is selling and nobody is buying. There is dust to the north."),
        Place("The copyists' loft", "Twenty desks, twenty dry pens, and one lamp that is still warm."),
        Place("The caravan lines", "Six hundred camels get to their feet at once, and the wind rises."),
        Place("The river landing", "The last boat sits low in the water. Two chests wait. One will fit."),
        "a stampede in the blowing sand",
        "astronomer",
        "water carrier",
        ("Nana Kabara", "Umar Sanogo", "Fatuma Cissé", "Yahya Maiga"),
    ),
    Setting(
        "New Orleans, 1927",
        "the best song ever written is played once and not recorded",
        Place("The streetcar stop", "Warm rain, sandbags, and a cornet practising the same four bars."),
        Place("The room over the pawnshop", "Wax discs cover the bed. Each has the same date on it."),
        Place("The levee", "A path one foot wide. The river is higher than the rooftops beside it."),
        Place("The Magnolia ballroom", "The floor is packed. In the wings, an engineer lowers a needle."),
        "the bank giving way",
        "piano tuner",
        "hat-check attendant",
        ("Odile Baptiste", "Lucius Fontenot", "Pearl Thibault", "Amos Rell"),
    ),
    Setting(
        "Shackleton Crater, 2094",
        "the Moon's first election is lost by a single vote",
        Place("The arrivals lock", "It smells of gunpowder and cabbage. The bunting falls very slowly."),
        Place("The algae farm", "Green light and dripping. One tank has been drained and furnished."),
        Place("The ore conveyor", "Buckets climb out of the dark toward a rim of blinding sun."),
        Place("The counting room", "Four hundred paper ballots, two candidates, and nobody breathing."),
        "a torn suit",
        "air auditor",
        "schoolteacher",
        ("Sunita Oyelaran", "Bo Lindqvist", "Marisol Teague", "Kwame Ishii"),
    ),
    Setting(
        "London, 1814",
        "an inventor misses the one investor who would have said yes",
        Place("The frost fair", "A street of tents stands on the frozen Thames. An ox is roasting."),
        Place("The printer's cellar", "Damp newspapers hang on strings. They are next week's."),
        Place("The thinning ice", "Past the last lantern the river is grey, and it creaks like a stair."),
        Place("The coffee house", "A banker looks at the clock, and then at the door, and finds a glove."),
        "black water under the ice",
        "clockmaker",
        "gingerbread seller",
        ("Hester Quill", "Josiah Marl", "Dorcas Penhale", "Ignatius Crewe"),
    ),
    Setting(
        "Valparaíso, 1906",
        "the lighthouse stays dark for one night",
        Place("The customs shed", "Wet wool, nitrate and six languages. The fog is coming in."),
        Place("The shuttered observatory", "The telescope points down, at one window in the town."),
        Place("The funicular", "Two wooden cars, one cable, and the harbour tilting away below."),
        Place("The lamp room", "A lens taller than you are. Out in the fog, a ship's bell."),
        "a fraying cable",
        "harbour pilot",
        "telegraphist",
        ("Amalia Urrutia", "Evaristo Lagos", "Winifred Soto", "Ciro Bianchi"),
    ),
)
