"""What can be done at every table, whatever its game."""

from sessions.actions import (
    amending,
    evenings,
    floor,
    knocks,
    overruling,
    random_tables,
    revising,
    roles,
    rolling,
    scheduling,
    seating,
    session_accounts,
    settings,
    talk,
    undoing,
)
from sessions.commands.context import TableAction
from sessions.library import actions as library
from sessions.library import arranging, cases, discoveries, notes

ACTIONS: tuple[type[TableAction], ...] = (
    talk.Say,
    rolling.Roll,
    rolling.SaveRoll,
    amending.Edit,
    amending.Retract,
    amending.Reveal,
    amending.Star,
    undoing.Undo,
    roles.SetRole,
    *library.ACTIONS,
    *cases.ACTIONS,
    *arranging.ACTIONS,
    *discoveries.ACTIONS,
    *notes.ACTIONS,
    random_tables.RollOnTable,
    *floor.ACTIONS,
    *session_accounts.ACTIONS,
    *seating.ACTIONS,
    *knocks.ACTIONS,
    revising.Revise,
    overruling.Adjust,
    settings.Configure,
    settings.SetHouseRules,
    settings.ReplaceTable,
    evenings.OpenSession,
    evenings.CloseSession,
    scheduling.Schedule,
)
