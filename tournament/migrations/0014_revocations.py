from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0013_chosen_names_and_namesakes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Revocation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
            ],
        ),
    ]
