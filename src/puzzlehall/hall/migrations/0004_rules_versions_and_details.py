from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_records_out_of_figures(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """LuckyDivisor kept its levels and mistakes in keys: "level 3", and "caught 5 for 12"."""
    plays = apps.get_model("hall", "Play").objects.using(editor.connection.alias)
    moved = plays.filter(game="divisor", move_count__gt=0)
    for pk, figures in list(moved.values_list("pk", "figures")):
        plain, cleared, mistakes = {}, [], []
        for key, value in figures.items():
            match key.split():
                case ["level", level]:
                    cleared.append([int(level), value])
                case ["caught", caught, "for", number]:
                    mistakes.append([int(number), int(caught), value])
                case _:
                    plain[key] = value
        details = {"cleared": sorted(cleared), "mistakes": mistakes}
        plays.filter(pk=pk).update(figures=plain, details=details)


def move_records_into_figures(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    plays = apps.get_model("hall", "Play").objects.using(editor.connection.alias)
    for pk, figures, details in list(
        plays.filter(game="divisor").values_list("pk", "figures", "details")
    ):
        figures |= {f"level {level}": stars for level, stars in details.get("cleared", ())}
        figures |= {
            f"caught {caught} for {number}": times
            for number, caught, times in details.get("mistakes", ())
        }
        plays.filter(pk=pk).update(figures=figures)


class Migration(migrations.Migration):
    dependencies = [
        ("hall", "0003_late_work"),
    ]

    operations = [
        # These three are renamed in Python only. Their tables and their column keep their names.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Count", "hall_count"),
                migrations.RenameModel("Count", "RateLimit"),
                migrations.AlterModelTable("Shared", "hall_shared"),
                migrations.RenameModel("Shared", "SyncedFile"),
                migrations.AlterField(
                    "Play", "slips", models.JSONField(db_column="slips", default=dict)
                ),
                migrations.RenameField("Play", "slips", "rejected_moves"),
            ]
        ),
        # Every game had one version until now.
        migrations.AddField(
            "Daily", "rules_version", models.PositiveSmallIntegerField(default=1), False
        ),
        migrations.AddField(
            "Task", "rules_version", models.PositiveSmallIntegerField(default=1), False
        ),
        # A task's title follows from its settings and its pool, in each reader's language.
        migrations.AlterField("Task", "title", models.CharField(max_length=200, default="")),
        migrations.RemoveField("Task", "title"),
        migrations.AddField("Play", "details", models.JSONField(default=dict)),
        migrations.RunPython(move_records_out_of_figures, move_records_into_figures),
    ]
