from django.urls import include, path

from sessions.views.library import aids, booklet, cases, drawer, editor, notes, pages, safety

campaign = [
    path("library/", pages.home, name="library"),
    path("library/search/", pages.search, name="library-search"),
    path("library/commands/", pages.send_command, name="library-commands"),
    path("library/completions/", aids.completions, name="library-completions"),
    path("library/options/", aids.options, name="library-options"),
    path("library/preview/", aids.preview, name="library-preview"),
    path("library/said/", aids.said, name="library-said"),
    path("library/cases/new/", cases.create, name="new-case"),
    path("library/cases/<slug:case_id>/", cases.one_case, name="case"),
    path("library/cases/<slug:case_id>/read/", booklet.read_through, name="read-case"),
    path("library/notes/new/", notes.create, name="new-note"),
    path("library/notes/<slug:note_id>/", notes.edit, name="edit-note"),
    path("library/<slug:prop_id>/", pages.one_prop, name="read-prop"),
    path("props/", drawer.shelf, name="props"),
    path("props/new/<slug:kind>/", editor.create, name="new-prop"),
    path("props/images/", aids.upload, name="upload-image"),
    path("props/images/<slug:image_id>/", drawer.image, name="prop-image"),
    path("props/<slug:prop_id>/", drawer.one_prop, name="prop"),
    path("props/<slug:prop_id>/edit/", editor.edit, name="edit-prop"),
    path("safety/pause/", safety.pause, name="pause"),
    path("safety/resume/", safety.resume, name="resume"),
    path("safety/boundaries/", safety.add_boundary, name="add-boundary"),
    path("safety/boundaries/<slug:boundary_id>/remove/", safety.remove_boundary, name="remove-boundary"),
]

urlpatterns = [path("campaigns/<slug:campaign_id>/", include(campaign))]
