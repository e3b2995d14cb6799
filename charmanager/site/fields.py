"""Form fields that read what people really type, and never throw any of it away."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from rules.damage import Damage
from rules.schema.values import MAX_AMOUNT, MAX_ATTRIBUTE, MAX_NAME

THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
# Decimal would also read NaN, and exponents that take a gigabyte to print.
PLAIN_NUMBER = re.compile(r"[+-]?\d*(\.\d*)?")


class PlainForm(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""


class Text(forms.CharField):
    """With no `maxlength`, which would make the browser cut what is pasted without a word."""

    def __init__(self, label: str, limit: int = MAX_NAME, **options: Any) -> None:
        super().__init__(label=label, validators=[MaxLengthValidator(limit)], **options)
        self.widget.attrs |= {"dir": "auto", "autocomplete": "off"}

    def to_python(self, value: object) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        """A one-line box drops the line breaks of an imported text, which is not the player's doing."""
        try:
            return self.to_python(initial).replace("\n", "") != self.to_python(data).replace("\n", "")
        except forms.ValidationError:
            return True


class DiceField(Text):
    def to_python(self, value: object) -> str:
        text = super().to_python(value)
        try:
            return text and str(Damage.parse(text))
        except ValueError as error:
            raise forms.ValidationError(f"{str(error).capitalize()}.") from None


class _TypedNumber(forms.IntegerField):
    """A text box, because a number box throws away what it cannot read, and phones then offer no minus sign."""

    widget = forms.TextInput

    def run_validators(self, value: Any) -> None:
        if value is not None and not self.min_value <= value <= self.max_value:
            raise forms.ValidationError(f"Give a number from {self.min_value:,} to {self.max_value:,}.")
        super().run_validators(value)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        keyboard = "decimal" if isinstance(self, forms.DecimalField) else "numeric"
        never_negative = isinstance(self.min_value, int | Decimal) and self.min_value >= 0
        return {"autocomplete": "off", **({"inputmode": keyboard} if never_negative else {})}

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = value.strip().replace("−", "-").replace("–", "-").replace("$", "")
            if THOUSANDS.fullmatch(value):
                value = value.replace(",", "")
            elif isinstance(self, forms.DecimalField) and value.count(",") == 1:
                value = value.replace(",", ".")
            if not PLAIN_NUMBER.fullmatch(value):
                raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(value)


class Whole(_TypedNumber):
    def __init__(self, label: str, least: int = 0, most: int = MAX_ATTRIBUTE, **options: Any) -> None:
        super().__init__(label=label, min_value=least, max_value=most, **options)


class Amount(_TypedNumber, forms.DecimalField):
    def __init__(self, label: str, least: int = 0, **options: Any) -> None:
        super().__init__(label=label, min_value=least, max_value=MAX_AMOUNT, decimal_places=3, **options)
