"""What each game system brings to the shared pages. Its templates are in the folder of its name."""

from collections.abc import Callable
from typing import Any

from potra.table.core.entry_kind import EntryView
from potra.table.core.viewer import Viewer
from potra.web.characters.sheet_forms import SheetForm
from potra.web.fanhunter import checks, contests, judging
from potra.web.fanhunter import sheet as fanhunter_sheet
from potra.web.gominolas import actions, blows, opposed
from potra.web.gominolas import sheet as gominolas_sheet

SHEET_FORMS: dict[str, type[SheetForm]] = {
    "fanhunter": fanhunter_sheet.FanhunterSheetForm,
    "gominolas": gominolas_sheet.GominolasSheetForm,
}

# For each kind of request, what its card needs to let a viewer answer it.
ANSWERS: dict[str, Callable[[Viewer, EntryView], dict[str, Any]]] = {
    **checks.ANSWERS,
    **contests.ANSWERS,
    **judging.ANSWERS,
    **actions.ANSWERS,
    **blows.ANSWERS,
    **opposed.ANSWERS,
}
