"""The rules page of Gominolas."""

from django.utils.translation import gettext_lazy as _

from potra.web.common.rules_page import Rule, Section

INTRODUCTION = _(
    "Sistema Gominolas is by Lanarch, Vicario and Legu. Nothing is left to chance: players buy effort "
    "by eating sweets from their bags."
)
LEFT_OPEN = _(
    "Healing, helping outside a fight, getting away from one and attacks that cannot be stopped are left to the master."
)
EXAMPLE = [
    _("Begoña wants to climb a wall. She has DES 1 and Trepar 2, which make 3 before she eats anything."),
    _("There are 9 sweets in her bag, so she may eat up to 5: half, rounded up. She eats 3, and her total is 6."),
    _("Only now does the master say the difficulty: 6."),
    _("Equalling it is enough. She is over the wall, with 6 sweets left for the rest of the game."),
]

# fmt: off
SECTIONS = [
    Section(_("Actions"), [
        Rule("G1", "game", _(
            "An action is worth its characteristic, its skill and its modifiers, plus one for each sweet "
            "beyond the obligatory ones."
        )),
        Rule("G2", "game", _(
            "A level below 0 or above 4 is refused. A modifier above +2 counts, with a warning that it is "
            "unusual."
        )),
        Rule("G3", "game", _(
            "The player normally settles the total without knowing the difficulty, which comes from the "
            "master or from the action's target. Reaching it is enough."
        )),
        Rule("G4", "game", _(
            "Eating is optional, except for obligatory sweets, which pay for the attempt and do not raise it."
        )),
        Rule("G5", "game", _(
            "A marked characteristic costs one obligatory sweet, and so does a marked skill. The master can "
            "set another cost, or none."
        )),
        Rule("G6", "game", _(
            "One action can take at most half of the bag, obligatory sweets included. An odd bag rounds up: 3 "
            "of 5."
        )),
        Rule("G7", "game", _("A defence may take the whole bag.")),
        Rule("G8", "reading", _(
            "A bag cannot be overdrawn. When several things are wrong, Potra names the first of these: a "
            "level out of range, too few sweets, more than half the bag, obligatory sweets unpaid."
        )),
        Rule("G9", "reading", _(
            "A settled total cannot be improved, and only annulling the action returns its sweets. It can be "
            "below zero. An unknown skill is level 0, with no penalty unless the master adds one."
        )),
        Rule("G16", "series", _(
            "The characteristics are Fuerza, Constitución, Destreza, Presencia, Percepción, Inteligencia and "
            "Suerte, each shortened to its first three letters."
        )),
    ]),
    Section(_("Obstacles, rivals and luck"), [
        Rule("G17", "series", _(
            "Where nobody opposes, a character who fails can try again. Falling one short tells them the "
            "difficulty. Falling further short tells them nothing, and makes it one higher for them alone."
        )),
        Rule("G18", "series", _(
            "When two characters oppose each other, neither sees the other's choice until both are made."
        )),
        Rule("G19", "reading", _("Outside a fight, equal totals are a tie, and the master says what comes of it.")),
        Rule("G26", "series", _(
            "A character starts every game with one luck sweet for each point of SUE, and none is saved for "
            "the next. Eating one is a success of category 0. It is refused in a fight, after failing at the "
            "same thing and when none remains."
        )),
    ]),
    Section(_("Fighting"), [
        Rule("G10", "game", _(
            "An attack's first sweet buys its skill and modifiers, and the second its characteristic. From "
            "the third on, each is worth one."
        )),
        Rule("G11", "reading", _(
            "Attacking takes at least one sweet. The second cannot be skipped when the characteristic is 0, "
            "and Potra tells the player so. Under G6, a bag of 1 or 2 affords only the first."
        )),
        Rule("G12", "reading", _(
            "Attacks ignore marks. When the master names a cost instead of the usual two, all of it must be "
            "paid, and the characteristic always counts."
        )),
        Rule("G13", "reading", _(
            "Defences do pay for marks. Leaving a marked trait out saves its sweet, so an empty bag can still "
            "defend. Someone unconscious has only their modifiers."
        )),
        Rule("G20", "reading", _(
            "The margin of a success is its category. An attack that equals the defence is a hit of category "
            "0."
        )),
        Rule("G21", "series", _(
            "Each fighter attacks once a turn, and defends as often as they are attacked. The usual traits "
            "are DES with a fighting skill, and DES with Esquivar."
        )),
        Rule("G22", "series", _(
            "A fight opens with a turn between two, in which the aggressor goes first. Later turns, and all "
            "those of a duel, go from the highest DES down. Before anyone has gone, a fighter can ask for "
            "sealed bids for initiative."
        )),
        Rule("G23", "series", _(
            "Attackers who share a target each add one for every companion. An attack by surprise adds one, "
            "the first time."
        )),
        Rule("G24", "series", _(
            "A weapon such as +2/x3 adds 2 to the attack and does 3 damage for each point of category. Any "
            "hit of category 0 does 1."
        )),
        Rule("G25", "series", _(
            "A character has 14 hit points, and 4 more for each point of CON. With 10 or fewer every total "
            "loses 1, and with 5 or fewer it loses 3. At 0 they are unconscious. Death comes at −7, less 2 "
            "for each point of CON."
        )),
        Rule("G27", "reading", _(
            "A bid is eaten, takes at most half the bag, and adds to DES for that turn's order. The master "
            "breaks ties. An obstacle rises after every wide miss, and the master can disclose it at will. "
            "Bare hands are +0/x1, unless the sheet lists a weapon such as Sin armas +0/x2."
        )),
    ]),
    Section(_("Between games"), [
        Rule("G14", "game", _(
            "The pequis (experience) won in one game fill the bag for the next, at a rate that the authors "
            "did not fix."
        )),
        Rule("G15", "reading", _(
            "The organiser chooses a base (0 unless set) and a rate of sweets for each pequi (1 unless set), "
            "and fractions are dropped. A bag that is stated directly overrides the sum, which is how a first "
            "game gets its bags."
        )),
    ]),
    Section(_("Smaller readings"), [
        Rule("", "reading", _("A difficulty that a character has learnt stays known to them, even if it rises later.")),
        Rule("", "reading", _("A luck sweet wins an opposed action outside a fight. One on each side is a tie.")),
        Rule("", "reading", _(
            "Wounds count against defences too, but not against a bid, which pays for no marks either. "
            "Someone unconscious has no wound penalty."
        )),
        Rule("", "reading", _(
            "A gang is everyone who has attacked the target this turn, or has said they will and still can. "
            "The master can give another number."
        )),
        Rule("", "reading", _(
            "Nobody bids in the opening turn, except in a duel. Someone who joins a turn that has begun waits "
            "for the next."
        )),
    ]),
]
# fmt: on
