"""`potra fanhunter attack`: one attack between two sheets, or its odds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from potra import fanhunter as rules
from potra import formats
from potra.cli.commands import command, misuse
from potra.cli.files import read_sheet
from potra.cli.odds_charts import with_plain_spaces
from potra.cli.options import Number, output_options
from potra.cli.output import Output
from potra.cli.sheets import remarks_as_json, remarks_on
from potra.errors import Notice
from potra.formats.fanhunter_reports import attack_report
from potra.formats.reports import Span, Style, warning_lines
from potra.wording import difficulty_label, percent
from potra.wording.catalogue import gettext as _
from potra.wording.catalogue import gettext_noop
from potra.wording.fanhunter import weapon_label
from potra.wording.odds import decimal

_MAY_HIDE_A_NUMBER = {"other_game", "weapon_not_understood", "pupas_over_full"}


@command(
    gettext_noop(
        "Referee one attack, with its dodge and its damage, by the house rules. ATTACKER and TARGET are sheets. "
        "The options from --difficulty to --armour overrule them."
    ),
    examples=[
        "potra fanhunter attack chispas.txt sargento-tocho.txt",
        "potra fanhunter attack turbina.txt macute.txt --weapon Pistola --range beyond --luck 2 --dodge 1",
        "potra fanhunter attack turbina.txt macute.txt --weapon Bate --faces 6+2,2,2 --damage-faces 3",
        "potra fanhunter attack turbina.txt macute.txt --weapon Pistola --dodge 0 --odds",
    ],
)
@click.argument("attacker")
@click.argument("target")
@click.option("--weapon", metavar="NAME", help=gettext_noop("One of the attacker's weapons. Without it, bare hands."))
@click.option(
    "--kind",
    type=click.Choice([each.value for each in rules.WeaponKind], case_sensitive=False),
    help=gettext_noop("The weapon's kind, if the sheet does not say it."),
)
@click.option(
    "--range",
    "distance",
    type=click.Choice(list(rules.house.RANGES), case_sensitive=False),
    default="within",
    help=gettext_noop("For a shot, where the target stands against the weapon's range."),
)
@click.option("--luck", type=Number(least=0), default=0, help=gettext_noop("Dice of potra to spend."))
@click.option("--dodge", type=Number("luck", 0), help=gettext_noop("The target dodges, with this much potra."))
@click.option("--defence", type=Number(least=0), help=gettext_noop("The total of a dodge thrown earlier in the round."))
@click.option("--extra", is_flag=True, help=gettext_noop("The extra attack, thrown with Maestría or Precisión."))
@click.option("--exploding", is_flag=True, help=gettext_noop("In the damage, sixes go again and ones count nothing."))
@click.option("--difficulty", metavar="N", help=gettext_noop("The difficulty, as a number or a name."))
@click.option("--dice", "level", type=Number("dice"), help=gettext_noop("The attacker's dice, before potra."))
@click.option("--damage", metavar="D", help=gettext_noop("All the damage before armour, such as 3d6+1 or 7."))
@click.option("--armour", type=Number(), help=gettext_noop("What the target's armour takes off."))
@click.option("--faces", metavar="F", help=gettext_noop("What real dice showed, such as 6+6+3,1,4."))
@click.option("--dodge-faces", metavar="F", help=gettext_noop("The same, for the dodge."))
@click.option("--damage-faces", metavar="F", help=gettext_noop("The damage dice in the order thrown, such as 6,1."))
@click.option("--odds", is_flag=True, help=gettext_noop("Throw nothing: give the chance to hit and the mean damage."))
@output_options
def attack(
    attacker: str,
    target: str,
    weapon: str | None,
    kind: rules.WeaponKind | None,
    luck: int,
    dodge: int | None,
    defence: int | None,
    odds: bool,
    output: Output,
    **options: Any,
) -> None:
    """Referee an attack and print it."""
    if dodge is not None and defence is not None:
        raise misuse(_("Give either --dodge, for a dodge yet to be thrown, or --defence, for one that stands."))
    readings = {path: read_sheet(path, formats.read_fanhunter_sheet) for path in dict.fromkeys([attacker, target])}
    one, other = readings[attacker].sheet, readings[target].sheet
    used = replace(one.weapon(weapon), kind=kind) if kind else one.weapon(weapon)
    plan = _overruled(
        rules.plan_attack(one, other, used, **{each: options[each] for each in ("distance", "extra", "exploding")}),
        options,
    )
    trait = rules.house.SHOOTING_TRAIT if used.kind is rules.WeaponKind.RANGED else rules.house.MELEE_TRAIT
    remarks = [
        *_remarks(attacker, readings[attacker], [] if plan.level or options["extra"] else [trait]),
        *_remarks(target, readings[target], [] if dodge is None or plan.defence_level else ["Defensa"]),
    ]
    title = _("{attacker} attacks {target}: {weapon}").format(
        attacker=one.name or attacker, target=other.name or target, weapon=weapon_label(used)
    )
    faces = {each: options[each] for each in ("faces", "dodge_faces", "damage_faces") if options[each] is not None}
    if odds and faces:
        raise misuse(_("--odds throws nothing, so it takes no faces."))
    if odds:
        rules.Side(plan.level, luck, one.pool).cost()
        rules.Side(plan.defence_level, dodge or 0, other.pool).cost()
        data, report = _odds(plan, luck, dodge, defence)
    else:
        spending: dict[str, Any] = {
            "luck": luck,
            "pool": one.pool,
            "dodge": dodge,
            "dodge_pool": other.pool,
            "defence": defence,
        }
        done = rules.attack(plan, pupas=other.pupas, **spending, **faces)
        data, report = _as_json(done), list(attack_report(done, other.full_pupas))
    report = [Span(title, Style.STRONG), *report, *warning_lines(remarks)]
    output.show(data | remarks_as_json(remarks), report, real_dice=bool(faces))


def _overruled(plan: rules.AttackPlan, options: dict[str, Any]) -> rules.AttackPlan:
    given = {each: options[each] for each in ("difficulty", "level", "damage", "armour") if options[each] is not None}
    return replace(plan, bonus=0 if "damage" in given else plan.bonus, **given)


def _remarks(path: str, reading: formats.Reading[rules.Sheet], lacking: list[str]) -> Iterator[Notice]:
    notices = [*remarks_on(reading.sheet, (), lacking)]
    notices += [each for each in reading.warnings if each.reason in _MAY_HIDE_A_NUMBER]
    return (replace(each, facts={**each.facts, "file": path}) for each in notices)


def _as_json(done: rules.Attack) -> dict[str, Any]:
    return {
        "hit": done.hit,
        "total": done.total,
        "difficulty": done.difficulty,
        "defence": done.defence,
        "damage": done.damage,
        "pupas_left": done.pupas_left,
        "luck_spent": done.luck_spent,
        "luck_left": done.check.luck_left,
        "dice": done.check.dice,
        "dodge_dice": done.dodge.dice if done.dodge else (),
        "dodge_luck_spent": done.dodge.luck_spent if done.dodge else 0,
        "damage_faces": done.damage_roll.throws if done.damage_roll else (),
    }


def _odds(plan: rules.AttackPlan, luck: int, dodge: int | None, defence: int | None) -> tuple[dict[str, Any], Any]:
    hit, undodged = rules.odds.hit(plan, luck=luck, dodge=dodge, defence=defence), rules.odds.hit(plan, luck=luck)
    mean = rules.odds.mean_damage(plan)
    exact = {"hit": hit, "hit_without_dodge": undodged, "mean_damage_of_hit": mean, "mean_damage": hit * mean}
    report = [
        _("Chance to hit against {difficulty}: {chance}").format(
            difficulty=difficulty_label(plan.difficulty), chance=percent(undodged)
        ),
        *([_("Against the dodge: {chance}").format(chance=percent(hit))] if (dodge, defence) != (None, None) else []),
        _("Mean damage: {of_hit} for each hit, {of_attack} for each attack").format(
            of_hit=decimal(mean), of_attack=decimal(hit * mean)
        ),
    ]
    data = {name: rules.odds.as_text(each) for name, each in exact.items()}
    return data | {"difficulty": plan.difficulty}, with_plain_spaces(report)
