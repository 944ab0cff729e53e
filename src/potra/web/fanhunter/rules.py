"""The rules page of Fanhunter."""

from django.utils.translation import gettext_lazy as _

from potra.web.common.rules_page import Rule, Section

INTRODUCTION = _(
    "Potra follows the second edition of Fanhunter, by Chema Pamundi. Its name is the game's word for "
    "a character's stock of luck dice."
)
LEFT_OPEN = _(
    "The rules for fights are house rules: the master can overrule any number in them, or run a fight with plain "
    "checks."
)
EXAMPLE = [
    _("The master asks Chispas to pick a lock: Cerrajería, at difficulty Normal, which is 12."),
    _(
        "Chispas has Cerrajería 2, so that is two dice. They reach 12 less than one time in five, so she spends 1 "
        "potra for a third."
    ),
    _("She throws 6, 4 and 1. The 6 goes again and shows a 3, and the 1 counts nothing."),
    _("6 + 3 + 4 is 13, which reaches 12. The lock opens, and that potra is gone."),
]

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
    Section(_("Fights"), [
        Rule("F24", "house", _(
            "Fighters act from the highest Reflejos down, in the same order every round."
        )),
        Rule("F25", "house", _(
            "An attack is a check. In melee, Combate goes against the target's Reflejos times 3 (bare hands or a "
            "short weapon), 4 (long) or 5 (huge), and never less than 1. A shot is Disparo against 8 below the "
            "weapon's range, 12 within it and 18 beyond it."
        )),
        Rule("F26", "house", _(
            "Instead of acting, a fighter can dodge, with Defensa and their own potra. An attack then has to reach "
            "that total as well as its difficulty, so a tie hits."
        )),
        Rule("F27", "house", _(
            "The dodge is thrown and paid for only when an attack would hit, and its total serves until the round "
            "ends. With no Defensa it fails automatically."
        )),
        Rule("F28", "house", _(
            "A hit does the weapon's damage, plus half the attacker's Músculos in melee, rounded down. The target's "
            "Armadura comes off that, down to 0."
        )),
        Rule("F29", "house", _(
            "Damage dice are plain and take no potra, though a game can have their sixes go again and their ones "
            "count nothing. Half Músculos is points, not dice. Bare hands throw no dice, unless the sheet lists a "
            "weapon such as Puños."
        )),
        Rule("F30", "house", _(
            "Maestría in melee, or Precisión with a shot, gives a second attack once everyone has acted, thrown with "
            "that skill's level. If the skill names a weapon, it serves only for that one."
        )),
        Rule("F31", "house", _(
            "The sheet says how many pupas a character can take: Pupas 15/20 is 15 left of 20. Damage comes off them, "
            "even below 0. With no total, the sheet shows the damage taken. The master says who is out of the fight, "
            "and who heals."
        )),
        Rule("F32", "house", _(
            "In a round declared at once, whoever is put out before their turn neither acts nor pays. An attack on "
            "someone who is out passes to the next of their group, or else is dropped at no cost."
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
        Rule("", "house", _(
            "Experience buys a potra die for 3 PX, an attribute for 10 times its new level, and a skill or a power "
            "for 5 times its new level."
        )),
    ]),
]
# fmt: on
