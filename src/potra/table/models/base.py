"""The random id and the creation time that most models have."""

import base64
import secrets

from django.db import models
from django.utils import timezone

ID_LENGTH = 16


def new_id() -> str:
    """Return 80 random bits as text, so that an id tells nothing about what else exists."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


class Row(models.Model):
    """A model with a random id and a creation time."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
