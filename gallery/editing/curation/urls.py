from django.urls import include, path

from gallery.editing.curation import editor, editor_tools, reactions, views

collection = [
    path("", views.wall, name="collection"),
    path("next/", views.next_unsolved, name="collection-next"),
    path("level/", views.at_my_level, name="collection-level"),
    path("print/", views.booklet, name="collection-booklet"),
    path("progress/", views.progress, name="collection-progress"),
    path("<series:slug>/<number:number>/", views.puzzle, name="collection-puzzle"),
    path("<series:slug>/<number:number>/card/", views.card),
]

urlpatterns = [
    path("collections/", views.index, name="collections"),
    path("collections/<slug:name>/", include(collection)),
    path("draw/", editor.draw, name="draw"),
    path("editor/canvas/", editor_tools.canvas, name="editor-canvas"),
    path("editor/mend/", editor_tools.mend, name="editor-mend"),
    path("editor/open/", editor_tools.open_file, name="editor-open"),
    path("editor/download/", editor_tools.download, name="editor-download"),
    path("<series:slug>/<number:number>/like/", reactions.like, name="like"),
    path("<series:slug>/<number:number>/report/", reactions.report, name="report"),
]
