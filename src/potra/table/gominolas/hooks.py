"""Sistema Gominolas's part in what all games do."""

from potra.table.gominolas import announcements, fights, masters_log, preparation, stakes, vitals
from potra.table.gominolas.actions import ACTION
from potra.table.gominolas.items import HANDOVER
from potra.table.gominolas.obstacle_tries import OBSTACLE_REVEAL, OBSTACLE_TRY
from potra.table.gominolas.rulings import RULING_USED
from potra.table.systems.hooks import HOOKS, Hooks
from potra.table.systems.registry import GOMINOLAS

HOOKS[GOMINOLAS.key] = Hooks(
    copy_preparation=preparation.copies,
    leave_fights=fights.withdraw,
    after_sheet_change=vitals.follow_sheet,
    hidden_holds=stakes.unknown_to,
    banners=lambda viewer: announcements.to_ring(viewer) | masters_log.to_ring(viewer),
    # Their text is the obstacle's name, or the item's.
    quoting=(OBSTACLE_TRY, OBSTACLE_REVEAL, HANDOVER),
    # An action with no reason of its own takes that of the ruling which it has just used up.
    repeats_text_of={ACTION: RULING_USED},
)
