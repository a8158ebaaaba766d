from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from puzzlehall.games.divisor import journeys
from puzzlehall.hall import players, plays
from puzzlehall.hall.models import Play
from tests.hall.subjects import SUBJECTS

pytestmark = pytest.mark.django_db


def test_the_models_need_no_further_migration():
    call_command("makemigrations", "--check", "--dry-run")


def test_a_journey_keeps_its_levels_and_mistakes_when_they_leave_the_figures():
    migration = import_module("puzzlehall.hall.migrations.0004_rules_versions_and_details")
    play = plays.start(players.new_guest(), "divisor", SUBJECTS["divisor"].settings, ranked=True)
    figures = {"plays": 7, "level 1": 3, "level 2": 1, "caught 5 for 12": 2}
    Play.objects.update(figures=figures, move_count=1)
    migration.move_records_out_of_figures(apps, connection.schema_editor())
    progress = journeys.progress(play.player)
    assert (progress.mastery, progress.mistakes) == ({1: 3, 2: 1}, {12: {5: 2}})
    assert Play.objects.get().figures == {"plays": 7}
    migration.move_records_into_figures(apps, connection.schema_editor())
    assert Play.objects.get().figures == figures
