import json
import stat
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError
from PIL import Image

from charmanager.backup.archive import MANIFEST, member_for, models_to_keep
from charmanager.backup.restoring import restore_backup
from charmanager.backup.writing import write_backup
from charmanager.characters.models import Character
from charmanager.characters.portraits import reencode, set_portrait
from charmanager.cli.demo import add_demo
from tests.characters.seat import make_character

pytestmark = pytest.mark.django_db(transaction=True)

NOTES = 'Ἀθηνᾶ 🐉 "quoted", \\ and\u2028more'
BARDS = {"types": {"bard": {"name": "Bard"}}}


def everything():
    return {name: list(each._base_manager.order_by("pk").values()) for name, each in models_to_keep(apps).items()}


def tables_in(file):
    with ZipFile(file) as archive:
        tables = (name for name in archive.namelist() if name != MANIFEST)
        return {name: [json.loads(line) for line in archive.open(name)] for name in tables}


@pytest.fixture
def brand(table):
    brand = table.add(table.guest, money=0.125)
    Character.objects.filter(pk=brand.id).update(notes=NOTES)
    Image.new("RGB", (9, 9), "teal").save(picture := BytesIO(), "PNG")
    set_portrait(table.guest.user, brand.id, reencode(picture))
    return brand


@pytest.fixture
def backup(brand, tmp_path):
    write_backup(file := tmp_path / "site.backup")
    return file


def altered(file, change):
    with ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members[MANIFEST])
    change(manifest, members)
    with ZipFile(other := file.with_name("altered"), "w") as archive:
        for name, content in (members | {MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return other


def test_everything_goes_through_a_fresh_sqlite_folder_and_comes_back_the_same(table, brand, site):
    """With DATABASE_URL set, that is from PostgreSQL to SQLite and back."""
    add_demo()
    # Its row is loaded before that of its rules, which PostgreSQL must not check too soon.
    bard = make_character(table.gm.user, type="bard", house_rules=BARDS)
    write_backup(first := site.folder / "first")
    before, portrait = everything(), table.guest.client.get(f"{brand.url}portrait.webp").content

    restored = site.run("restore", "first", DATABASE_URL="")
    saved = site.run("backup", "second", DATABASE_URL="")
    brand.press("wounds:3")
    restore_backup(site.folder / "second", overwrite=True)

    assert (restored.stderr, saved.stderr, "2 campaigns" in saved.stdout) == ("", "", True)
    assert everything() == before
    assert (brand.character.notes, table.guest.client.get(f"{brand.url}portrait.webp").content) == (NOTES, portrait)
    assert brand.press("wounds:1").toast == "Took 1 hit"
    assert Character.objects.get(pk=bard.pk).figure.house_rules == BARDS
    with ZipFile(first) as archive:
        assert (site.folder / "data" / "secret-key").read_text() == json.loads(archive.read(MANIFEST))["secret_key"]


def test_a_restore_that_is_refused_or_fails_says_why_and_changes_nothing(brand, backup):
    brand.press("wounds:1")
    before = everything()
    (cut := backup.with_name("cut")).write_bytes(backup.read_bytes()[:-100])

    def refusal(file, overwrite=True):
        with pytest.raises(CommandError, match="nothing was changed") as refused:
            restore_backup(file, overwrite=overwrite)
        return str(refused.value)

    def lose_the_history(manifest, members):
        members[member_for("characters.revision")] = b""

    assert "Add --overwrite" in refusal(backup, overwrite=False)
    assert "No such file" in refusal(backup.with_name("none"))
    assert "cut short" in refusal(cut)
    assert "newer version" in refusal(altered(backup, lambda manifest, _: manifest.update(format=2)))
    assert "newer version" in refusal(altered(backup, lambda later, _: later["migrations"].append(["party", "9999"])))
    assert "has 0 of its 1 rows" in refusal(altered(backup, lose_the_history))
    assert everything() == before


def test_a_backup_is_private_and_replaces_only_another_backup(brand, backup):
    (essay := backup.with_name("essay.txt")).write_text("Mine")
    brand.press("wounds:1")

    write_backup(backup)

    assert len(tables_in(backup)[member_for("characters.revision")]) == 2
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with pytest.raises(CommandError, match="is not a backup"):
        write_backup(essay)
    assert sorted(each.name for each in backup.parent.iterdir()) == ["essay.txt", "site.backup"]
