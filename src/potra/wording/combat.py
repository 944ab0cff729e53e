"""Fights, wounds, obstacles and luck sweets in words."""

from potra.gominolas import Condition
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop, pgettext
from potra.wording.phrases import Facts, Reasons


def condition_name(condition: str) -> str:
    """Return the word for a `Condition`, such as “Wounded”."""
    return {
        Condition.WELL: pgettext("condition", "Well"),
        Condition.WOUNDED: pgettext("condition", "Wounded"),
        Condition.BADLY_WOUNDED: pgettext("condition", "Badly wounded"),
        Condition.UNCONSCIOUS: pgettext("condition", "Unconscious"),
        Condition.DEAD: pgettext("condition", "Dead"),
    }[Condition(condition)]


def _cannot_act(facts: Facts) -> str:
    if facts["condition"] == Condition.DEAD:
        return _("This character is dead, and can neither act nor defend.")
    return _("This character is unconscious: they cannot act or eat, and defend with their modifiers alone.")


REASONS: Reasons = {
    "cannot_act": _cannot_act,
    "bag_changed": gettext_noop(
        "Sweets were eaten from this bag while the form was open, and the count is now {bag}. "
        "If there really are {left}, send it again."
    ),
    "no_luck_in_combat": gettext_noop("Luck sweets do not work in a fight. Eat from the bag instead."),
    "no_luck_on_retry": gettext_noop("A luck sweet works only on the first try. Eat from the bag instead."),
    "no_luck_left": gettext_noop("There are no luck sweets left. Each game gives as many as the character's SUE."),
    "already_overcome": gettext_noop("This character has already overcome that obstacle."),
    "already_chosen": gettext_noop("That side has already chosen, and a choice cannot be changed."),
    "no_tie": gettext_noop("There is no tie to settle."),
    "no_such_side": gettext_noop("An opposed action has the sides 0 and 1, not {value}."),
    "fighter_twice": gettext_noop("That character is already in the fight."),
    "not_in_fight": gettext_noop("That character is not in the fight."),
    "not_your_turn": gettext_noop("It is not this character's go. Each has one attack a turn, in order of initiative."),
    "tie_unsettled": gettext_noop("Initiative is tied. The master must say who goes first."),
    "not_a_target": gettext_noop(
        "That character cannot be attacked now. Choose another living fighter; the first turn is one against one."
    ),
    "target_dead": gettext_noop("That character is dead, and cannot be attacked."),
    "attack_outside_fight": gettext_noop("This character is in a fight. Attack from the fight, when it is their go."),
    "fight_waiting": gettext_noop(
        "The fight is waiting for a sealed choice. The master can enter it, or cancel what is pending."
    ),
    "no_bid_now": gettext_noop(
        "Initiative is bid for once, as a turn starts. On the first turn, that is only possible in a duel."
    ),
}
