from decimal import Decimal

import pytest
from django.forms import ValidationError

from charmanager.site.fields import Amount, DiceField, Whole


@pytest.mark.parametrize(
    ("typed", "meant"), [("$1,250", "1250"), ("2,5", "2.5"), (" −3 ", "-3"), ("1,250.50", "1250.5")]
)
def test_an_amount_is_read_as_people_type_it(typed, meant):
    assert Amount("Price", -10).clean(typed) == Decimal(meant)


def test_a_number_out_of_range_is_told_the_range():
    with pytest.raises(ValidationError, match="Give a number from 0 to 100,000"):
        Whole("Damage", 0, 100_000).clean("-3")


def test_dice_that_cannot_be_read_count_as_changed():
    assert (DiceField("Damage").has_changed("2d", "2d6"), DiceField("Damage").has_changed("2d", "lots")) == (
        False,
        True,
    )
