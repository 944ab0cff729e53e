"""Sistema Gominolas's part in what all games do."""

from potra.table.gominolas import fights, stakes, vitals
from potra.table.gominolas.actions import ACTION
from potra.table.gominolas.day_closing import DAY_CLOSED, DAY_RECOUNT
from potra.table.gominolas.day_reopening import DAY_REOPENED
from potra.table.gominolas.obstacle_tries import OBSTACLE_REVEAL, OBSTACLE_TRY
from potra.table.gominolas.roster_import import ROSTER
from potra.table.gominolas.rulings import RULING_USED
from potra.table.gominolas.vitals import NEW_LEVEL
from potra.table.systems.hooks import HOOKS, Hooks
from potra.table.systems.registry import GOMINOLAS

HOOKS[GOMINOLAS.key] = Hooks(
    leave_fights=fights.withdraw,
    after_sheet_change=vitals.follow_sheet,
    hidden_holds=stakes.unknown_to,
    bookkeeping=(NEW_LEVEL, RULING_USED, ROSTER, DAY_RECOUNT, DAY_REOPENED, DAY_CLOSED, OBSTACLE_REVEAL),
    own_paperwork=(NEW_LEVEL,),
    cast_paperwork=(ROSTER, DAY_CLOSED),
    # Their text is the obstacle's name.
    quoting=(OBSTACLE_TRY, OBSTACLE_REVEAL),
    # An action with no reason of its own takes that of the ruling which it has just used up.
    repeats_text_of={ACTION: RULING_USED},
)
