from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0009_hall_network"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="printed_origins",
            field=models.JSONField(blank=True, default=dict),
        ),
    ]
