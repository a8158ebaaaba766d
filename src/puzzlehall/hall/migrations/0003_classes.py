import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import puzzlehall.hall.models.school


class Migration(migrations.Migration):
    dependencies = [
        ("hall", "0002_daily_and_reviews"),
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
                ("extra_percent", models.PositiveSmallIntegerField(default=0, null=True)),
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
                ("settings", models.JSONField()),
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
