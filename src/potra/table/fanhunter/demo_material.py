"""The material of the demo's Fanhunter game. The map's picture is demo_map.svg, drawn at 1,200 pixels."""

from pathlib import Path

from django.utils.translation import gettext as _

from potra.table.systems.hooks import DEMO_MATERIAL, DemoMaterial, DemoPage
from potra.table.systems.registry import FANHUNTER


def _material() -> DemoMaterial:
    return DemoMaterial(
        map_picture=Path(__file__).with_name("demo_map.webp"),
        map=DemoPage(
            _("The shop and its alley"),
            _("1. The steel door\n2. The last box\n3. The shop, sealed\n4. The sergeant's round\n5. The sewer"),
        ),
        revealed=DemoPage(
            _("A notice on the wall"),
            _(
                "# By order\nAnything fun is forbidden until further notice.\n\n"
                "| Caught with | Fine |\n| A comic | 500 pesetas |\n| A die | 100 a side |\n| A smile | Ask inside |"
            ),
        ),
        private=DemoPage(
            _("The note inside the box"),
            _(
                "If you are reading this, they have got me. Take the box to the old cinema, and remember:\n\n"
                "* Knock three times.\n* Ask for the *director's cut*.\n* Do **not** bend the covers."
            ),
        ),
    )


DEMO_MATERIAL[FANHUNTER.key] = _material
