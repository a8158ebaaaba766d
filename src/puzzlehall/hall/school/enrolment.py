"""Pupils: enrolling them, their cards, and moving them between classes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from puzzlehall.hall import deletion, languages, names
from puzzlehall.hall.database import atomic_with_retries
from puzzlehall.hall.models import Attempt, Class, Enrolment, Override, Player, Pupil, pupil_of
from puzzlehall.hall.prepared import Lookup
from puzzlehall.hall.school import announcements, codes
from puzzlehall.hall.school.roster_names import LONGEST_EMAIL
from puzzlehall.hall.school.rosters import MOST_PUPILS, ListedPupil, too_many
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

EXTRA_PERCENTS = (0, 25, 50, 100, None)

_pupil_with = Lookup(Pupil.objects.select_related("player"), "card")


def pupils_of(klass: Class) -> list[Pupil]:
    pupils = klass.pupils.select_related("player").order_by("pk")
    return sorted(pupils, key=lambda pupil: names.collated(pupil.real_name))


def with_pupils(players: QuerySet[Player]) -> list[Player]:
    """Loads players with their details as pupils and their enrolments, in two queries."""
    return list(
        players.select_related("pupil").prefetch_related("pupil__enrolments").order_by("pk")
    )


def taught_pupil(player: Player, class_pks: Collection[int]) -> Pupil | None:
    """Returns a player's private details if they are in one of these classes, or else None."""
    pupil = pupil_of(player)
    return pupil if pupil and not pupil.class_pks.isdisjoint(class_pks) else None


def already_enrolled(listed: Sequence[ListedPupil]) -> dict[ListedPupil, Pupil]:
    """Finds those who are already pupils in the hall, by their name with their id or address.

    An id alone would not do, since two lists may both number their pupils from 1.
    """
    ids, emails = ({each[at] for each in listed} - {""} for at in (1, 2))
    known = Pupil.objects.filter(Q(school_id__in=ids) | Q(email__in=map(str.lower, emails)))
    candidates = defaultdict(list)
    for pupil in known.order_by("pk"):
        for key in {pupil.school_id, pupil.email} - {""}:
            candidates[key].append(pupil)
    return {
        each: pupil
        for each in listed
        for pupil in (*candidates[each.school_id], *candidates[each.email.lower()])
        if names.are_alike(pupil.real_name, each.name)
    }


@transaction.atomic
def enrol(klass: Class, people: Sequence[ListedPupil | str]) -> list[Pupil]:
    """Enrols people, who may be just names. Those who are `already_enrolled` keep their cards."""
    listed = [_checked(ListedPupil(each) if isinstance(each, str) else each) for each in people]
    _lock(klass)
    known, taken = (
        already_enrolled(listed),
        set(klass.pupils.values_list("player__name", flat=True)),
    )
    _fill_in((pupil, each) for each, pupil in known.items())
    pupils, new = [], []
    for each in listed:
        if not (pupil := known.get(each)):
            new.append(pupil := _new_pupil(each, taken, klass.language))
        if each.school_id or each.email:  # A row that is repeated with its id is one pupil.
            known[each] = pupil
        pupils.append(pupil)
    Player.objects.bulk_create(pupil.player for pupil in new)
    Pupil.objects.bulk_create(new)
    add_pupils(pupils, klass)
    return pupils


@transaction.atomic
def enrol_once(
    klass: Class,
    people: Sequence[ListedPupil | str],
    size: int,
    details: Mapping[int, ListedPupil] | None = None,
) -> bool:
    """Enrols them only if the class still has `size` pupils, so a list sent twice counts once.

    The class's pupils whose keys are in `details` gain the id or address that they lack.
    """
    _lock(klass)
    if klass.pupils.count() != size:
        return False
    if details:
        present = klass.pupils.filter(pk__in=details)
        _fill_in((pupil, _checked(details[pupil.pk])) for pupil in present)
    enrol(klass, people)
    return True


def find_by_code(code: str) -> Class | Pupil:
    """Returns the joinable class or the pupil that has this code, or raises a Refusal."""
    found: Class | Pupil | None = None
    if len(code) == codes.CARD_SIZE:
        found = _pupil_with(code)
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
    _lock(klass)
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


def record_sign_in_by_card(pupil: Pupil) -> None:
    """Notes that a pupil used their card, which signs out whoever claimed them by name alone."""
    if pupil.by_name:
        with transaction.atomic():
            if Pupil.objects.filter(pk=pupil.pk, by_name=True).update(by_name=False):
                pupil.player.set_unusable_password()
                pupil.player.save(update_fields=["password"])


