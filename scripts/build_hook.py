"""Compiles the translations while a wheel is built, so that nobody needs gettext installed."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    """Hatch's hook."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root, "src", "potra", "locale", "es", "LC_MESSAGES")
        # The swap is whole, for a server that is running from the checkout.
        with (folder / "django.po").open("rb") as source, (folder / "draft.mo").open("wb") as draft:
            write_mo(draft, read_po(source))
        (folder / "draft.mo").replace(folder / "django.mo")
