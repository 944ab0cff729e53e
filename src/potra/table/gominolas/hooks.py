"""Sistema Gominolas's part in what all games do."""

from potra.table.gominolas import fights, stakes, vitals
from potra.table.systems.hooks import HOOKS, Hooks
from potra.table.systems.registry import GOMINOLAS

HOOKS[GOMINOLAS.key] = Hooks(
    leave_fights=fights.withdraw,
    after_sheet_change=vitals.follow_sheet,
    hidden_holds=stakes.unknown_to,
    bookkeeping=("new_level", "ruling_used", "roster", "day_recount", "day_reopened", "day_closed", "obstacle_reveal"),
    own_paperwork=("new_level",),
    cast_paperwork=("roster", "day_closed"),
    # Their text is the obstacle's name.
    quoting=("obstacle_try", "obstacle_reveal"),
    # An action with no reason of its own takes that of the ruling which it has just used up.
    repeats_text_of={"action": "ruling_used"},
)
