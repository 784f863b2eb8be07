import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0011_divisions"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="calendar_id",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="dispute",
            field=models.CharField(blank=True, max_length=500),
        ),
        migrations.AddField(
            model_name="match",
            name="ended_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="scored_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="stage",
            name="season",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="CancelledFixture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("calendar_id", models.PositiveBigIntegerField()),
                ("starts_at", models.DateTimeField()),
                ("has_hour", models.BooleanField(default=True)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cancelled_fixtures",
                        to="tournament.entrant",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournament.entrant",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cancelled_fixtures",
                        to="tournament.tournament",
                    ),
                ),
            ],
        ),
    ]
