from django.urls import include, path

from sessions.views import (
    dice,
    home,
    joining,
    portraits,
    revising,
    roll_tables,
    seats,
    settings,
    sheets,
    table,
    welcome,
)

campaign = [
    path("", table.table_page, name="table"),
    path("commands/", table.send_command, name="commands"),
    path("frames/", table.poll, name="frames"),
    path("preview/", table.preview, name="preview"),
    path("read/", table.mark_read, name="mark-read"),
    path("tour/", welcome.go_on, name="tour"),
    path("dice/", dice.dice_page, name="dice"),
    path("earlier/", table.earlier_entries, name="earlier"),
    path("log/<slug:entry_id>/", table.entry_page, name="entry"),
    path("character/", joining.choose_character, name="choose-character"),
    path("build/", joining.build_character, name="build-for-campaign"),
    path("seats/", seats.seats_page, name="seats"),
    path("seats/new-invite/", seats.replace_invite, name="replace-invite"),
    path("settings/", settings.settings_page, name="settings"),
    path("tables/<slug:name>/", roll_tables.edit_table, name="roll-table"),
    path("tables/<slug:name>.csv", roll_tables.download_table, name="roll-table-csv"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("games/<slug:slug>/practice/", home.practise, name="practise"),
    path("", include("sessions.views.library.urls")),
    path("", include("sessions.views.chronicle.urls")),
    path("", include("sessions.views.files.urls")),
    path("", include("sessions.views.leaving.urls")),
    path("join/<slug:invite>/", joining.invitation, name="invitation"),
    path("campaigns/<slug:campaign_id>/", include(campaign)),
    path("characters/<slug:character_id>/", sheets.sheet_page, name="sheet"),
    path("characters/<slug:character_id>/edit/", revising.revise_page, name="revise"),
    path("characters/<slug:character_id>/portrait/", portraits.change_portrait, name="change-portrait"),
    path("characters/<slug:character_id>/portrait/<slug:key>.webp", portraits.portrait, name="portrait"),
    path("characters/<slug:character_id>/build/<slug:slug>/", sheets.build_companion, name="build-companion"),
    path("characters/<slug:character_id>/notes/<slug:field>/", sheets.save_note, name="note"),
]
