import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0005_roster_columns"),
    ]

    operations = [
        migrations.CreateModel(
            name="DayCount",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.PositiveIntegerField()),
                ("left", models.PositiveIntegerField(null=True)),
                ("pequis", models.PositiveIntegerField(null=True)),
                ("bag", models.PositiveIntegerField(null=True)),
                ("left_at", models.BigIntegerField(default=0)),
                ("pequis_at", models.BigIntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="day_counts",
                        to="table.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DayTerms",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.PositiveIntegerField()),
                (
                    "ratio",
                    models.CharField(
                        max_length=64, validators=[django.core.validators.RegexValidator("^[0-9]+(/[1-9][0-9]*)?\\Z")]
                    ),
                ),
                ("base", models.PositiveIntegerField()),
                ("heal", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="day_terms",
                        to="table.game",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="daycount",
            constraint=models.UniqueConstraint(fields=("character", "day"), name="one_count_each_day"),
        ),
        migrations.AddConstraint(
            model_name="dayterms",
            constraint=models.UniqueConstraint(fields=("game", "day"), name="one_set_of_terms_each_day"),
        ),
    ]
