"""The models for classes and their pupils."""

import secrets
from functools import cached_property

from django.db import models
from django.utils import timezone

from puzzlehall.hall.models.people import Player


def new_token() -> str:
    return secrets.token_hex(10)


class Class(models.Model):
    token = models.CharField(max_length=20, unique=True, default=new_token)
    name = models.CharField(max_length=80)
    # A deleted class has no owner. Its row stays for the marks of pupils who are in other classes.
    owner = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    teachers = models.ManyToManyField(Player, related_name="classes")  # This includes the owner.
    pupils: "models.ManyToManyField[Pupil, Enrolment]" = models.ManyToManyField(
        "Pupil", through="Enrolment", related_name="classes", related_query_name="klass"
    )
    code = models.CharField(max_length=16, unique=True)
    joinable_until = models.DateTimeField()
    is_archived = models.BooleanField(default=False)
    language = models.CharField(max_length=16, blank=True, default="")

    def __str__(self) -> str:
        return self.name

    @property
    def is_joinable(self) -> bool:
        return timezone.now() < self.joinable_until


class Pupil(models.Model):
    """The details of a player that only their teachers may see, in any of their classes."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    real_name = models.CharField(max_length=80)
    # These two come from the class list, and go into downloads for the school's other systems.
    school_id = models.CharField(max_length=80, blank=True, default="", db_index=True)
    email = models.CharField(max_length=254, blank=True, default="", db_index=True)
    # The sign-in code is not hashed, so that the card can be reprinted.
    card = models.CharField(max_length=16, unique=True)
    # Someone claimed this pupil by typing their name, without their card.
    by_name = models.BooleanField(default=False)
    # NULL means that the pupil has no time limit.
    extra_percent = models.PositiveSmallIntegerField(null=True, default=0)
    # A teacher has said that these are other people, though their names are alike.
    namesakes = models.ManyToManyField("self")

    def __str__(self) -> str:
        return f"pupil {self.pk}"

    @cached_property
    def class_pks(self) -> set[int]:
        return {each.klass_id for each in self.enrolments.all()}

    @cached_property
    def class_language(self) -> str:
        """That of the last class that they joined, of those that have one."""
        chosen = self.classes.exclude(language="").order_by("enrolments").last()
        return chosen.language if chosen else ""

    @property
    def klass(self) -> Class | None:
        """The class that they joined last. Programs written for the first release use this."""
        return self.classes.order_by("enrolments").last()


class Enrolment(models.Model):
    """A pupil's membership of a class."""

    klass = models.ForeignKey(Class, models.CASCADE, related_name="enrolments", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="enrolments")
    # Work that was over before this is not counted as missing.
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["klass", "pupil"], name="enrolment_once")]

    def __str__(self) -> str:
        return f"enrolment {self.pk}"


def pupil_of(player: Player | None) -> Pupil | None:
    return getattr(player, "pupil", None) if player and player.is_pupil else None
