"""The rules page of Fanhunter."""

from django.utils.translation import gettext_lazy as _

from potra.web.common.rules_page import Rule, Section

INTRODUCTION = _(
    "Potra follows the second edition of Fanhunter, by Chema Pamundi. Its name is the game's word for "
    "a character's stock of luck dice."
)
LEFT_OPEN = _("Wounds and healing are left to the master: pupas are a free counter.")

# fmt: off
SECTIONS = [
    Section(_("Dice"), [
        Rule("F1", "game", _(
            "Every die is a d6. Each six scores and earns that die another throw, for as long as sixes keep "
            "coming."
        )),
        Rule("F2", "game", _("Ones score nothing.")),
        Rule("F3", "reading", _(
            "A one ends its die without cancelling the sixes before it: a six and then a one score 6. A "
            "handful of ones is a normal roll that came to 0."
        )),
        Rule("F4", "reading", _(
            "The master can ask for plain dice on any roll. Each is then thrown once and scores what it "
            "shows, one or six."
        )),
    ]),
    Section(_("Checks"), [
        Rule("F5", "game", _(
            "A difficulty is any whole number from 1 up. Six have names: Chupao (4), Fácil (8), Normal (12), "
            "Chungo (18), Muy chungo (26) and Estúpido (36)."
        )),
        Rule("F6", "game", _(
            "The master picks the trait: a skill or a power where one fits, and otherwise an attribute."
        )),
        Rule("F7", "game", _(
            "With that skill missing from the sheet, or at level 0, the check is an automatic failure. No "
            "attribute stands in for it."
        )),
        Rule("F8", "game", _(
            "The level is the number of dice. The check passes when their sum reaches the difficulty."
        )),
        Rule("F9", "game", _(
            "Fractions are dropped. A level or a total that is divided or reduced to nothing is an automatic "
            "failure."
        )),
        Rule("F10", "reading", _(
            "First the level is divided, then the dice modifier is applied, then potra is added and the dice "
            "are thrown, and last the total is divided. With no dice left at any step before potra, the "
            "attempt fails automatically and no bonus saves it. So does a total divided down to 0, and its "
            "potra is gone."
        )),
        Rule("F11", "game", _("Nobody rolls for a sure thing, so there is no difficulty 0.")),
    ]),
    Section(_("Potra"), [
        Rule("F12", "game", _(
            "Before a check or a contest is thrown, a player may move dice from the character's pool into it."
        )),
        Rule("F13", "game", _(
            "Only the character who throws can pay, including when a group works en peña. Pools are never "
            "shared."
        )),
        Rule("F14", "game", _("Potra improves a trait and cannot replace one: at level 0, no amount helps.")),
        Rule("F15", "game", _("A pool cannot be overdrawn.")),
        Rule("F16", "reading", _("Luck dice behave like the others. Failing or tying does not bring them back.")),
        Rule("F17", "reading", _(
            "A roll that fails before it is thrown is free, even if more was announced than the pool holds. "
            "On any other roll, announcing too much is refused, not cut down to fit."
        )),
        Rule("F18", "reading", _(
            "Potra has no formula for helpers. The master gives what they are worth as a dice modifier."
        )),
    ]),
    Section(_("Contests"), [
        Rule("F19", "game", _("Any number of sides, from two, each make a roll. The best total takes it.")),
        Rule("F20", "game", _("If the best total is shared, no side gets what it wanted. Another round may follow.")),
        Rule("F21", "reading", _("Equal totals below the best do not matter. Each side can bring a different trait.")),
        Rule("F22", "reading", _("Potra is chosen in secret, and the dice wait until every side has chosen.")),
        Rule("F23", "reading", _(
            "An automatic failure is out of the running: it loses even to a total of 0. A contest with only "
            "such sides has no winner."
        )),
    ]),
    Section(_("House suggestions"), [
        Rule("", "house", _(
            "A new character spreads 20 points over the eight attributes, from 1 to 5 in each. Potra warns of "
            "other figures, and accepts them."
        )),
        Rule("", "house", _("An innate skill starts at half its attribute. The master says which skills are innate.")),
        Rule("", "house", _(
            "A character starts with Empatía × 3 potra. It does not come back by itself: the master awards "
            "it."
        )),
        Rule("", "house", _("In a fight, characters act from the highest Reflejos down.")),
        Rule("", "house", _(
            "In melee, roll Combate against the target's Reflejos times 3, 4 or 5, for a short, a long or a "
            "huge weapon."
        )),
        Rule("", "house", _(
            "To shoot, roll Disparo against 8 below the weapon's range, 12 within it and 18 beyond it."
        )),
    ]),
]
# fmt: on
