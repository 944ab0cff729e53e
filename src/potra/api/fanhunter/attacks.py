"""Fanhunter's attacks, declarations and wounds. They follow the house rules, F24 to F32."""

from typing import Any, Literal

from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from potra.api.common.calls import Addressed, Body, Call, Written, caller, find, view_as_written
from potra.fanhunter import WeaponKind, odds
from potra.table.core.entry_kind import EntryView
from potra.table.core.errors import bad_input
from potra.table.fanhunter import declarations, fight_views, other_actions, wounds
from potra.table.fanhunter.attacks import ATTACK
from potra.table.fanhunter.fight_state import Choice, Overruled
from potra.table.models import Scene

router = Router(tags=["fanhunter"])

Range = Literal["below", "within", "beyond"]


class OverruledIn(Body):
    level: int | None = Field(None, description="The attack's dice, before potra.")
    difficulty: int | None = None
    damage: str | None = Field(None, description="Such as `2d6+1` or `4`, in place of the weapon's and Músculos.")
    armour: int | None = None
    defence_level: int | None = None


class AimIn(Addressed):
    target: str | None = Field(None, description="A character.")
    weapon: str | None = Field(None, description="Its name on the sheet. With none the attack is unarmed.")
    weapon_kind: Literal["ranged", "short", "long", "huge"] | None = Field(
        None, description="Needed once, for a weapon whose sheet does not say it."
    )
    range: Range | None = Field(None, description="For a shot. It is `within` unless given.")
    luck: int | None = Field(None, description="For another's character, at most what its standing order allows.")
    overrule: OverruledIn | None = Field(None, description="For the masters: numbers to use instead of the sheets'.")
    text: str = Field("", description="A post, which is published at once.")
    real_dice: bool = Field(False, description="Its throws wait for their faces: see `/entries/{id}/faces`.")

    def aim(self, *targets: str) -> declarations.Aim:
        """Return how to attack, as the table takes it."""
        if self.target is not None and targets:
            raise bad_input(_("Give “target” or “targets”, not both."))
        overruled = Overruled(**self.overrule.model_dump()) if self.overrule else Overruled()
        kind = WeaponKind(self.weapon_kind) if self.weapon_kind else None
        aimed_at = targets if self.target is None else (self.target,)
        return declarations.Aim(aimed_at, self.weapon, self.range or "within", kind, overruled)


class DeclarationIn(AimIn):
    character: str | None = None
    group: str | None = Field(None, description="Each of its members who is not out does the same.")
    action: Literal["attack", "dodge", "other"]
    targets: list[str] = Field([], description="For a group, to spread its attacks over, in turn.")
    words: str = Field("", description="What the character does, for `other`.")
    round: int | None = Field(None, description="`already_resolved` if the fight is in another.")


class AttackIn(AimIn):
    character: str
    dodge: int | None = Field(None, description="The target dodges, with this much potra.")


class AttackOut(BaseModel):
    """What is hidden from you is null. `GET /entries/{id}` has the dice."""

    id: str
    attacker: str
    target: str
    weapon: str
    extra: bool = Field(description="The attack that Maestría or Precisión gives.")
    hit: bool
    total: int | None
    difficulty: int | None
    defence: int | None = Field(description="Null if it met no dodge.")
    damage: int | None = Field(description="After armour.")
    pupas_left: int | None = Field(description="The target's.")
    luck_spent: int | None
    puts_out: bool
    real_dice: bool


class DeclarationOut(BaseModel):
    id: str = Field(description="The round's entry. Turn by turn, the first entry that the choice made.")
    attacks: list[AttackOut] | None = Field(description="Null until the last choice is in. Then in acting order.")


class AttackOddsOut(BaseModel):
    dice: int
    difficulty: int | None
    by_luck: list[str] | None = Field(description="The chance of hitting with no dodge, for 0 potra and up.")
    mean_damage: str | None = Field(description="Of a hit, after armour.")


class WoundIn(Body):
    character: str
    change: int = Field(description="Negative wounds, and positive heals, up to the total.")
    reason: str = ""


class OutIn(Body):
    character: str
    out: bool = Field(True, description="False has them go on fighting, or come back.")


class DamageIn(Body):
    damage: int
    reason: str = ""


class AnswerIn(Body):
    text: str = Field("", description="A post. With none, the action is only marked as dealt with.")


def _attack_out(view: EntryView) -> dict[str, Any]:
    details = ATTACK.details(view)
    return {**view, "attacker": details["attacker"]["id"], "target": details["target"]["id"]}


@router.post("/scenes/{id}/declarations", response=DeclarationOut)
def declare(request: Call, id: str, body: DeclarationIn) -> Any:
    """Choose for a fighter or a group: sealed until the last is in, and it can be changed. Turn by turn, at once."""
    terms = body.model_dump(include={"character", "group", "luck", "words", "text", "recipients", "round", "real_dice"})
    done = declarations.declare(caller(request), id, body.action, body.aim(*body.targets), **terms)
    attacks = declarations.attacks_made(done)
    return {"id": done.value.id, "attacks": None if attacks is None else list(map(_attack_out, attacks))}


@router.post("/scenes/{id}/attacks", response=AttackOut | Written)
def attack_now(request: Call, id: str, body: AttackIn) -> Any:
    """The master throws one attack for anyone, in a fight or outside one.

    With `real_dice` it answers with the `announced_attack` that waits for the faces.
    """
    terms = body.model_dump(include={"luck", "dodge", "text", "recipients", "real_dice"})
    done = declarations.attack_now(caller(request), id, body.character, body.aim(), **terms)
    view = view_as_written(done)
    return AttackOut(**_attack_out(view)) if view["kind"] == ATTACK.name else Written.model_validate(view)


@router.get("/scenes/{id}/attack-odds", response=AttackOddsOut)
def attack_odds(
    request: Call, id: str, character: str, target: str, weapon: str | None = None, range: Range = "within"
) -> Any:
    """For the attacker's player and the masters. The odds are null where the difficulty is not yours to know."""
    viewer, scene = find(request, Scene, id)
    viewer.must_use_system("fanhunter")
    attacker, aimed_at = fight_views.known_in(viewer, scene, [character, target])
    found = fight_views.attack_odds(viewer, attacker, aimed_at, Choice("attack", weapon=weapon, range=range))
    return {
        "dice": found.terms.dice,
        "difficulty": found.difficulty,
        "by_luck": found.by_luck and list(map(odds.as_text, found.by_luck)),
        "mean_damage": None if found.mean_damage is None else odds.as_text(found.mean_damage),
    }


@router.post("/attacks/{id}/damage", response=Written)
def overrule_damage(request: Call, id: str, body: DamageIn) -> Any:
    """The master states the damage that an attack does after all. Annulling the attack undoes this too."""
    return view_as_written(wounds.overrule(caller(request), id, **body.model_dump()))


@router.post("/other-actions/{id}/answer", response=Written)
def answer_other_action(request: Call, id: str, body: AnswerIn) -> Any:
    """The master says what comes of a fighter's `other` action."""
    return view_as_written(other_actions.answer(caller(request), id, body.text))


@router.post("/scenes/{id}/wounds", response=Written)
def wound(request: Call, id: str, body: WoundIn) -> Any:
    """The master wounds or heals a character."""
    return view_as_written(wounds.wound(caller(request), id, **body.model_dump()))


@router.post("/scenes/{id}/rounds/out", response=Written)
def put_out(request: Call, id: str, body: OutIn) -> Any:
    """The master says whether a fighter is out."""
    return view_as_written(wounds.put_out(caller(request), id, **body.model_dump()))
