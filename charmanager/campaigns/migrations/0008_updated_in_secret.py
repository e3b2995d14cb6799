from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_draw_stored_texts")]

    operations = [migrations.RenameField("campaign", "secret_rolled", "updated_in_secret")]
