from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0017_picture_files"),
    ]

    operations = [
        migrations.AddField(
            model_name="stage",
            name="format_options",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="stage",
            name="format",
            field=models.CharField(default="knockout", max_length=20),
        ),
    ]
