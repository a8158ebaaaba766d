"""Middleware that gives a 404 for a row that cannot exist, or was deleted mid-request.

A deletion or a restore can make a view fail at any line, and with any exception. So after a failure
this looks for the rows that the request loaded or made. If all still exist, the failure is a bug.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import Error, InterfaceError, OperationalError, transaction
from django.db.models import BigIntegerField, Model
from django.db.models.signals import post_init, post_save
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse

from puzzlehall.hall import deletion
from puzzlehall.hall.models import Assignment, Attempt, Class, Play, Player, Pupil
from puzzlehall.i18n import gettext as _
from puzzlehall.web.site import errors

_loaded: ContextVar[dict[type[Model], set[int]] | None] = ContextVar("loaded", default=None)


class MissingRows:
    def __init__(self, handler: Callable[[HttpRequest], HttpResponse]) -> None:
        self.handler = handler
        for model in (Assignment, Attempt, Class, Play, Player, Pupil):
            post_init.connect(_note_row, model)
            post_save.connect(_note_saved_row, model)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = _loaded.set(defaultdict(set))
        try:
            return self.handler(request)
        finally:
            _loaded.reset(token)

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: Mapping[str, object]
    ) -> None:
        """Raises Http404 for a number in the URL that is too large for the database to look up."""
        numbers = [each for each in kwargs.values() if isinstance(each, int)]
        if max(numbers, default=0) > BigIntegerField.MAX_BIGINT:
            raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        has_a_page = isinstance(
            error, Http404 | PermissionDenied | OperationalError | InterfaceError
        )
        if has_a_page or not _is_any_deleted(_loaded.get() or {}):
            return None
        logging.getLogger(__name__).debug("A request's rows were deleted", exc_info=error)
        advice = _("It was deleted, or the hall was restored from a backup, a moment ago.")
        return errors.page(404, _("That is no longer here"), advice)


def _note_row(sender: type[Model], instance: Model, **_signal: Any) -> None:
    if (loaded := _loaded.get()) is not None and instance.pk is not None:
        loaded[sender].add(instance.pk)


def _note_saved_row(sender: type[Model], instance: Model, created: bool, **_signal: Any) -> None:
    """Waits for the commit, since a new row that a bug has rolled back was never deleted."""
    if created:
        transaction.on_commit(partial(_note_row, sender, instance))


@receiver(deletion.finished)
def _forget_rows(**_signal: Any) -> None:
    """Stops tracking rows once a request deletes some, so that its own bugs are not hidden."""
    if loaded := _loaded.get():
        loaded.clear()


def _is_any_deleted(loaded: Mapping[type[Model], set[int]]) -> bool:
    try:
        return any(
            model._base_manager.filter(pk__in=pks).count() < len(pks)
            for model, pks in loaded.items()
        )
    except Error:  # The view's own exception is the one to log.
        return False
