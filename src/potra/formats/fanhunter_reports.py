"""Reports of Fanhunter checks, contests and attacks, with their working shown."""

from collections.abc import Sequence

from potra.fanhunter import Attack, Check, Contest, ContestOutcome, Outcome, Roll, Throw
from potra.fanhunter.weapons import parse_damage
from potra.formats.reports import Line, Report, Span, Style
from potra.wording import difficulty_label, outcome_name
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import ngettext
from potra.wording.fanhunter import dice_count, pupas_label
from potra.wording.phrases import join_names


def check_report(check: Check, who: str = "") -> Report:
    """Yield a check's report. `who` is the character and the trait, if they have names."""
    title = _("{who} against {difficulty}").format(
        who=who or dice_count(check.level), difficulty=difficulty_label(check.difficulty)
    )
    yield Span(title, Style.STRONG)
    yield from _working(check)
    verdict = Span(outcome_name(check.outcome), Style.GOOD if check.outcome is Outcome.SUCCESS else Style.BAD)
    if check.outcome is Outcome.AUTOMATIC_FAILURE:
        yield verdict
    else:
        yield [verdict, ": ", _("{total} against {difficulty}").format(total=check.total, difficulty=check.difficulty)]


def contest_report(contest: Contest, who: Sequence[str]) -> Report:
    """Yield a contest's report. `who` has a name, or an empty string, for each side."""
    names = [
        _("Side {number}").format(number=number) + (f" ({name})" if name else "") for number, name in enumerate(who, 1)
    ]
    for name, roll in zip(names, contest.rolls, strict=True):
        yield Span(name, Style.STRONG)
        yield from _working(roll)
        yield ""
    if contest.outcome is ContestOutcome.NOBODY:
        yield Span(_("Nobody wins: every side fails automatically."), Style.BAD)
        return
    facts = {"who": join_names(names[each] for each in contest.leaders), "total": contest.totals[contest.leaders[0]]}
    if contest.outcome is ContestOutcome.WON:
        yield Span(_("{who} wins with {total}.").format_map(facts), Style.GOOD)
    else:
        yield Span(_("{who} tie at {total}.").format_map(facts), Style.STRONG)
        yield _("Nobody achieves the goal. They may try again next round.")


def attack_report(attack: Attack, full_pupas: int | None) -> Report:
    """Yield an attack's report: the throw, any dodge, the damage, and the target's pupas out of `full_pupas`."""
    yield _("Difficulty: {difficulty}").format(difficulty=difficulty_label(attack.difficulty))
    yield from _working(attack.check)
    if attack.dodge:
        yield Span(_("The dodge"), Style.STRONG)
        yield from _working(attack.dodge)
    if attack.hit:
        verdict = Span(_("It hits"), Style.GOOD)
    else:
        verdict = Span(_("It misses") if attack.defence is None else _("It is dodged"), Style.BAD)
    needed = max(attack.difficulty, attack.defence or 0)
    score = _("{total} against {difficulty}").format(total=attack.total, difficulty=needed)
    yield verdict if attack.total is None else [verdict, ": ", score]
    if attack.hit:
        yield [_("Damage:"), " ", _damage_working(attack), Span(str(attack.damage), Style.STRONG)]
        yield pupas_label(attack.pupas_left, full_pupas)


def _damage_working(attack: Attack) -> str:
    plan, rolled = attack.plan, attack.damage_roll
    values = [die.value for term in rolled.terms for die in term.dice] if rolled else []
    points = parse_damage(plan.damage).points
    steps = [" + ".join(map(str, values)) if values else str(points)]
    if values and points:
        steps.append(f"{'+' if points > 0 else '-'} {abs(points)}")
    if plan.bonus:
        steps.append(f"+ {plan.bonus} Músculos")
    if plan.armour:
        steps.append(f"- {plan.armour} Armadura")
    below_zero = sum(values) + points + plan.bonus < plan.armour
    return " ".join(steps) + (" → " if below_zero else " = ") if len(steps) > 1 or len(values) > 1 else ""


def _working(roll: Roll) -> Report:
    yield _("Dice: {working}").format(working=_dice_count_working(roll))
    if roll.throw is None:
        yield _("With no dice to throw the attempt fails automatically, and costs no potra.")
    else:
        yield _faces(roll.throw, roll.luck_spent)
        yield _sum(roll, roll.throw)
        if roll.fails_automatically:
            yield _("A total divided down to 0 fails automatically.")
    if roll.luck_left is not None:
        yield _("Potra: {spent} spent, {left} left").format(spent=roll.luck_spent, left=roll.luck_left)


def _dice_count_working(roll: Roll) -> str:
    """Return the working from the level to the number of dice, in the order of F10."""
    adjustments = roll.adjustments
    steps = [_("level {level}").format(level=roll.level)]
    if adjustments.divide > 1:
        steps.append(f"÷ {adjustments.divide}")
    if adjustments.modifier and roll.level >= adjustments.divide:
        sign = "+" if adjustments.modifier > 0 else "-"
        steps.append(_("{sign} {count} modifier").format(sign=sign, count=abs(adjustments.modifier)))
    if roll.luck_spent:
        steps.append(_("+ {count} potra").format(count=roll.luck_spent))
    if len(steps) > 1:
        steps.append(f"= {len(roll.dice)}")
    if adjustments.plain:
        steps.append(_("(plain: every face counts once)"))
    return " ".join(steps)


def _faces(throw: Throw, luck: int) -> Line:
    line: list[str | Span] = [_("Thrown:"), " "]
    own = len(throw.dice) - luck
    for position, die in enumerate(throw.dice):
        if position == own:
            line += ["; ", Span(_("potra:"), Style.LUCK), " "]
        elif position:
            line.append(", ")
        if len(die) > 1:
            line += [Span("+".join(map(str, die[:-1])), Style.STRONG), "+"]
        line.append(Span(str(die[-1]), Style.DISCARDED if die[-1] == 1 and not throw.plain else Style.PLAIN))
    if ones := sum(die[-1] == 1 and not throw.plain for die in throw.dice):
        aside = ngettext("the 1 is discarded", "the {count} ones are discarded", ones)
        line.append(f" ({aside.format(count=ones)})")
    return line


def _sum(roll: Roll, throw: Throw) -> Line:
    working = " + ".join(map(str, throw.values)) + " = " if len(throw.dice) > 1 else ""
    if (divisor := roll.adjustments.divide_total) > 1:
        working += f"{throw.total}; {throw.total} ÷ {divisor} = "
    return [_("Total:"), " ", working, Span(str(roll.total), Style.STRONG)]
