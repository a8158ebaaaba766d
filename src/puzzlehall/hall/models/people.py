"""The models for players, their invitations and their looks."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models
from django.utils import timezone

from puzzlehall.i18n import gettext as _


class Player(AbstractBaseUser):
    class Role(models.TextChoices):
        GUEST = "guest"
        MEMBER = "member"
        HOST = "host"
        TEACHER = "teacher"
        PUPIL = "pupil"
        # Each terminal game has its own player, so that each win can have its own name.
        TERMINAL = "terminal"

    role = models.CharField(max_length=16, choices=Role, default=Role.GUEST)
    name = models.CharField(max_length=64)
    # This is `names.folded` of an account's name. Others have NULL, which is never a duplicate.
    login = models.CharField(max_length=128, unique=True, null=True)  # noqa: DJ001
    language = models.CharField(max_length=16, blank=True, default="")
    hidden = models.BooleanField(default=False)
    # The host lets this teacher's own code run on an engine that is not a whole sandbox.
    is_trusted = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    failed_sign_ins = models.PositiveIntegerField(default=0)
    last_attempt_at = models.DateTimeField(null=True)

    USERNAME_FIELD = "login"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def lock(cls, pk: int) -> None:
        """Locks the player's row until the current transaction ends."""
        list(cls.objects.select_for_update(no_key=True).filter(pk=pk).values_list("pk"))

    @property
    def public_name(self) -> str:
        return _("Hidden name") if self.hidden else self.name

    @property
    def has_account(self) -> bool:
        return self.login is not None

    @property
    def role_title(self) -> str:
        titles = {
            "guest": _("guest"),
            "member": _("member"),
            "host": _("host"),
            "teacher": _("teacher"),
            "pupil": _("pupil"),
            "terminal": _("terminal"),
        }
        return titles[self.role]

    @property
    def is_host(self) -> bool:
        return self.role == self.Role.HOST

    @property
    def may_teach(self) -> bool:
        return self.role in (self.Role.HOST, self.Role.TEACHER)

    @property
    def is_pupil(self) -> bool:
        return self.role == self.Role.PUPIL

    @property
    def is_guest(self) -> bool:
        return self.role == self.Role.GUEST


class Invitation(models.Model):
    """A single-use link that gives an account a role. Only its token's hash is stored."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=16, choices=Player.Role)

    def __str__(self) -> str:
        return self.role


class Look(models.Model):
    """A look that a player has bought with credits. They wear the one that they chose last."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="looks")
    name = models.CharField(max_length=16)
    chosen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="look_once")]

    def __str__(self) -> str:
        return self.name
