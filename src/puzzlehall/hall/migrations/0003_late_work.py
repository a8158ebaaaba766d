import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import puzzlehall.hall.models.fields

_UNKNOWN_TIME = 2**31 - 1  # as the boards store it


def forget_impossible_times(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A play that ended before it began, by a clock that was set back, was given 0 seconds."""
    plays, entries = (apps.get_model("hall", name).objects for name in ("Play", "Entry"))
    alias = editor.connection.alias
    impossible = plays.using(alias).filter(finished_at__lt=models.F("started_at"))
    # Every entry of a board that ignores time has 0 seconds, and must keep them.
    timed = entries.using(alias).filter(seconds__gt=0).values("board")
    entries.using(alias).filter(play__in=impossible, board__in=timed).update(seconds=_UNKNOWN_TIME)
    impossible.update(seconds=None)


class Migration(migrations.Migration):
    dependencies = [
        ("hall", "0002_days_and_classes"),
    ]

    operations = [
        migrations.CreateModel(
            name="LateWork",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("after", models.PositiveIntegerField()),
                (
                    "moves",
                    models.JSONField(
                        default=list, encoder=puzzlehall.hall.models.fields.StorableJson
                    ),
                ),
                ("arrived_at", models.DateTimeField()),
                ("is_accepted", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("set-aside", "Set Aside"),
                        ],
                        max_length=16,
                    ),
                ),
                ("figures", models.JSONField(default=dict)),
            ],
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(
                condition=models.Q(("status", "set-aside")),
                fields=["status"],
                name="play_set_aside",
            ),
        ),
        migrations.AddField(
            model_name="latework",
            name="play",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="late_work",
                to="hall.play",
            ),
        ),
        migrations.AddConstraint(
            model_name="latework",
            constraint=models.UniqueConstraint(fields=("play", "after"), name="late_work_once"),
        ),
        migrations.RunPython(forget_impossible_times, migrations.RunPython.noop),
    ]
