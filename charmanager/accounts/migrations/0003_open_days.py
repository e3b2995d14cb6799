from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_folded_usernames")]

    operations = [migrations.CreateModel("OpenDay", [("day", models.DateField(primary_key=True, serialize=False))])]
