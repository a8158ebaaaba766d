import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import puzzlehall.hall.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("guest", "Guest"),
                            ("member", "Member"),
                            ("host", "Host"),
                            ("terminal", "Terminal"),
                        ],
                        default="guest",
                        max_length=16,
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("login", models.CharField(max_length=128, null=True, unique=True)),
                ("hidden", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("failed_sign_ins", models.PositiveIntegerField(default=0)),
                ("last_attempt_at", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("guest", "Guest"),
                            ("member", "Member"),
                            ("host", "Host"),
                            ("terminal", "Terminal"),
                        ],
                        max_length=16,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=puzzlehall.hall.models.new_token, max_length=20, unique=True
                    ),
                ),
                ("game", models.CharField(max_length=16)),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("settings", models.JSONField()),
                ("seed", models.BigIntegerField()),
                ("puzzle", models.JSONField()),
                ("puzzle_key", models.CharField(max_length=64)),
                ("ranked", models.BooleanField()),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("interrupted", models.BooleanField(default=False)),
                ("moves", models.JSONField(default=list)),
                ("move_count", models.PositiveIntegerField(default=0)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("set-aside", "Set Aside"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("finished_at", models.DateTimeField(null=True)),
                ("seconds", models.PositiveIntegerField(null=True)),
                ("score", models.BigIntegerField(default=0)),
                ("figures", models.JSONField(default=dict)),
                ("board", models.CharField(blank=True, max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plays",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=64)),
                ("period", models.CharField(max_length=16)),
                ("score", models.BigIntegerField()),
                ("seconds", models.PositiveIntegerField()),
                ("achieved_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "play",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="hall.play",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Look",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=16)),
                ("chosen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="looks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "name"), name="look_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(fields=["player", "-started_at"], name="play_history"),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(fields=["puzzle_key", "player"], name="play_puzzle"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["board", "period", "-score", "seconds", "achieved_at"], name="entry_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("board", "period", "player"), name="entry_once"
            ),
        ),
    ]
