import pytest

from rules.damage import Damage


@pytest.mark.parametrize(("written", "read"), [("2+1", "2d+1"), ("3 - 1", "3d-1"), ("+2", "+2")])
def test_damage_can_be_written_as_classic_writes_it(written, read):
    assert str(Damage.parse(written)) == read
