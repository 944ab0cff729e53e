"""Compiles the translations while a wheel is built, so that nobody needs gettext installed."""

from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root, "src", "potra", "locale", "es")
        # With no locale it has the two plural forms that we write. Babel's Spanish has a third, for millions.
        merged = Catalog(fuzzy=False)
        for part in sorted(folder.glob("*.po")):
            with part.open("rb") as source:
                for message in read_po(source):
                    if message.id:
                        merged.add(message.id, message.string, context=message.context)
        (folder / "LC_MESSAGES").mkdir(exist_ok=True)
        # Django reads only this name. The swap is whole, for a server that is running from the checkout.
        draft = folder / "LC_MESSAGES" / "draft.mo"
        with draft.open("wb") as compiled:
            write_mo(compiled, merged)
        draft.replace(draft.with_name("django.mo"))
