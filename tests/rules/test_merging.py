import pytest

from rules.editing.merging import merge_rows


@pytest.mark.parametrize(
    ("opened", "mine", "theirs", "merged"),
    [
        ("a1", "a1 b1", "a1 c1", "a1 b1 c1"),
        ("a1", "a1 b1", "a1 b1", "a1 b1"),
        ("a1 b1", "a2 b1", "a1 b2", "a2 b2"),
        ("a1 b1", "a1 b1 c1", "b1", "b1 c1"),
        ("a1", "a2", "a3", "a2"),
        ("a1", "a2", "", "a2"),
        ("a1", "", "a2", ""),
        ("a1 a2", "a2", "a1 a3", "a3"),
        ("a1 a1", "a1 a1 b1", "a1", "a1 b1"),
        ("a1 b1", "b1 a1", "a1 b1", "b1 a1"),
    ],
)
def test_both_edits_count_and_mine_is_kept_where_they_meet(opened, mine, theirs, merged):
    assert merge_rows(opened.split(), mine.split(), theirs.split(), identity=lambda row: row[0]) == merged.split()
