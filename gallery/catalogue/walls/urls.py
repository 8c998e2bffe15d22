from django.urls import path

from gallery.catalogue.walls import featured, views

urlpatterns = [
    path("featured/", featured.featured, name="featured"),
    path("<series:slug>/", views.wall, name="wall"),
    path("<series:slug>/jump/", views.jump, name="jump"),
    path("<series:slug>/next/", views.next_unsolved, name="next-unsolved"),
    path("<series:slug>/level/", views.at_my_level, name="at-my-level"),
    path("<series:slug>/random/", views.any_puzzle, name="any-puzzle"),
    path("<series:slug>/<number:number>/", views.puzzle, name="puzzle"),
    path("<series:slug>/<number:number>/card/", views.card, name="card"),
    path("<series:slug>/<number:number>/moves/", views.puzzle_moves, name="puzzle-moves"),
]
