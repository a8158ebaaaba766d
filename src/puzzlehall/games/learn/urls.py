from django.urls import path

from puzzlehall.games.learn.views import courses, play, steps, trying

urlpatterns = [
    path("", courses.index, name="index"),
    path("try/", trying.try_it, name="try"),
    path("play/<slug:token>/", play.ExercisePage.as_view(), name="play"),
    path("<slug:track>/", courses.course_map, name="course"),
    path("<slug:track>/next/", steps.go_on, name="next"),
    path("<slug:track>/placement/", steps.placement, name="placement"),
    path("<slug:track>/<slug:slug>/", courses.lesson_page, name="lesson"),
]
