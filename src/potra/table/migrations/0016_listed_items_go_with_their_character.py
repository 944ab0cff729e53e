import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0015_telegram_chats"),
    ]

    operations = [
        migrations.AlterField(
            model_name="item",
            name="listed_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.character"
            ),
        ),
    ]
