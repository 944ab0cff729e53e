import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import potra.table.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="account",
            name="link_number",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="account",
            name="link_saved",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="place",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="content",
            name="version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="entry",
            name="part_of",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="parts",
                to="table.entry",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="cover",
            field=models.CharField(default="", max_length=16),
        ),
        migrations.AddField(
            model_name="game",
            name="drawing",
            field=models.CharField(
                blank=True,
                choices=[("city", "City"), ("manor", "Manor"), ("tunnel", "Tunnel"), ("space", "Space")],
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="exploding_damage",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="importing_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="real_dice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="synopsis",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="invitation",
            name="for_seat",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="invitations_back", to="table.seat"
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="uses_left",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="receipt",
            name="sender",
            field=models.CharField(db_index=True, default="", max_length=64),
        ),
        migrations.AddField(
            model_name="receipt",
            name="version",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="recipe",
            name="columns",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="scene",
            name="master_notes",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="standingorder",
            name="in_fight",
            field=models.CharField(default="dodge", max_length=8),
        ),
        migrations.AddField(
            model_name="tracker",
            name="request",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="table.entry"
            ),
        ),
        migrations.AddField(
            model_name="tracker",
            name="state",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="turn",
            name="throw_due",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="turn",
            name="thrown",
            field=models.JSONField(default=list),
        ),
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
            name="Chat",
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
                ("language", models.CharField(max_length=8)),
                ("told", models.JSONField(default=list)),
                ("quiet_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("telegram_id", models.BigIntegerField(unique=True)),
                ("title", models.CharField(default="", max_length=255)),
                ("only_turns", models.BooleanField(default=False)),
                ("blocked", models.BooleanField(default=False)),
                (
                    "account",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="table.account"
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="table.game"
                    ),
                ),
                (
                    "last_heard",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="table.scene"
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="table.scene"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChatLink",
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
                ("language", models.CharField(max_length=8)),
                ("expires", models.DateTimeField()),
                ("used", models.BooleanField(default=False)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chat_links", to="table.account"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.seat"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChatUpdate",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("created", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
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
            options={
                "constraints": [models.UniqueConstraint(fields=("character", "day"), name="one_count_each_day")],
            },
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
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "day"), name="one_set_of_terms_each_day")],
            },
        ),
        migrations.CreateModel(
            name="Group",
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
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="groups", to="table.game"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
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
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.character"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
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
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="notice",
                        serialize=False,
                        to="table.entry",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.seat"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoryText",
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
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("public", "Public"),
                            ("player", "Player"),
                            ("masters", "Masters"),
                            ("epilogue", "Epilogue"),
                        ],
                        max_length=16,
                    ),
                ),
                ("header", models.CharField(default="", max_length=200)),
                ("text", models.TextField()),
                ("position", models.IntegerField(default=0)),
                ("edited", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="story_texts", to="table.character"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.game"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PushSubscription",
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
                ("language", models.CharField(max_length=8)),
                ("told", models.JSONField(default=list)),
                ("quiet_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("endpoint", models.CharField(max_length=2000, unique=True)),
                ("keys", models.JSONField()),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.account"
                    ),
                ),
                (
                    "token",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.token"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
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
        migrations.CreateModel(
            name="StoredBudget",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("attribute_points", models.PositiveIntegerField()),
                ("skill_points", models.PositiveIntegerField()),
                ("skills", models.TextField(default="")),
                ("pupas", models.PositiveIntegerField(null=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoryRelease",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="story_release",
                        serialize=False,
                        to="table.game",
                    ),
                ),
                ("released", models.BooleanField(default=False)),
                ("epilogues_asked", models.BooleanField(default=False)),
                ("lifted", models.BooleanField(default=False)),
                ("shut_headers", models.JSONField(default=list)),
                ("shut_characters", models.JSONField(default=list)),
                ("shut_secrets", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("telegram_id", models.BigIntegerField(null=True)),
                ("batch", models.BigIntegerField()),
                ("part", models.CharField(max_length=32)),
                ("digest", models.CharField(max_length=64)),
                (
                    "chat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="table.chat",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["chat", "telegram_id"], name="replied_to"),
                    models.Index(fields=["chat", "batch"], name="messages_of_batch"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("note", models.JSONField(null=True)),
                ("draft", models.JSONField(null=True)),
                ("changes", models.PositiveIntegerField(default=1)),
                ("held", models.BooleanField(default=False)),
                ("batch", models.BigIntegerField(null=True)),
                ("sent", models.BooleanField(default=False)),
                ("headed", models.BooleanField(default=False)),
                ("written_in", models.BigIntegerField(null=True)),
                ("album", models.CharField(default="", max_length=64)),
                ("page", models.PositiveIntegerField(default=0)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "chat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="table.chat",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.entry"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.game"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("changes__gt", 0), ("held", False)),
                        fields=["chat", "id"],
                        name="to_deliver",
                    ),
                    models.Index(fields=["chat", "batch"], name="delivered_together"),
                ],
                "constraints": [models.UniqueConstraint(fields=("chat", "entry"), name="delivered_once")],
            },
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
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("part", models.CharField(max_length=16)),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="table.character",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="table.entry",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="table.game"
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="table.item"
                    ),
                ),
                (
                    "material",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="table.material",
                    ),
                ),
                (
                    "obstacle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="table.obstacle",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="table.scene",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="table.seat"
                    ),
                ),
                (
                    "storytext",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="table.storytext",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="character",
            name="group",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="members", to="table.group"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["seat", "scene", "number"], name="written_by_seat"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("part_of__isnull", False)), fields=["part_of"], name="parts"),
        ),
    ]
