import unicodedata

# Unicode does not part these letters from their strokes, and phones curl the quotes that keyboards don't.
_PLAIN = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ħ": "h",
        "ı": "i",
        "æ": "ae",
        "œ": "oe",
        "‘": "'",
        "’": "'",
        "“": '"',
        "”": '"',
    }
)


def fold(text: str) -> str:
    """Without letter case, accents or line breaks, so that search matches alike on every database."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.casefold().translate(_PLAIN).split())
