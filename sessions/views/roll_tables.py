"""Editing one of a game's tables for a campaign."""

import hashlib
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from characters.accounts.signing_in import visitor
from characters.games import game_named
from rules import NotYourRole, Refusal
from rules.tables import RollTable, Row
from sessions.actions.settings import ReplaceTable
from sessions.campaigns.access import gm_seat_or_404
from sessions.commands.answers import TooLarge
from sessions.commands.seat_lock import holding_seat
from sessions.commands.submit import submit_for
from sessions.commands.table import NotSeated
from sessions.files import spreadsheets
from sessions.files.spreadsheets import Cells
from sessions.models import Seat

SPARE_ROWS = 3
LONGEST_GRID = 150  # rows; Django takes 1,000 fields in a form
CHANGED_ELSEWHERE = (
    "The table was changed elsewhere since you opened it. Do that again to replace it with yours."
)


def _table_or_404(gm: Seat, name: str) -> tuple[RollTable[Any], Sequence[Row]]:
    game = game_named(gm.campaign.game)
    if name not in game.tables:
        raise Http404
    return game.tables[name], game.tables[name].rows(gm.campaign.tables.get(game.slug, {}))


def _digest(rows: Sequence[Row]) -> str:
    return hashlib.sha256("".join(row.model_dump_json() for row in rows).encode()).hexdigest()[:16]


def edit_table(request: HttpRequest, campaign_id: str, name: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    table, rows = _table_or_404(gm, name)
    columns = spreadsheets.columns(table)
    lines: Mapping[int, Cells] = {n: spreadsheets.cells_of(table, row) for n, row in enumerate(rows, 1)}
    refusal, drawn_with = None, request.POST.get("drawn_with", _digest(rows))
    if request.method == "POST":
        try:
            new_rows = None
            if "reset" not in request.POST:
                lines = _uploaded(request, table) if "upload" in request.POST else _typed(request, columns)
                new_rows = [row.model_dump(mode="json") for row in spreadsheets.rows_from(table, lines)]
            with holding_seat(gm, gm=True) as held:
                # Once the clash has been shown, saving again overrules the other change.
                seen, drawn_with = drawn_with, _digest(_table_or_404(held, name)[1])
                if seen != drawn_with:
                    raise Refusal(CHANGED_ELSEWHERE)
                submit_for(held, ReplaceTable(table=name, rows=new_rows))
        except (NotSeated, NotYourRole):
            raise
        except Refusal as error:
            refusal = error
        else:
            messages.success(request, f"The {table.title} table is saved. New characters will use it.")
            return redirect(request.path)

    # What was refused stays in the grid, under the row numbers that the message uses.
    last = max((number for number, cells in lines.items() if any(cells.values())), default=0)
    grid = [lines.get(number, {}) for number in range(1, min(last + SPARE_ROWS, LONGEST_GRID) + 1)]
    context = {
        "campaign_id": campaign_id,
        "title": gm.campaign.title,
        "game": game_named(gm.campaign.game),
        "table": table,
        "headings": columns.values(),
        "hints": {
            columns[key]: field.description
            for key, field in table.row.model_fields.items()
            if field.description
        },
        "grid": [[(key, heading, cells.get(key, "")) for key, heading in columns.items()] for cells in grid],
        "drawn_with": drawn_with,
        "refusal": refusal,
    }
    return render(request, "campaign/roll_table.html", context)


def _typed(request: HttpRequest, columns: Mapping[str, str]) -> dict[int, Cells]:
    rows = zip_longest(*(request.POST.getlist(name) for name in columns), fillvalue="")
    return {number: dict(zip(columns, cells, strict=True)) for number, cells in enumerate(rows, 1)}


def _uploaded(request: HttpRequest, table: RollTable[Any]) -> dict[int, Cells]:
    files = request.FILES.getlist("file")
    if not files:
        raise Refusal("Choose a CSV file first.")
    content = files[0].read(spreadsheets.LARGEST_FILE + 1)
    if len(content) > spreadsheets.LARGEST_FILE:
        raise TooLarge(spreadsheets.LARGEST_FILE)
    return spreadsheets.read_csv(table, content)


@require_safe
def download_table(request: HttpRequest, campaign_id: str, name: str) -> HttpResponse:
    table, rows = _table_or_404(gm_seat_or_404(visitor(request), campaign_id), name)
    return HttpResponse(
        spreadsheets.write_csv(table, rows).encode("utf-8-sig"),  # Excel needs the mark to read UTF-8
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{table.name}.csv")},
    )
