from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_archived"),
    ]

    operations = [
        migrations.AddField(
            model_name="writing",
            name="html",
            field=models.TextField(blank=True, editable=False, help_text="The text, drawn and sanitised on saving."),
        ),
    ]
