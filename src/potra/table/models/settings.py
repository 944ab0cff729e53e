from django.db import models


class Setting(models.Model):
    """What the machines that share one database must agree on. It is no part of a backup's rows."""

    name = models.CharField(primary_key=True, max_length=32)
    value = models.TextField()
