from django.urls import include, path

from sessions.views.library import editor, props

campaign = [
    path("props/", props.shelf, name="props"),
    path("props/new/<slug:kind>/", editor.create, name="new-prop"),
    path("props/images/<slug:image_id>/", props.image, name="prop-image"),
    path("props/<slug:prop_id>/", props.one_prop, name="prop"),
    path("props/<slug:prop_id>/edit/", editor.edit, name="edit-prop"),
    path("safety/pause/", props.pause, name="pause"),
    path("safety/resume/", props.resume, name="resume"),
    path("safety/boundaries/", props.add_boundary, name="add-boundary"),
    path("safety/boundaries/<slug:boundary_id>/remove/", props.remove_boundary, name="remove-boundary"),
]

urlpatterns = [path("campaigns/<slug:campaign_id>/", include(campaign))]
