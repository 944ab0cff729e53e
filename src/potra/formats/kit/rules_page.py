"""The rules on one page. Its examples and tables are worked out by the rules themselves."""

from collections.abc import Iterator

from potra import gominolas as rules
from potra.formats.kit import card_numbers
from potra.formats.kit.card_numbers import number, signed
from potra.formats.kit.drawing import FAINT, PALE, SOFT, Painter
from potra.formats.kit.fonts import BLACK, BOLD, TextStyle
from potra.formats.kit.pages import HEIGHT, WIDTH, Document
from potra.gominolas.fights import gang_bonus
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import pgettext

COLUMN = 91
BODY = TextStyle(11.5)

Table = list[list[str]]
Section = tuple[str, list[str | Table]]


def add_rules_page(document: Document) -> None:
    """Add the page that sums up the rules."""
    painter = document.headed_page(_("How to play"))
    painter.box(0, 16, WIDTH, 19, radius=3, weight=0.5, fill=PALE)
    formula = _("Total = characteristic + skill + modifiers + the sweets you eat.").rstrip(".")
    painter.text_in_box(4, 18, WIDTH - 8, 9, formula, TextStyle(16, BLACK), "centre")
    motto = _("There are no dice. Your bag is all the effort you have for the whole game.")
    painter.text_in_box(4, 27, WIDTH - 8, 6, motto, BODY, "centre")
    for x, column in ((0, _acting()), (WIDTH - COLUMN, _fighting())):
        y = 38.0
        for title, items in column:
            y = _section(painter.at(x, 0), y, title, items)
    credit = _(
        "Sistema Gominolas is by Lanarch, Vicario and Legu. This summary is unofficial, and masters have the last word."
    )
    painter.text(WIDTH / 2, HEIGHT - 2, credit, TextStyle(8, grey=SOFT), "centre")


def _section(painter: Painter, y: float, title: str, items: list[str | Table]) -> float:
    painter.text(0, y + 3.5, title, TextStyle(13, BLACK))
    painter.line(0, y + 6.6, COLUMN, y + 6.6, 0.3)
    y += 8
    for item in items:
        if isinstance(item, str):
            painter.circle(1, y + BODY.leading / 2 + 0.2, 0.6, fill=0)
            y = painter.block(4, y, BODY.block(item, COLUMN - 4)) + 1.2
        else:
            y = _table(painter, y, item) + 2
    return y + 2


def _table(painter: Painter, y: float, rows: Table) -> float:
    step = (COLUMN - 27) / (len(rows[0]) - 1)
    for index, (title, *cells) in enumerate(rows):
        if index:
            painter.box(4, y, COLUMN - 4, 5.4, fill=PALE, weight=0)
        style = TextStyle(9, BOLD) if index else TextStyle(9)
        painter.text_in_box(5, y, 21.5, 5.4, title, style, "left")
        for column, cell in enumerate(cells):
            painter.line(27 + column * step, y, 27 + column * step, y + 5.4, 0.1, FAINT)
            painter.text_in_box(27.3 + column * step, y, step - 0.6, 5.4, cell, style, "centre")
        y += 5.4
    return y


def _acting() -> Iterator[Section]:
    caps = card_numbers.half_bag_table(0, 7)
    example = rules.act(1, 2, eat=3, bag=9, obligatory=1)
    yield (
        _("Doing something"),
        [
            _("Choose a characteristic and a skill. A skill that is not on your card counts 0."),
            _("Eat your sweets and fix your total. You cannot eat more afterwards."),
            _("Only then does the master, or whoever you act on, give the difficulty. Equal it and you succeed."),
            _("One action can eat half of what is in your bag, rounded up."),
            [
                [pgettext("in the bag", "Left"), *(left for left, _most in caps)],
                [pgettext("sweets to eat", "At most"), *(str(most) for _left, most in caps)],
            ],
        ],
    )
    yield (
        _("Fatigue"),
        [
            _("Each trait with a * costs one obligatory sweet. It adds nothing, and counts towards the half."),
            _("You use FUE 1* and a skill of 2, and eat {eaten}. One pays for the *, so your total is {total}.").format(
                eaten=example.eaten, total=example.total
            ),
            _("A master may waive that cost, or add to it."),
        ],
    )
    yield (
        _("Trying again"),
        [
            _("If nobody opposes you, you may try again after failing."),
            _("Miss by 1 and you learn the difficulty. Miss by more and it stays hidden, and goes up by 1 for you."),
        ],
    )
    yield (
        _("Against someone"),
        [_("Both choose in secret and show their sweets together. The higher total wins; a master settles a tie.")],
    )
    yield (
        _("Luck sweets"),
        [
            _("You get as many as your SUE for each game, and cannot save them for the next."),
            _("Eat one and you just succeed. They do not work in a fight or on a retry."),
        ],
    )


def _fighting() -> Iterator[Section]:
    blow = rules.damage(9, 6, multiplier=2)
    bodies = [rules.Health.unhurt(level) for level in range(5)]
    _well, light, grave, out = bodies[0].steps
    yield (
        _("Who strikes first"),
        [
            _("The first turn is one against one, and whoever starts the fight goes first."),
            _("After that, and from the start in a duel, go from the highest DES down. A master settles ties."),
            _("As such a turn starts, anyone may call a secret bid: eat up to half your bag, and add it to DES."),
        ],
    )
    yield (
        _("Attack and defence"),
        [
            _("Each turn you attack once, and defend against every attack. Both sides choose in secret."),
            _(
                "An attack needs 1 sweet to bring in skill and modifiers, and 2 to bring in DES too. "
                "Only further sweets add. Ignore any *."
            ),
            _("A defence is DES + Dodge, and may eat the whole bag. Pay for any *, or leave that trait out."),
            _("Add {gang} for each companion who attacks the same target. Surprise adds 1 to the first attack.").format(
                gang=gang_bonus(2)
            ),
        ],
    )
    yield (
        _("Damage"),
        [
            _(
                "An attack hits if it equals the defence, and then does {tie}. "
                "If it is higher, multiply the difference by the weapon's ×."
            ).format(tie=rules.damage(0, 0).damage),
            _(
                "Attack {attack} against defence {defence}, with a ×{multiplier} weapon, takes {damage} hit points."
            ).format(attack=blow.attack, defence=blow.defence, multiplier=blow.multiplier, damage=blow.damage),
            [
                ["CON", *(str(each.constitution) for each in bodies)],
                [_("Hit points"), *(str(each.full) for each in bodies)],
                [_("Dead at"), *(number(each.dead_at) for each in bodies)],
            ],
            *(
                _("With {lowest} to {highest} hit points left, every total is at {penalty}.").format(
                    lowest=step.lowest, highest=step.highest, penalty=signed(step.penalty)
                )
                for step in (light, grave)
            ),
            _("At {points} you are unconscious, and defend with your modifiers alone.").format(points=out.highest),
        ],
    )
