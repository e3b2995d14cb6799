from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_day_count"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="reviews_characters",
            field=models.BooleanField(default=True, help_text="Whether a GM approves each character."),
        ),
    ]
