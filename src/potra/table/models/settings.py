"""Server settings that are kept in the database."""

from django.db import models


class Setting(models.Model):
    """A value that all machines sharing the database must agree on. Backups leave these rows out."""

    name = models.CharField(primary_key=True, max_length=32)
    value = models.TextField()
