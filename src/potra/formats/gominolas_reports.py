"""Reports of Gominolas actions and blows, with their working shown."""

from potra.formats.reports import Report, Span, Style
from potra.gominolas import Action, Blow, Outcome, Verdict
from potra.wording import outcome_name
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import ngettext
from potra.wording.gominolas import kind_name


def action_report(
    action: Action, verdict: Verdict | None, *, who: str = "", characteristic: str = "", skill: str = ""
) -> Report:
    """Yield an action's report, term by term. The names are the character's and its traits', if it has a sheet."""
    attempt = action.attempt
    yield Span(f"{who}: {kind_name(attempt.kind)}" if who else kind_name(attempt.kind), Style.STRONG)
    terms = [(attempt.skill, skill or _("skill"))]
    if action.characteristic_counts:
        terms.insert(0, (attempt.characteristic, characteristic or _("characteristic")))
    terms += [(each, _("modifier")) for each in attempt.modifiers]
    if action.bonus:
        terms.append((action.bonus, ngettext("sweet", "sweets", action.bonus)))
    working = " ".join(f"{'-' if value < 0 else '+'} {abs(value)} ({name})" for value, name in terms)
    yield [_("Total:"), " ", working.removeprefix("+ "), " = ", Span(str(action.total), Style.STRONG)]
    if not action.characteristic_counts:
        yield _("An attack with one sweet leaves the characteristic out.")
    if action.obligatory:
        yield ngettext(
            "Apart: {count} obligatory sweet, which adds nothing",
            "Apart: {count} obligatory sweets, which add nothing",
            action.obligatory,
        ).format(count=action.obligatory)
    yield _("Bag: {bag} - {eaten} = {left}").format(
        bag=action.bag_left + action.eaten, eaten=action.eaten, left=action.bag_left
    )
    if verdict is None:
        yield Span(outcome_name("pending"), Style.STRONG)
        return
    style = Style.GOOD if verdict.outcome is Outcome.SUCCESS else Style.BAD
    against = _("{total} against {difficulty}").format(total=verdict.total, difficulty=verdict.difficulty)
    yield [Span(outcome_name(verdict.outcome), style), ": ", against, _category(verdict.category)]


def blow_report(blow: Blow) -> Report:
    """Yield a blow's report: whether it hit, and the damage."""
    verdict = Span(_("Hit"), Style.GOOD) if blow.hit else Span(_("Miss"), Style.BAD)
    against = _("attack {attack} against defence {defence}").format(attack=blow.attack, defence=blow.defence)
    yield [verdict, ": ", against, _category(blow.category)]
    working = f"{blow.category} × {blow.multiplier} = " if blow.category else ""
    aside = " " + _("(a hit at category 0 always does 1)") if blow.category == 0 else ""
    yield [_("Damage:"), " ", working, Span(str(blow.damage), Style.STRONG), aside]


def _category(category: int | None) -> str:
    return "" if category is None else ", " + _("category {category}").format(category=category)
