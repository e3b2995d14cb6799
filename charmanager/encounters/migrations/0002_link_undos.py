from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def link_undos(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Point each step that undid another at that step's event. It used to be known only by its words."""
    steps, events = apps.get_model("encounters", "Step").objects, apps.get_model("operations", "Operation").objects
    linked: set[int] = set()
    for undo in list(
        steps.filter(words__startswith="Undid “").order_by("pk").values("pk", "encounter", "operation", "words")
    ):
        candidates = steps.filter(
            encounter=undo["encounter"], undone=True, pk__lt=undo["pk"], words=undo["words"][7:-1]
        )
        ids = candidates.order_by("-pk").values_list("operation", flat=True)
        if undone := next((each for each in ids if each not in linked), None):
            linked.add(undone)
            events.filter(pk=undo["operation"]).update(undoes=undone)


class Migration(migrations.Migration):
    dependencies = [("encounters", "0001_initial"), ("operations", "0002_commands_and_undo")]

    operations = [migrations.RunPython(link_undos, migrations.RunPython.noop)]
