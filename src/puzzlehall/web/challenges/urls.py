from django.urls import path

from puzzlehall.web.challenges import views

urlpatterns = [path("<slug:token>/", views.challenge, name="challenge")]
