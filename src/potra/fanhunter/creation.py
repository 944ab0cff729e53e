"""Making a character, and improving one with experience. All of it is house rules."""

from dataclasses import dataclass

from potra.errors import Notice
from potra.fanhunter import house
from potra.fanhunter.sheet import ARMOUR_NAMES, STARTING_POINTS, Sheet, Trait, TraitKind
from potra.limits import check_whole
from potra.names import fold

USUAL_SKILL_POINTS = 10
USUAL_SKILLS = (
    *("Arrojar", "Atletismo", "Callejear", "Conducir", "Defensa", "Explosivos", "Idiomas", "Intimidar"),
    *("Investigar", "Maestría", "Nadar", "Observación", "Precisión", "Psicología", "Sigilo"),
)
LUCK_PRICE = 3
"""The experience that one potra die costs."""


@dataclass(frozen=True, slots=True)
class Budget:
    """What a master gives a new character. With no `skills` any will do, and with no `pupas` any total."""

    attribute_points: int = STARTING_POINTS
    skill_points: int = USUAL_SKILL_POINTS
    skills: tuple[str, ...] = ()
    pupas: int | None = None

    def __post_init__(self) -> None:
        check_whole(self.attribute_points, "points", least=0)
        check_whole(self.skill_points, "points", least=0)
        if self.pupas is not None:
            check_whole(self.pupas, "pupas", least=1)

    @property
    def suggested_skills(self) -> tuple[str, ...]:
        """Return the master's skills, or else the usual ones."""
        return self.skills or USUAL_SKILLS

    def attribute_points_left(self, sheet: Sheet) -> int:
        """Return the points for attributes that the sheet has not spent. It is negative if it has overspent."""
        return self.attribute_points - sum(each.level for each in sheet.traits if each.kind is TraitKind.ATTRIBUTE)

    def skill_points_left(self, sheet: Sheet) -> int:
        """Return the same for skills and powers, which share their points."""
        return self.skill_points - sum(each.level for each in _learnt(sheet))

    def warnings(self, sheet: Sheet) -> tuple[Notice, ...]:
        """Return a notice for each way in which a first sheet is outside the budget. None is a reason to refuse it."""
        found = list(sheet.warnings(self.attribute_points))
        if left := self.skill_points_left(sheet):
            found.append(
                Notice("unusual_skill_points", {"points": self.skill_points - left, "usual": self.skill_points})
            )
        listed = set(map(_without_speciality, self.skills))
        skills = (each.name for each in _learnt(sheet) if each.kind is TraitKind.SKILL and each.level)
        if listed and (names := tuple(each for each in skills if _without_speciality(each) not in listed)):
            found.append(Notice("skills_not_listed", {"names": names}))
        if sheet.pool != (usual := house.starting_pool(sheet)):
            found.append(Notice("unusual_pool", {"pool": sheet.pool, "usual": usual}))
        if self.pupas is not None and sheet.full_pupas != self.pupas:
            found.append(Notice("unusual_pupas", {"usual": self.pupas}))
        return tuple(found)


def next_level_price(trait: Trait) -> int:
    """Return the experience that one more level costs: 10 times the new level for an attribute, and otherwise 5."""
    return (trait.level + 1) * (10 if trait.kind is TraitKind.ATTRIBUTE else 5)


def is_armour(trait: Trait) -> bool:
    """Return whether it is Armadura, which is worn and not learnt, so that no points or experience buy it."""
    return fold(trait.name) in ARMOUR_NAMES


def _learnt(sheet: Sheet) -> list[Trait]:
    return [each for each in sheet.traits if each.kind is not TraitKind.ATTRIBUTE and not is_armour(each)]


def _without_speciality(name: str) -> str:
    return fold(name.partition("(")[0])
