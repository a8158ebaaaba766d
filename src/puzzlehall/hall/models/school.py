"""The models for classes, pupils and assignments."""

import secrets
from typing import Literal

from django.db import models
from django.utils import timezone

from puzzlehall.hall.models.fields import StorableJson
from puzzlehall.hall.models.people import Player


def new_token() -> str:
    return secrets.token_hex(10)


class Class(models.Model):
    token = models.CharField(max_length=20, unique=True, default=new_token)
    name = models.CharField(max_length=80)
    owner = models.ForeignKey(Player, models.PROTECT, related_name="+")
    teachers = models.ManyToManyField(Player, related_name="classes")  # This includes the owner.
    code = models.CharField(max_length=16, unique=True)
    joinable_until = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    @property
    def is_joinable(self) -> bool:
        return timezone.now() < self.joinable_until


class Pupil(models.Model):
    """A player's membership of a class, with the details that only their teachers may see."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    klass = models.ForeignKey(Class, models.CASCADE, related_name="pupils")
    real_name = models.CharField(max_length=80)
    # The sign-in code is not hashed, so that the card can be reprinted.
    card = models.CharField(max_length=16, unique=True)
    # Someone claimed this pupil by typing their name, without their card.
    by_name = models.BooleanField(default=False)
    # NULL means that the pupil has no time limit.
    extra_percent = models.PositiveSmallIntegerField(null=True, default=0)

    def __str__(self) -> str:
        return f"pupil {self.pk}"


def pupil_of(player: Player | None) -> Pupil | None:
    return getattr(player, "pupil", None) if player and player.is_pupil else None


class Assignment(models.Model):
    token = models.CharField(max_length=20, unique=True, default=new_token)
    klass = models.ForeignKey(Class, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=80)
    is_varied = models.BooleanField(default=False)  # Each pupil gets a variant of each puzzle.
    is_test = models.BooleanField(default=False)
    # The time limit runs from each pupil's own start.
    minutes = models.PositiveSmallIntegerField(null=True)
    is_draft = models.BooleanField(default=False)
    opens_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(null=True)
    is_released = models.BooleanField(default=False)  # Pupils may now see a test's answers.

    def __str__(self) -> str:
        return self.title

    @property
    def phase(self) -> Literal["draft", "coming", "open", "closed"]:
        now = timezone.now()
        if self.is_draft:
            return "draft"
        # Once the answers are out it stays closed, even if the clock is set back.
        if self.is_released or (self.closes_at and self.closes_at <= now):
            return "closed"
        return "open" if self.opens_at <= now else "coming"

    @property
    def withholds_answers(self) -> bool:
        return self.is_test and not self.is_released


class Task(models.Model):
    """One puzzle of an assignment: the one that all play, or the model for their variants."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="tasks")
    place = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=16)
    rules_version = models.PositiveSmallIntegerField()  # An upgrade must not split a test in two.
    settings = models.JSONField(encoder=StorableJson)
    seed = models.BigIntegerField()
    puzzle_key = models.CharField(max_length=64)
    pool = models.JSONField(default=list)  # The game draws its variants from these strings.

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["assignment", "place"], name="task_once")]

    def __str__(self) -> str:
        return f"{self.game} task {self.pk}"


class Attempt(models.Model):
    """A pupil's go at an assignment, or a teacher's trial of it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    is_trial = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "player"], name="attempt_once")
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"
