"""A GM's file, checked from end to end before anything is written."""

from collections import Counter
from typing import Any

from characters.models import Character, Note, Portrait
from rules import Refusal, dice
from rules.contract import AnyGame
from sessions.actions.roles import MOST_SEATS, MOST_SPECTATORS
from sessions.actions.rolling import MOST_SAVED_ROLLS
from sessions.actions.settings import MOST_ROWS
from sessions.files import props, records, vetting
from sessions.files.new_ids import NewIds
from sessions.files.records import numbered, refusals_about
from sessions.files.unpacking import CAMPAIGN, Damaged, Unpacked
from sessions.library.fields import MOST_CASES, MOST_NOTES, MOST_PROPS
from sessions.library.images import MOST_IMAGES
from sessions.library.safety import MOST_BOUNDARIES
from sessions.models import Boundary, Campaign, Case, Role, Seat


class CheckedCampaign:
    """Holds the rows that are few, unsaved and under their new ids. The rest stay in the `file`."""

    def __init__(self, file: Unpacked, campaign_id: str) -> None:
        file.expect(CAMPAIGN)
        reader = records.part(file, "for", records.Reader)
        if reader.role != "gm":
            raise Refusal(
                f"That is a {reader.role}'s copy, which leaves out the GM's side. Ask the GM for theirs."
            )
        for section, most in (
            ("cases", MOST_CASES),
            ("images", MOST_IMAGES),
            ("boundaries", MOST_BOUNDARIES),
        ):
            if file.counts[section] > most:
                raise Damaged(f"A campaign holds {most:,} {section} at most.")
        self.file, self.ids = file, NewIds()
        campaign = records.part(file, "campaign", records.CampaignRecord)
        self.games = [vetting.installed(slug) for slug in (campaign.game, *campaign.guest_games)]
        seats = list(numbered(file, "seats", records.SeatRecord))
        characters = list(numbered(file, "characters", records.CharacterRecord))
        self.ids[campaign.id] = campaign_id
        for name, key in [(name, seat.id) for name, seat in seats] + [
            (name, each.id) for name, each in characters
        ]:
            with refusals_about(name):
                self.ids.add(key)
        self._seat_ids = {seat.id for _, seat in seats}
        self._departed: set[str | None] = set()
        self._name_the_library()
        self._check_entries()

        with refusals_about("The campaign"):
            self.campaign = self._campaign(campaign)
        self.cases = self._check_the_library()
        self.characters: dict[str, Character] = {}
        self.characters_parts: list[Note | Portrait] = []
        for name, character in characters:
            with refusals_about(name):
                self._add_character(character)
        self.seats = [self._seat(name, seat) for name, seat in seats]
        self._check_the_party()
        self.gm = self._own_seat(reader.seat)
        self.boundaries = [
            Boundary(campaign=self.campaign, **boundary.model_dump())
            for _, boundary in numbered(file, "boundaries", records.BoundaryRecord)
        ]
        games = {character.id: vetting.installed(character.game) for _, character in characters}
        for name, line in numbered(file, "ledger", records.LedgerRecord):
            with refusals_about(name):
                vetting.check_line(line, games)

    def _name_the_library(self) -> None:
        """Gives all its parts their ids, by which the log and the scenes name them."""
        images, cases, size = set(), set(), 0
        for name, image in numbered(self.file, "images", records.ImageRecord):
            with refusals_about(name):
                self.ids.add(image.id)
                images.add(image.id)
                size += props.image_row(image).size
                props.check_storage(size)
        for name, case in numbered(self.file, "cases", records.CaseRecord):
            with refusals_about(name):
                self.ids.add(case.id)
                cases.add(case.id)
        self.prop_ids: set[str] = set()
        by_author: Counter[str | None] = Counter()
        for name, prop in numbered(self.file, "props", records.PropRecord):
            with refusals_about(name):
                self.ids.add(prop.id)
                self.prop_ids.add(prop.id)
                self._check_seats([*prop.readers, *(prop.laid_for or []), prop.author or "gm"])
                if prop.image and prop.image not in images:
                    raise Refusal("Its image is not in the file.")
                if prop.case and prop.case not in cases:
                    raise Refusal("Its case is not in the file.")
            by_author[prop.author] += 1
            self._departed |= {prop.finder, prop.holder}
        if by_author.pop(None, 0) > MOST_PROPS or max(by_author.values(), default=0) > MOST_NOTES:
            raise Damaged(
                f"A campaign holds {MOST_PROPS:,} props at most, and {MOST_NOTES} notes for each seat."
            )

    def _check_the_library(self) -> list[tuple[Case, str | None]]:
        """Returns each case with the id of its briefing."""
        for name, prop in numbered(self.file, "props", records.PropRecord):
            with refusals_about(name):
                props.prop_row(prop, self.ids, self.campaign)
        cases, free = [], set(self.prop_ids)
        for name, case in numbered(self.file, "cases", records.CaseRecord):
            with refusals_about(name):
                if case.briefing and case.briefing not in free:
                    raise Refusal("Its briefing is not in the file, or is another case's.")
                free -= {case.briefing}
                cases.append(
                    (props.case_row(case, self.ids, self.campaign), self.ids.throughout(case.briefing))
                )
        return cases

    def _check_entries(self) -> None:
        for name, entry in numbered(self.file, "entries", records.EntryRecord):
            with refusals_about(name):
                self.ids.add(entry.id)
                if entry.readers is None:
                    raise Refusal("It does not say who may read it.")
                if ("table" in entry.readers) != (entry.audience == "table"):
                    raise Refusal("Its readers are not those of its audience.")
                if not {entry.seat, *entry.facts.get("to", [])} <= self._seat_ids:
                    raise Refusal("It names a seat that is not in the file.")
                self._check_seats(entry.readers)
            self._departed.add(entry.character)
        for character in filter(None, self._departed - self.ids.keys()):
            self.ids.add(character)

    def _check_seats(self, readers: list[str]) -> None:
        if not set(readers) - {"table", "gm"} <= self._seat_ids:
            raise Refusal("It names a seat that is not in the file.")

    def _campaign(self, record: records.CampaignRecord) -> Campaign:
        slugs = {game.slug for game in self.games}
        if len(slugs) < len(self.games) or not all(game.visits_as for game in self.games[1:]):
            raise Refusal("One of its guest games can't be a guest there.")
        if not (record.scenes.keys() == record.house_rules.keys() == record.tables.keys() == slugs):
            raise Refusal("It needs a scene, house rules and tables for each of its games, and no others.")
        return Campaign(
            **record.model_dump(exclude={"id", "open_session", "scenes", "house_rules", "tables"}),
            id=self.ids[record.id],
            open_session=record.open_session or "",
            scenes={
                game.slug: vetting.document(
                    game.scene, self.ids.throughout(record.scenes[game.slug]), "a scene"
                )
                for game in self.games
            },
            house_rules={
                game.slug: vetting.document(game.house_rules, record.house_rules[game.slug], "a house rule")
                for game in self.games
            },
            tables={game.slug: _tables(game, record.tables[game.slug]) for game in self.games},
        )

    def _add_character(self, record: records.CharacterRecord) -> None:
        row, parts = vetting.character_rows(record, self.ids)
        row.companion_id = self.ids.throughout(record.companion)
        self.characters[row.id] = row
        self.characters_parts += parts

    def _seat(self, name: str, record: records.SeatRecord) -> Seat:
        with refusals_about(name):
            if len(record.saved_rolls) > MOST_SAVED_ROLLS:
                raise Refusal(f"A seat keeps {MOST_SAVED_ROLLS} rolls at most.")
            for roll in record.saved_rolls:
                dice.check_limits(roll.expression)
            if record.character and (record.removed_at or record.role == "spectator"):
                raise Refusal("Only a player or a GM at the table has a character.")
        return Seat(
            **record.model_dump(exclude={"id", "character"}),
            id=self.ids[record.id],
            campaign=self.campaign,
            character_id=self.ids.throughout(record.character),
        )

    def _check_the_party(self) -> None:
        roles = Counter(seat.role == Role.SPECTATOR for seat in self.seats if not seat.removed_at)
        if roles[False] > MOST_SEATS or roles[True] > MOST_SPECTATORS:
            raise Damaged(f"A table has {MOST_SEATS} seats, and room for {MOST_SPECTATORS:,} spectators.")
        hosts = [seat.character_id for seat in self.seats if seat.character_id]
        companions = [row.companion_id for row in self.characters.values() if row.companion_id]
        if sorted(hosts + companions) != sorted(self.characters):
            raise Damaged("Each character must have one seat, or be the companion of one that has.")
        if any(self.characters[key].game != self.campaign.game for key in hosts) or any(
            self.characters[key].game not in self.campaign.guest_games or self.characters[key].companion_id
            for key in companions
        ):
            raise Damaged("A character is of a game that does not belong in its place.")

    def _own_seat(self, seat_id: str) -> Seat:
        for seat in self.seats:
            if seat.id == self.ids.get(seat_id) and seat.is_gm and not seat.removed_at:
                return seat
        raise Damaged("The GM whom it was made for has no seat in it.")


def _tables(game: AnyGame, tables: dict[str, list[dict[str, Any]]]) -> dict[str, list[dict[str, Any]]]:
    for name, rows in tables.items():
        if name not in game.tables:
            raise Refusal(f"{game.title} has no table called “{name}”.")
        if len(rows) > MOST_ROWS:
            raise Refusal(f"A table is limited to {MOST_ROWS} rows.")
    return {
        name: [row.model_dump(mode="json") for row in game.tables[name].checked(dict(enumerate(rows, 1)))]
        for name, rows in tables.items()
    }
