import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("hall", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("game", models.CharField(max_length=16)),
                ("puzzles", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "play",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="hall.play",
                    ),
                ),
                ("findings", models.JSONField(null=True)),
                ("begun_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="play",
            name="day",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="play",
            name="place",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(
                condition=models.Q(("day__isnull", False)),
                fields=["player", "day"],
                name="play_daily",
            ),
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("day", "game"), name="daily_once"),
        ),
    ]
