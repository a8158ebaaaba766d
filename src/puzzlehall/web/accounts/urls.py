from django.urls import path

from puzzlehall.web.accounts import views

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("invitation/<slug:invitation>/", views.sign_up, name="invitation"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("password/", views.change_password, name="password"),
    path("download/", views.download, name="download"),
    path("delete/", views.delete, name="delete"),
]
