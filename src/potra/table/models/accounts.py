"""Accounts and their ways of signing in. Tokens and links are derived from these rows' ids, so none is stored."""

from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from potra.limits import MAX_NAME
from potra.table.models.base import Row


class Account(Row, AbstractBaseUser):
    """A person on this server. A guest has no login or password until they choose them."""

    login = models.CharField(max_length=MAX_NAME, unique=True, null=True, blank=True)
    name = models.CharField(max_length=MAX_NAME)
    is_host = models.BooleanField(default=False)
    can_create_games = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    # A guest's personal link is derived from the id and this number, so raising the number replaces the link.
    link_number = models.PositiveIntegerField(default=0)
    link_saved = models.BooleanField(default=False)
    last_login = None  # `Token.renewed` records this for each device

    USERNAME_FIELD = "login"
    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    def __str__(self) -> str:
        return self.name

    @property
    def has_personal_link(self) -> bool:
        """Whether the account signs in by a personal link, as a guest does until they set a password."""
        return self.login is None and not self.is_demo


class Token(Row):
    """One signed-in browser, or one program's key to the API. Deleting the row revokes it."""

    class Purpose(models.TextChoices):
        """What the token is accepted for."""

        BROWSER = "browser"
        API = "api"

    account = models.ForeignKey(Account, models.CASCADE, related_name="tokens")
    purpose = models.CharField(max_length=16, choices=Purpose)
    renewed = models.DateTimeField(default=timezone.now)
    # Signed in by a recovery link, so it may set a password without giving the old one.
    recovering = models.BooleanField(default=False)


class Link(Row):
    """A sign-in or sign-up link that works once."""

    class Purpose(models.TextChoices):
        """What opening the link does."""

        SETUP = "setup"  # makes the host's account
        MASTER = "master"  # makes an account that can create games
        DEVICE = "device"
        RECOVERY = "recovery"

    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="links")
    purpose = models.CharField(max_length=16, choices=Purpose)
    expires = models.DateTimeField()
