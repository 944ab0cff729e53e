import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import potra.table.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0013_budgets_and_group_invitations"),
    ]

    operations = [
        migrations.CreateModel(
            name="Arrival",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="arrival",
                        serialize=False,
                        to="table.character",
                    ),
                ),
                ("here", models.BooleanField()),
                (
                    "seat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="table.seat"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Banner",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="banner",
                        serialize=False,
                        to="table.entry",
                    ),
                ),
                ("taken_down", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.game"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=potra.table.models.base.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(max_length=200)),
                ("description", models.TextField(default="")),
                ("modifier", models.IntegerField(default=0)),
                ("multiplier", models.PositiveIntegerField(null=True)),
                ("line_key", models.BigIntegerField(null=True)),
                ("as_listed", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="items", to="table.game"
                    ),
                ),
                (
                    "holder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="items",
                        to="table.character",
                    ),
                ),
                (
                    "listed_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="table.character"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="passage",
            name="item",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="table.item"
            ),
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="reminder",
                        serialize=False,
                        to="table.entry",
                    ),
                ),
                ("due", models.DateTimeField()),
                ("rung", models.BooleanField(default=False)),
                ("done", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.game"),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("rung", False)), fields=["due"], name="reminders_to_ring")
                ],
            },
        ),
        migrations.CreateModel(
            name="SeenBy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "entry",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seen_by",
                        to="table.entry",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.seat"),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("entry", "seat"), name="seen_once")],
            },
        ),
    ]
