from allauth.account.urls import urlpatterns as stock
from django.urls import path

from gallery.players import views

own = [
    path("signup/", views.SignUpView.as_view(), name="account_signup"),
    path("email/", views.EmailView.as_view(), name="account_email"),
    path("password/reset/", views.ResetView.as_view(), name="account_reset_password"),
    path("password/reset/done/", views.ResetSentView.as_view(), name="account_reset_password_done"),
    path("report-name/", views.report_name, name="report-name"),
]
replaced = {pattern.name for pattern in own}
urlpatterns = [*own, *(pattern for pattern in stock if pattern.name not in replaced)]
