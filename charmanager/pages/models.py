from django.db import models


class ContactText(models.Model):
    """What the contact page says. There is at most one."""

    text = models.TextField(help_text="Plain text. Web and mail addresses become links.")

    class Meta:
        verbose_name = verbose_name_plural = "contact text"

    def __str__(self) -> str:
        return "Contact text"
