"""Checks that the contract suite makes of every game, and that the wrong games must fail."""

import re
from collections import defaultdict

from rules.dice.proof import Auditor
from sessions.commands import premises
from sessions.commands.table import Table
from sessions.models import Campaign


def whole_log(caller):
    page, entries = {"before": ""}, []
    while page["before"] is not None:
        page = caller.get(f"/campaigns/{caller.campaign}/log?before={page['before']}")
        entries = page["entries"] + entries
    return entries


def findings(caller):
    auditor = Auditor()
    return [finding for entry in whole_log(caller) if (finding := auditor.check(entry))]


class PremiseAudit:
    """Looks at a game's premises between commands."""

    def __init__(self, game, campaign_id):
        self.game, self.campaign_id = game, campaign_id
        self.names, self.found = set(), set()
        self.last = defaultdict(lambda: (None, {}))

    def look(self):
        table = Table(Campaign.objects.get(pk=self.campaign_id))
        game, situation = self.game, table.situation(self.game)
        console = premises.meant_for(table, game, situation, None)
        open_to_all = [
            game.scene_figures(situation, gm=False),
            game.stage_view(situation),
            console["session"],
        ]
        open_to_all += map(game.sheet_figures, situation.characters.values())
        self.names |= console.keys()
        for character in situation.characters:
            own = premises.meant_for(table, game, situation, character)
            self.names |= own.keys()
            self.found |= {
                f"{name} differs on the console" for name in own if console.get(name, own[name]) != own[name]
            }
            self._compare(character, [*open_to_all, game.actions_view(situation, character)], own)
        self._compare(None, open_to_all, console)  # A seat with no character is given these.

    def _compare(self, viewer, seen, digests):
        """A premise that moves while all that its viewer sees stands still rests on something hidden."""
        seen_before, before = self.last[viewer]
        if seen == seen_before:
            self.found |= {
                f"{name} holds a secret" for name in before | digests if before.get(name) != digests.get(name)
            }
        self.last[viewer] = seen, digests

    def faults(self):
        faults = set(self.found)
        for action in self.game.actions:
            for name in action.rests_on:
                fields = set(re.findall(r"{(\w+)}", name))
                # One that is named after a field exists only while the thing that the field names does.
                given = fields <= {*action.model_fields, "character"} if fields else name in self.names
                if not given:
                    faults.add(f"{action.action} rests on {name}, which is never given")
        return sorted(faults)
