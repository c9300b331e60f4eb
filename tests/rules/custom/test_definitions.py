import tomllib

import pytest

from rules.custom.presets import PRESETS
from rules.custom.reading import BadDefinition, read_definition
from tests.support.definitions import NIGHT_COURIERS, random_definition


def faults_after(old, new):
    assert old in NIGHT_COURIERS
    with pytest.raises(BadDefinition) as refusal:
        read_definition(NIGHT_COURIERS.replace(old, new, 1))
    return str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("start = 1", "strat = 1", "stats.nerve.strat: Is an unknown key."),
        ("start = 1", "start = 4", "stats.nerve.start: Must be from 0 to 3."),
        ("max = 3", 'max = "3"', "stats.nerve.max: Must be a whole number."),
        ("max = 3", "max = 1000001", "stats.nerve.max: Must be between -1,000,000 and 1,000,000."),
        ('label = "Nerve"', "", "stats.nerve.label: Is needed."),
        ("version = 1", "version = 2", "version: Must be 1."),
        ("6 + @nerve", "6 + @nevre", "tracks.stress.max: @nevre is an unknown name."),
        ("6 + @nerve", "6 + @stress", "tracks.stress.max: This is a loop: @stress reads @stress."),
        ("6 + @nerve", "@total", "tracks.stress.max: @total is known only after a roll."),
        ("6 + @nerve", "count(6)", "tracks.stress.max: count() is known only after a roll."),
        ("max = 10", 'max = "@nerve"', "tracks.heat.max: @nerve is a character's"),
        ("max = 10", "max = 10000000", "tracks.heat.max: A number is limited to 1,000,000."),
        ("[tracks.heat]", "[tracks.nerve]", "tracks.nerve: The name nerve is taken."),
        ("[tracks.heat]", "[tracks.Heat]", "tracks.Heat: A key is up to 40 small letters"),
        ("ask.bonus", "ask.total", "moves.run.ask.total: The name total is taken."),
        ("d6kh1", "d0", "moves.run.roll: "),
        ('"1d10"', '"201d10"', "moves.face_off.roll.theirs: A roll is limited to 200 dice."),
        ('"1d10"', '"1d10 + @mine"', "moves.face_off.roll.theirs: @mine is an unknown name."),
        ('"1d10"', '"1d10\\u202e"', "moves.face_off.roll: Holds an invisible control character."),
        (', { label = "You blink" }', "", "moves.face_off.outcomes.1.when: The last outcome must have no"),
        ('when = "@total == 6", ', "", "moves.run.outcomes.2.when: Is needed"),
        ("stress = 1 }", "nerve = 1 }", "moves.run.outcomes.3.change.nerve: There is no track called nerve."),
        ("max = 3", "max = ", "This is not valid TOML: Invalid value (at line 7"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, fault):
    assert fault in faults_after(old, new)


@pytest.mark.parametrize(
    ("old", "place"),
    [
        ('"6 + @nerve"', "tracks.stress.max"),
        ("5", "tracks.stress.zones.1.from"),
        ('"(@nerve + @bonus + 1)d6kh1"', "moves.run.roll"),
        ('"1d10"', "moves.face_off.roll.theirs"),
        ('"@total == 6"', "moves.run.outcomes.2.when"),
        ('"@bonus + 1"', "moves.run.outcomes.4.change.stress"),
    ],
)
def test_nothing_that_a_player_sees_may_read_a_secret_track(old, place):
    assert faults_after(old, '"@heat"').startswith(f"{place}: @heat is secret")


def test_a_change_to_a_secret_track_may_read_it():
    doubling = read_definition(NIGHT_COURIERS.replace("heat = 1 }", 'heat = "@heat" }'))
    assert "heat" not in doubling.public.toml.lower()


def test_a_loop_is_spelled_out():
    figures = '[figures.a]\nlabel = "A"\nformula = "@stress"\n[tracks.stress]\nlabel = "Stress"\nmax = "@a"'
    fault = faults_after('[tracks.stress]\nlabel = "Stress"\nmax = "6 + @nerve"', figures)
    assert fault.endswith(("@a reads @stress reads @a.", "@stress reads @a reads @stress."))


def _with(section, count, body):
    return 'title = "Big"\n' + "".join(f'[{section}.k{n}]\nlabel = "K"\n{body}\n' for n in range(count))


@pytest.mark.parametrize(
    ("section", "most", "body"),
    [
        ("stats", 24, "max = 1"),
        ("tracks", 16, "max = 1"),
        ("figures", 16, "formula = 1"),
        ("fields", 12, ""),
        ("moves", 40, 'outcomes = [{ label = "Done" }]'),
    ],
)
def test_a_section_holds_as_many_as_stated_and_no_more(section, most, body):
    assert len(getattr(read_definition(_with(section, most, body)), section)) == most
    with pytest.raises(BadDefinition, match=f"{section}: Is limited to {most} items"):
        read_definition(_with(section, most + 1, body))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (NIGHT_COURIERS.ljust(20_001, "#"), "20,000 characters"),
        ("a = " + "[" * 9000 + "]" * 9000, "nested too deeply"),
        ("a." * 9000 + "a = 1", "nested too deeply"),
        ("a = " + "9" * 9000, "not valid TOML"),
        (
            _with("moves", 31, f'roll = "{"d6".ljust(100)}"\noutcomes = [{{ label = "Done" }}]'),
            "3,000 characters",
        ),
    ],
    ids=["length", "lists", "keys", "digits", "rolls"],
)
def test_a_file_past_a_limit_is_refused(text, limit):
    with pytest.raises(BadDefinition, match=limit):
        read_definition(text)


@pytest.mark.parametrize("text", [*PRESETS.values(), *map(random_definition, range(20))], ids=lambda text: "")
def test_a_definition_is_written_out_whole_and_in_its_order(text):
    definition = read_definition(text)
    again = read_definition(definition.toml)
    assert again == definition
    for section in ("stats", "tracks", "figures", "fields", "moves"):
        assert list(getattr(again, section)) == list(tomllib.loads(text).get(section, {}))
    assert "hush" not in read_definition(definition.public.toml).toml
