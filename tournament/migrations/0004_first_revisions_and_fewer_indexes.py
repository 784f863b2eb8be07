import django.db.models.deletion
from django.db import migrations, models

import tournament.models.tournament


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0003_form_receipts"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="stage",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="tournament.stage",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="matches",
                to="tournament.tournament",
            ),
        ),
        migrations.AlterField(
            model_name="slot",
            name="match",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="slots", to="tournament.match"
            ),
        ),
        migrations.AlterField(
            model_name="slot",
            name="stage",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="slots", to="tournament.stage"
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="outline_revision",
            field=models.PositiveBigIntegerField(default=tournament.models.tournament.first_revision),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="revision",
            field=models.PositiveBigIntegerField(default=tournament.models.tournament.first_revision),
        ),
    ]
