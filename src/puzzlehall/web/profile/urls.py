from django.urls import path

from puzzlehall.web.profile import views

urlpatterns = [path("", views.index, name="index")]
