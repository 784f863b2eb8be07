"""Each picture's bytes are stored once. Every yearly copy of a tournament had its own."""

from django.db import migrations, models

SHARE_FILES = """
INSERT INTO tournament_picturefile (digest, encoded)
SELECT digest, encoded FROM tournament_picture
WHERE id IN (SELECT MIN(id) FROM tournament_picture WHERE digest <> '' GROUP BY digest) ORDER BY id
"""


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0016_venue_contacts"),
    ]

    operations = [
        migrations.CreateModel(
            name="PictureFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=32, unique=True)),
                ("encoded", models.TextField(max_length=600000)),
            ],
        ),
        migrations.RunSQL(SHARE_FILES),
        migrations.RemoveField(model_name="picture", name="encoded"),
        migrations.AlterField(
            model_name="picture",
            name="digest",
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
    ]