def update_pupil(
    pupil: Pupil, real_name: str, extra_percent: int | None, school_id: str = "", email: str = ""
) -> None:
    pupil.real_name, pupil.school_id, pupil.email = _checked(
        ListedPupil(real_name, school_id, email)
    )
    pupil.extra_percent = extra_percent
    pupil.save(update_fields=["real_name", "school_id", "email", "extra_percent"])
    announcements.pupils_changed([pupil.pk])


@transaction.atomic
def issue_cards(pupils: Iterable[Pupil]) -> None:
    """Gives the pupils new card codes. The old ones stop working, and their sessions end."""
    for pupil in pupils:
        Pupil.objects.filter(pk=pupil.pk).update(
            card=codes.new_code(codes.CARD_SIZE), by_name=False
        )
        Player.objects.filter(pk=pupil.pk).update(password=make_password(None))


@transaction.atomic
def add_pupils(pupils: Iterable[Pupil], klass: Class) -> None:
    """Puts pupils in a class, with the cards that they have. They stay in their other classes."""
    _lock(klass)
    present = set(klass.enrolments.values_list("pupil", flat=True))
    newcomers = sorted({pupil.pk for pupil in pupils} - present)
    if len(present) + len(newcomers) > MOST_PUPILS:
        raise too_many()
    Enrolment.objects.bulk_create(Enrolment(klass=klass, pupil_id=pk) for pk in newcomers)
    announcements.pupils_changed(newcomers)


@transaction.atomic
def move_pupils(pupils: QuerySet[Pupil], old: Class, new: Class) -> None:
    """Moves pupils with their cards. Results stay with the class that set the work."""
    moving = list(pupils)
    add_pupils(moving, new)
    announcements.class_changed(old.pk)
    if new != old:
        old.enrolments.filter(pupil__in=moving).delete()


def only_in(klass: Class, pupils: QuerySet[Pupil]) -> QuerySet[Pupil]:
    """Returns those of the pupils who are in no other class."""
    return pupils.exclude(pk__in=Enrolment.objects.exclude(klass=klass).values("pupil"))


@transaction.atomic
def remove_pupils(pupils: QuerySet[Pupil], klass: Class) -> None:
    """Takes pupils out of a class, and keeps their results.

    Those who are in no other class lose their real names and cards, and are signed out for good.
    """
    leaving = only_in(klass, pupils)
    Player.objects.filter(pupil__in=leaving).update(
        role=Player.Role.GUEST, password=make_password(None)
    )
    leaving.delete()
    klass.enrolments.filter(pupil__in=pupils).delete()
    announcements.class_changed(klass.pk)


@atomic_with_retries
def delete_pupils(pupils: QuerySet[Pupil], klass: Class) -> None:
    """Deletes pupils for good. One who is in another class loses only this class's results."""
    deletion.delete_players(Player.objects.filter(pupil__in=only_in(klass, pupils)))
    here = Q(assignment__klass=klass, player__pupil__in=pupils)
    deletion.delete_attempts(Attempt.objects.filter(here))
    Override.objects.filter(here).delete()
    klass.enrolments.filter(pupil__in=pupils).delete()
    announcements.class_changed(klass.pk)


def _checked(listed: ListedPupil) -> ListedPupil:
    school_id = listed.school_id and names.label(listed.school_id)
    email = listed.email and names.checked(listed.email, LONGEST_EMAIL).lower()
    return ListedPupil(names.label(listed.name), school_id, email)


def _fill_in(pairs: Iterable[tuple[Pupil, ListedPupil]]) -> None:
    """Stores the ids and addresses that pupils lack. Those that they have are never replaced."""
    changed = []
    for pupil, listed in pairs:
        filled = pupil.school_id or listed.school_id, pupil.email or listed.email
        if filled != (pupil.school_id, pupil.email):
            pupil.school_id, pupil.email = filled
            changed.append(pupil)
    Pupil.objects.bulk_update(changed, ["school_id", "email"])


def _new_pupil(listed: ListedPupil, taken: set[str], language: str) -> Pupil:
    """Returns an unsaved pupil, and adds their public name to those that are `taken`."""
    with languages.speaking(language):
        name = next(each for each in iter(names.generated, None) if each not in taken)
    taken.add(name)
    return Pupil(
        player=Player(role=Player.Role.PUPIL, name=name, password=make_password(None)),
        real_name=listed.name,
        school_id=listed.school_id,
        email=listed.email,
        card=codes.new_code(codes.CARD_SIZE),
    )


def _lock(klass: Class) -> None:
    """Locks the class until the transaction ends, so that its pupils cannot change."""
    Class.objects.select_for_update(no_key=True).get(pk=klass.pk)
