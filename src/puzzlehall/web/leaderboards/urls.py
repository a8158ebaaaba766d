from django.urls import path

from puzzlehall.web.leaderboards import views

urlpatterns = [path("", views.index, name="index")]
