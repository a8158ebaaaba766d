"""Classes, their teachers and their pupils."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from puzzlehall.hall import deletion, names, players
from puzzlehall.hall.database import atomic_with_retries
from puzzlehall.hall.models import Class, Player, Pupil
from puzzlehall.hall.school import codes
from puzzlehall.hall.school.rosters import MOST_PUPILS, too_many
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

JOINING = timedelta(hours=2)
EXTRA_PERCENTS = (0, 25, 50, 100, None)


@transaction.atomic
def create(teacher: Player, name: str) -> Class:
    klass = Class(name=names.label(name), owner=teacher)
    open_joining(klass)
    klass.teachers.add(teacher)
    return klass


def rename(klass: Class, name: str) -> None:
    klass.name = names.label(name)
    klass.save(update_fields=["name"])


def open_joining(klass: Class) -> None:
    """Lets pupils join for JOINING from now. The code changes, unless joining is already open."""
    if not klass.code or not klass.is_joinable:
        drawn = iter(lambda: codes.new_code(codes.CLASS_SIZE), None)
        klass.code = next(code for code in drawn if not Class.objects.filter(code=code).exists())
    klass.joinable_until = timezone.now() + JOINING
    klass.save(update_fields=["code", "joinable_until"] if klass.pk else None)


def close_joining(klass: Class) -> None:
    klass.joinable_until = timezone.now()
    klass.save(update_fields=["joinable_until"])


def share(klass: Class, name: str) -> Player:
    colleague = players.account_named(name)
    if not colleague.may_teach:
        raise Refusal("name", _("That account is not a teacher's. The host can invite them."))
    klass.teachers.add(colleague)
    return colleague


def unshare(klass: Class, colleague: Player) -> None:
    if colleague != klass.owner:
        klass.teachers.remove(colleague)


@atomic_with_retries
def delete(klass: Class) -> None:
    """Deletes a class with its pupils, its assignments and all their plays."""
    own = Class.objects.filter(pk=klass.pk)
    deletion.lock(own)  # Nobody can then join it or set work in it.
    deletion.delete_assignments(klass.assignments.all())
    delete_pupils(klass.pupils.all())
    deletion.delete_rows(own)


def pupils_of(klass: Class) -> list[Pupil]:
    pupils = klass.pupils.select_related("player").order_by("pk")
    return sorted(pupils, key=lambda pupil: names.collated(pupil.real_name))


@transaction.atomic
def enrol(klass: Class, real_names: Sequence[str]) -> list[Pupil]:
    checked = list(map(names.label, real_names))
    _lock_and_check_capacity(klass, len(checked))
    taken = set(klass.pupils.values_list("player__name", flat=True))
    enrolled = []
    for real_name in checked:
        name = next(each for each in iter(names.generated, None) if each not in taken)
        taken.add(name)
        player = Player(role=Player.Role.PUPIL, name=name, password=make_password(None))
        card = codes.new_code(codes.CARD_SIZE)
        enrolled.append(Pupil(player=player, klass=klass, real_name=real_name, card=card))
    Player.objects.bulk_create(pupil.player for pupil in enrolled)
    return Pupil.objects.bulk_create(enrolled)


@transaction.atomic
def enrol_once(klass: Class, real_names: Sequence[str], size: int) -> bool:
    """Enrols them only if the class still has `size` pupils, so a list sent twice counts once."""
    _lock_and_check_capacity(klass, 0)
    if klass.pupils.count() != size:
        return False
    enrol(klass, real_names)
    return True


def find_by_code(code: str) -> Class | Pupil:
    """Returns the joinable class or the pupil that has this code, or raises a Refusal."""
    found: Class | Pupil | None = None
    if len(code) == codes.CARD_SIZE:
        found = Pupil.objects.select_related("player").filter(card=code).first()
    elif len(code) == codes.CLASS_SIZE:
        found = Class.objects.filter(code=code).first()
    else:
        message = _("A class's code has 6 characters, and a card's has 9. That has {count}.")
        raise Refusal("code", message.format(count=len(code)))
    if not found:
        raise Refusal("code", _("That code is not right. Check each character, and try again."))
    if isinstance(found, Class) and not found.is_joinable:
        raise Refusal("code", _("That class is closed to newcomers. Ask your teacher to open it."))
    return found


@transaction.atomic
def join(klass: Class, real_name: str) -> Pupil:
    """Returns the listed pupil of that name who has never signed in, or else enrols a new one.

    It raises a Refusal if everyone of that name has already signed in.
    """
    _lock_and_check_capacity(klass, 0)
    alike = [each for each in pupils_of(klass) if names.are_alike(each.real_name, real_name)]
    wanted = names.collated(real_name)
    namesakes = [each for each in alike if names.collated(each.real_name) == wanted] or alike
    pupil: Pupil | None
    if not namesakes:
        [pupil] = enrol(klass, [real_name])
    elif pupil := next((each for each in namesakes if not each.player.last_login), None):
        pupil.by_name = True
        pupil.save(update_fields=["by_name"])
    else:
        message = _(
            "Someone has already joined under that name. If it was you, use your own code, which "
            "your teacher can look up. If not, add a middle name or an initial."
        )
        raise Refusal("name", message)
    Player.objects.filter(pk=pupil.pk).update(last_login=timezone.now())
    return pupil


@transaction.atomic
def record_sign_in_by_card(pupil: Pupil) -> None:
    """Notes that a pupil used their card, which signs out whoever claimed them by name alone."""
    if Pupil.objects.filter(pk=pupil.pk, by_name=True).update(by_name=False):
        pupil.player.set_unusable_password()
        pupil.player.save(update_fields=["password"])


def update_pupil(pupil: Pupil, real_name: str, extra_percent: int | None) -> None:
    pupil.real_name, pupil.extra_percent = names.label(real_name), extra_percent
    pupil.save(update_fields=["real_name", "extra_percent"])


@transaction.atomic
def issue_cards(pupils: Iterable[Pupil]) -> None:
    """Gives the pupils new card codes. The old ones stop working, and their sessions end."""
    for pupil in pupils:
        Pupil.objects.filter(pk=pupil.pk).update(
            card=codes.new_code(codes.CARD_SIZE), by_name=False
        )
        Player.objects.filter(pk=pupil.pk).update(password=make_password(None))


@transaction.atomic
def move_pupils(pupils: QuerySet[Pupil], klass: Class) -> None:
    """Moves pupils to a class, with their cards. Results stay with the class that set the work."""
    _lock_and_check_capacity(klass, pupils.exclude(klass=klass).count())
    pupils.update(klass=klass)


@transaction.atomic
def remove_pupils(pupils: QuerySet[Pupil]) -> None:
    """Deletes the pupils' real names and cards, and signs them out for good. Results are kept."""
    Player.objects.filter(pupil__in=pupils).update(
        role=Player.Role.GUEST, password=make_password(None)
    )
    pupils.delete()


def delete_pupils(pupils: QuerySet[Pupil]) -> None:
    deletion.delete_players(Player.objects.filter(pupil__in=pupils))


def _lock_and_check_capacity(klass: Class, newcomers: int) -> None:
    """Locks the class until the transaction ends. Raises a Refusal if the newcomers do not fit."""
    Class.objects.select_for_update(no_key=True).get(pk=klass.pk)
    if klass.pupils.count() + newcomers > MOST_PUPILS:
        raise too_many()
