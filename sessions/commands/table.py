"""A campaign as it stands: its seats, their characters and its scenes."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

import rules
from characters.games import game_named
from characters.models import Character
from characters.sheets.rows import as_rules_know
from rules.contract import AnyGame, AnySituation
from rules.guests import Guest, Host
from sessions.models import Campaign, Knock, Role, Seat, Share


class NotSeated(rules.Refusal):
    def __init__(self) -> None:
        super().__init__("You have no seat at this table.")


class Archived(rules.Refusal):
    def __init__(self) -> None:
        super().__init__("This campaign is archived. Its GM can reopen it in the settings.")


class Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.game = game_named(campaign.game)
        self.games = [self.game, *map(game_named, campaign.guest_games)]
        self._read: dict[type, tuple[object, Any]] = {}

    @cached_property
    def players(self) -> dict[str, Seat]:
        """With the GMs. Spectators may be many, so they are read apart."""
        with_them = "character__companion" if self.campaign.guest_games else "character"
        seats = self._seats_as(Role.GM, Role.PLAYER).select_related(with_them)
        return {seat.id: seat for seat in seats.order_by("created_at", "id")}

    @cached_property
    def spectator_ids(self) -> frozenset[str]:
        return frozenset(self._seats_as(Role.SPECTATOR).values_list("id", flat=True))

    @cached_property
    def display(self) -> Share | None:
        """Whatever changes it holds the campaign's lock, and so moves the revision."""
        return self.campaign.shares.filter(kind=Share.Kind.DISPLAY).first()

    def _seats_as(self, *roles: Role) -> QuerySet[Seat]:
        return Seat.objects.filter(campaign_id=self.campaign.id, role__in=roles, removed_at=None)

    @cached_property
    def seats(self) -> dict[str, Seat]:
        """Everyone, in the order that they came."""
        seats = [*self._seats_as(Role.SPECTATOR), *self.players.values()]
        return {seat.id: seat for seat in sorted(seats, key=lambda seat: (seat.created_at, seat.id))}

    @property
    def knocks(self) -> list[Knock]:
        """Those that wait for a GM's answer."""
        now, until = timezone.now(), self.campaign.knocked_until
        return [knock for knock in self._knocks if knock.expires_at > now] if until and until > now else []

    @cached_property
    def _knocks(self) -> list[Knock]:
        return list(Knock.objects.waiting_at(self.campaign))

    def find_seat(self, seat_id: str) -> Seat | None:
        return self.players.get(seat_id) or self.seats.get(seat_id)

    def seat(self, seat_id: str) -> Seat:
        if seat := self.find_seat(seat_id):
            return seat
        raise NotSeated

    def played_at(self, seat: Seat) -> Iterator[Character]:
        """The seat's character and, where its game is welcome, that character's companion."""
        if seat.character:
            yield seat.character
            companion = seat.character.companion if self.campaign.guest_games else None
            if companion and companion.game in self.campaign.guest_games:
                yield companion

    def seat_of(self, character_id: str) -> Seat:
        for seat in self.players.values():
            if any(character.id == character_id for character in self.played_at(seat)):
                return seat
        raise rules.Refusal("That character is not at this table.", field="character")

    def character_at(self, seat: Seat, game: AnyGame) -> str | None:
        return next((character.id for character in self.played_at(seat) if character.game == game.slug), None)

    def games_without_a_companion(self, seat: Seat) -> list[AnyGame]:
        """The games that are welcome here, if the seat's character could still bring a companion from one."""
        return self.games[1:] if len(list(self.played_at(seat))) == 1 else []

    @property
    def character_rows(self) -> dict[str, Character]:
        return {
            character.id: character for seat in self.players.values() for character in self.played_at(seat)
        }

    @cached_property
    def characters(self) -> dict[str, rules.Character[Any]]:
        characters = as_rules_know(self.character_rows.values())
        for seat in self.players.values():
            for host, guest in pairwise(self.played_at(seat)):
                characters[guest.id] = Guest(**vars(characters[guest.id]), host=Host(host.id, host.name))
        return characters

    def situation(self, game: AnyGame) -> AnySituation:
        campaign, rows = self.campaign, self.character_rows
        return rules.Situation(
            scene=self._document(game.scene, campaign.scenes.get(game.slug)),
            characters={
                key: character
                for key, character in self.characters.items()
                if key in rows and rows[key].game == game.slug
            },
            house_rules=self._document(game.house_rules, campaign.house_rules.get(game.slug)),
            tables=dict(campaign.tables.get(game.slug, {})),
        )

    def _document(self, shape: type[rules.Document], stored: dict[str, Any] | None) -> Any:
        """Read once for as long as it stands: a command replaces what is stored, and never changes it in place."""
        if shape not in self._read or self._read[shape][0] is not stored:
            self._read[shape] = stored, shape.model_validate(stored or {})
        return self._read[shape][1]
