import unicodedata
from collections import Counter

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import charmanager.accounts.models


def fold_usernames(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Fold every name. Those that turn out the same are numbered, oldest first, and keep their spelling."""
    users, seen = apps.get_model("accounts", "User").objects, Counter[str]()
    for pk, username in list(users.order_by("date_joined", "pk").values_list("pk", "username")):
        folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())[:450]
        users.filter(pk=pk).update(folded_username=folded, namesake=seen[folded])
        seen[folded] += 1


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        # Restoring a backup drops this index early, to let in names that only SQLite told apart.
        migrations.RunSQL(
            "DROP INDEX IF EXISTS username_unique_in_any_case",
            "CREATE UNIQUE INDEX username_unique_in_any_case ON accounts_user (LOWER(username))",
            state_operations=[migrations.RemoveConstraint("user", "username_unique_in_any_case")],
        ),
        migrations.AlterModelManagers("user", [("objects", charmanager.accounts.models.UserManager())]),
        migrations.AddField(
            "user",
            "folded_username",
            models.CharField(default="", editable=False, max_length=450),
            preserve_default=False,
        ),
        migrations.AddField("user", "namesake", models.PositiveSmallIntegerField(default=0, editable=False)),
        migrations.RunPython(fold_usernames, migrations.RunPython.noop),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=("folded_username", "namesake"), name="folded_username_unique")
        ),
    ]
