import json

import pytest

from config.cli import main
from tests.support.moving import VERSION_1, kept
from tests.support.server import pulsetable

# Places in the kept campaign's log. Ren made the first two, one after the other.
A_ROLL, THE_NEXT_ROLL, AN_ATTEMPT = 18, 19, 91


def test_an_honest_file_passes(capsys):
    main(["verify", str(VERSION_1 / "campaign.json")])
    # Of its twelve rolls with a proof, five begin a chain and one is a revealed copy.
    assert [line.split()[:2] for line in capsys.readouterr().out.splitlines()] == [
        ["6", "proven:"],
        ["6", "consistent:"],
        ["6", "entered"],
        ["No", "roll"],
    ]


def another_face(facts):
    facts["faces"][0] = facts["faces"][0] % 6 + 1


@pytest.mark.parametrize(
    ("place", "alter"),
    [
        (A_ROLL, another_face),
        (AN_ATTEMPT, another_face),
        (A_ROLL, lambda facts: facts.update(total=25)),
        (A_ROLL, lambda facts: facts["dice"][0].update(face=20)),
        (A_ROLL, lambda facts: facts.update(working="2d20kh1 [20, 6 dropped] + 5 = 25")),
        (A_ROLL, lambda facts: facts["proof"].update(secret="0" * 64)),
        (AN_ATTEMPT, lambda facts: facts.pop("proof")),
        (A_ROLL, lambda facts: [facts.pop(name) for name in ("proof", "real_dice")]),
    ],
    ids=["face", "game's face", "total", "die shown", "working", "secret", "no proof", "no trace of a proof"],
)
def test_an_altered_roll_is_named(tmp_path, capsys, place, alter):
    file = kept("campaign")
    alter(file["entries"][place]["facts"])
    (path := tmp_path / "altered.json").write_text(json.dumps(file))
    with pytest.raises(SystemExit, match="1 roll is wrong"):
        main(["verify", str(path)])
    assert f"Wrong: entry {file['entries'][place]['id']}" in capsys.readouterr().out


def test_a_roll_that_was_cut_out_exits_1_with_no_data_folder_or_database(tmp_path):
    file = kept("campaign")
    del file["entries"][THE_NEXT_ROLL]
    (path := tmp_path / "cut.json").write_text(json.dumps(file))
    done = pulsetable("verify", path, PULSETABLE_DATA=str(tmp_path / "data"), DATABASE_URL="none")
    assert (done.returncode, done.stderr) == (1, "1 roll is wrong.\n")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (VERSION_1 / "lost.json", "Can't read"),
        (VERSION_1 / "agent.json", "character file"),
        (__file__, "not a Pulsetable"),
    ],
    ids=["missing", "a character's", "foreign"],
)
def test_a_file_that_cannot_be_checked_does_not_pass(path, cause):
    with pytest.raises(SystemExit, match=cause):
        main(["verify", str(path)])
