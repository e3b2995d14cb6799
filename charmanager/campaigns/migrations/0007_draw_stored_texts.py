from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from charmanager.campaigns.markdown import to_html


def draw_stored_texts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    writings = apps.get_model("campaigns", "Writing").objects.using(schema_editor.connection.alias)
    for pk in list(writings.exclude(text="").values_list("pk", flat=True)):
        row = writings.filter(pk=pk)
        row.update(html=to_html(row.get().text))


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_writing_html"),
    ]

    operations = [
        migrations.RunPython(draw_stored_texts, migrations.RunPython.noop),
    ]
