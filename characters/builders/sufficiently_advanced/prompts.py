"""What "roll it for me" draws on. These are Pulsetable's own prompts, not the book's lists."""

# Two parts, because a table of rolled characters would share a name from any one short list.
GIVEN_NAMES = (
    "Ansa", "Bright", "Cassiel", "Dov", "Eshe", "Fathom", "Goran", "Haruki", "Imre", "Juniper", "Kestrel", "Lio",
    "Maren", "Noor", "Oriel", "Pax", "Quiet", "Runa", "Sunniva", "Teodor", "Umi", "Vey", "Wen", "Xanthe",
    "Yara", "Zenith", "Idris", "Halo", "Nkem", "Solvei",
)  # fmt: skip

FAMILY_NAMES = (
    "Verrill", "Remainder", "Oyelaran", "Ninthring", "Lindqvist", "Sandoval", "Tal", "Nakamura", "Seven", "Mbeki",
    "Arithmetic", "Aphelion", "Bey", "Castellan", "Drift", "Eze", "Farlight", "Greenwake", "Huang", "Ishikawa",
    "Kovac", "Lattice", "Moreau", "Novak", "Parallax", "Quint", "Rahimi", "Tessera", "Umbra", "Voyle",
)  # fmt: skip

CIVILIZATIONS = (
    ("The Long Orchard", "Patience", "Kinship", "You have a cousin in every port."),
    ("The Concordance", "Truth", "Harmony", "You never forget what you have been told."),
    ("The Wake Fleets", "Freedom", "Hospitality", "You are at home in vacuum."),
    ("The Ember Courts", "Honour", "Beauty", "Your word is taken as a bond."),
    ("The Unfinished City", "Progress", "Craft", "You can tell how anything was built."),
    ("The Tidal Commons", "Equality", "Stewardship", "Strangers share what they have with you."),
)

SOCIETIES = (
    ("The Lamplighters", "Hope", "A safe house on most worlds."),
    ("The Errata Society", "Accuracy", "Access to sealed archives."),
    ("The Far Walkers", "Discovery", "Maps that nobody else has."),
    ("The Menders", "Mercy", "Free passage through any war."),
)

CORE_VALUES = ("Curiosity", "Duty", "Faith", "Friendship", "Glory", "Justice", "Privacy", "Tradition")

DESCRIPTORS = {
    "action": ("Narrow escapes", "Last one standing"),
    "comprehension": ("Hidden patterns", "The missing piece"),
    "empathy": ("A good listener", "Shared grief"),
    "intrigue": ("Overheard", "Favours owed"),
    "magnetism": ("Old friends", "Born to lead"),
    "romance": ("Old flames", "Star-crossed"),
    "terror": ("A dreadful reputation", "Things in the dark"),
    "wonder": ("Deep time", "First sight"),
}

PROFESSIONS = (
    "Advocate", "Archivist", "Artist", "Courier", "Detective", "Diplomat", "Explorer", "Farmer", "Physician",
    "Pilot", "Soldier", "Teacher",
)  # fmt: skip
