from django.urls import path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from gallery.learn.training import views

urlpatterns = [
    path("", require_safe(RedirectView.as_view(pattern_name="learn"))),
    path("skip/", views.skip, name="skip"),
    path("<game:kind>/", views.drill, name="drill"),
    path("<game:kind>/answer/", views.answer, name="drill-answer"),
    path("<game:kind>/run/", views.run, name="drill-run"),
]
