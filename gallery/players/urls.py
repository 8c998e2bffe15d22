from allauth.account.urls import urlpatterns as stock
from django.urls import path

from gallery.players import views

urlpatterns = [
    path("signup/", views.SignUpView.as_view(), name="account_signup"),
    path("report-name/", views.report_name, name="report-name"),
    *(pattern for pattern in stock if pattern.name != "account_signup"),
]
