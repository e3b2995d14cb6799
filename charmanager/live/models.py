from django.db import models


class Notice(models.Model):
    """Says that something has changed, to every server on this database. Only the latest are kept."""

    topics = models.TextField(help_text="With spaces between them.")

    def __str__(self) -> str:
        return self.topics
