import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import potra.table.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0016_listed_items_go_with_their_character"),
    ]

    operations = [
        migrations.CreateModel(
            name="Material",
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
                ("title", models.CharField(max_length=200)),
                ("for_all", models.BooleanField(default=False)),
                ("pinned", models.BooleanField(default=False)),
                ("text", models.TextField(default="")),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="material", to="table.game"
                    ),
                ),
                ("pictures", models.ManyToManyField(related_name="material", to="table.picture")),
                ("readers", models.ManyToManyField(related_name="material", to="table.character")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="passage",
            name="material",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="table.material"
            ),
        ),
        migrations.CreateModel(
            name="Reveal",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="reveal",
                        serialize=False,
                        to="table.entry",
                    ),
                ),
                (
                    "material",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reveals", to="table.material"
                    ),
                ),
            ],
        ),
    ]
