"""The material of the demo's Gominolas game. The map's picture is demo_map.svg, drawn at 1,200 pixels."""

from pathlib import Path

from django.utils.translation import gettext as _

from potra.table.systems.hooks import DEMO_MATERIAL, DemoMaterial, DemoPage
from potra.table.systems.registry import GOMINOLAS


def _material() -> DemoMaterial:
    return DemoMaterial(
        map_picture=Path(__file__).with_name("demo_map.webp"),
        map=DemoPage(
            _("The ground floor"),
            _("1. The library\n2. The baron's portrait\n3. The hall\n4. The dining room\n5. The pantry, and the fuses"),
        ),
        revealed=DemoPage(
            _("The invitation"),
            _(
                "# Supper, and then the will\nMourning is optional. Punctuality is not.\n\n"
                "| Time | In the dining room |\n| 21:00 | Soup |\n| 21:30 | Fish |\n| 24:00 | The notary |"
            ),
        ),
        private=DemoPage(
            _("The lullaby in the safe"),
            _(
                "*Sleep, little liquorice, the house is asleep,*\n"
                "*and what has been promised, the third book will keep.*"
            ),
        ),
    )


DEMO_MATERIAL[GOMINOLAS.key] = _material
