import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import puzzlehall.hall.models.fields
import puzzlehall.hall.models.school


class Migration(migrations.Migration):
    dependencies = [
        ("hall", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Assignment",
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
                        default=puzzlehall.hall.models.school.new_token, max_length=20, unique=True
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("is_varied", models.BooleanField(default=False)),
                ("is_test", models.BooleanField(default=False)),
                ("minutes", models.PositiveSmallIntegerField(null=True)),
                ("is_draft", models.BooleanField(default=False)),
                ("opens_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closes_at", models.DateTimeField(null=True)),
                ("is_released", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Class",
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
                        default=puzzlehall.hall.models.school.new_token, max_length=20, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("code", models.CharField(max_length=16, unique=True)),
                ("joinable_until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Count",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.IntegerField(default=0)),
                ("ends_at", models.DateTimeField()),
            ],
        ),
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
                ("puzzles", models.JSONField(encoder=puzzlehall.hall.models.fields.StorableJson)),
            ],
        ),
        migrations.CreateModel(
            name="Pupil",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("real_name", models.CharField(max_length=80)),
                ("card", models.CharField(max_length=16, unique=True)),
                ("by_name", models.BooleanField(default=False)),
                ("extra_percent", models.PositiveSmallIntegerField(default=0, null=True)),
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
        migrations.CreateModel(
            name="Shared",
            fields=[
                ("name", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64)),
                ("data", models.BinaryField(default=b"")),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                ("game", models.CharField(max_length=16)),
                ("title", models.CharField(max_length=200)),
                ("settings", models.JSONField(encoder=puzzlehall.hall.models.fields.StorableJson)),
                ("seed", models.BigIntegerField()),
                ("puzzle_key", models.CharField(max_length=64)),
                ("pool", models.JSONField(default=list)),
            ],
            options={
                "ordering": ["place"],
            },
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
        migrations.AddField(
            model_name="play",
            name="slips",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="role",
            field=models.CharField(
                choices=[
                    ("guest", "Guest"),
                    ("member", "Member"),
                    ("host", "Host"),
                    ("teacher", "Teacher"),
                    ("pupil", "Pupil"),
                    ("terminal", "Terminal"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="play",
            name="moves",
            field=models.JSONField(
                default=list, encoder=puzzlehall.hall.models.fields.StorableJson
            ),
        ),
        migrations.AlterField(
            model_name="play",
            name="puzzle",
            field=models.JSONField(encoder=puzzlehall.hall.models.fields.StorableJson),
        ),
        migrations.AlterField(
            model_name="play",
            name="settings",
            field=models.JSONField(encoder=puzzlehall.hall.models.fields.StorableJson),
        ),
        migrations.AlterField(
            model_name="player",
            name="role",
            field=models.CharField(
                choices=[
                    ("guest", "Guest"),
                    ("member", "Member"),
                    ("host", "Host"),
                    ("teacher", "Teacher"),
                    ("pupil", "Pupil"),
                    ("terminal", "Terminal"),
                ],
                default="guest",
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_trial", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="hall.assignment",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="play",
            name="attempt",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="plays",
                to="hall.attempt",
            ),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(
                condition=models.Q(("day__isnull", False)),
                fields=["player", "day"],
                name="play_daily",
            ),
        ),
        migrations.AddIndex(
            model_name="play",
            index=models.Index(
                condition=models.Q(("attempt__isnull", False)),
                fields=["attempt"],
                name="play_attempt",
            ),
        ),
        migrations.AddField(
            model_name="class",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="class",
            name="teachers",
            field=models.ManyToManyField(related_name="classes", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="assignment",
            name="klass",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="assignments",
                to="hall.class",
            ),
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("day", "game"), name="daily_once"),
        ),
        migrations.AddField(
            model_name="pupil",
            name="klass",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="pupils", to="hall.class"
            ),
        ),
        migrations.AddField(
            model_name="task",
            name="assignment",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tasks",
                to="hall.assignment",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("assignment", "player"), name="attempt_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(fields=("assignment", "place"), name="task_once"),
        ),
    ]
