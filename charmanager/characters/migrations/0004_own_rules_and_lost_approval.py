import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_hidden_cases"),
    ]

    operations = [
        migrations.CreateModel(
            name="OwnRules",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("text", models.TextField(help_text="The pack, as JSON.")),
            ],
            options={
                "verbose_name_plural": "own rules",
            },
        ),
        migrations.AddField(
            model_name="revision",
            name="approval_lost",
            field=models.JSONField(help_text="The approved items that it gave up, for an undo to restore.", null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="own_rules",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to="characters.ownrules"
            ),
        ),
        migrations.AddField(
            model_name="revision",
            name="own_rules",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, to="characters.ownrules"
            ),
        ),
    ]
