"""Pure game engines: no Django, clock, I/O or randomness of their own.

These names are what a game is written with, and what the table plays one with. A game's package offers only its game.
"""

from rules.contract import Action, Game, Input, NewCharacter, Practice, Premise
from rules.dice.sources import Dice, RandomDice, RealDice
from rules.play import Audience, Character, Document, Play, Situation, State, Tables
from rules.refusals import NotYourRole, Refusal

__all__ = [
    "Action",
    "Audience",
    "Character",
    "Dice",
    "Document",
    "Game",
    "Input",
    "NewCharacter",
    "NotYourRole",
    "Play",
    "Practice",
    "Premise",
    "RandomDice",
    "RealDice",
    "Refusal",
    "Situation",
    "State",
    "Tables",
]
