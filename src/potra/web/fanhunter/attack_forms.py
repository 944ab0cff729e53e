"""The forms that choose a fighter's round, and the master's single attack."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from potra.errors import PotraError
from potra.fanhunter import Weapon, WeaponKind, house
from potra.table.core.viewer import Viewer
from potra.table.fanhunter import choices, fight_views
from potra.table.fanhunter.attempts import RollTerms
from potra.table.fanhunter.declarations import Aim
from potra.table.fanhunter.declared_rounds import ChoiceView
from potra.table.fanhunter.fight_state import Choice, Overruled
from potra.table.fanhunter.fight_views import Fighter, FightView
from potra.table.models import Character, Scene
from potra.table.reads.recent_entries import recent_entries
from potra.table.reads.secret_conversations import current_audience
from potra.table.systems.registry import FANHUNTER
from potra.web.common.auth import Visit
from potra.web.common.forms import Chips, Form, Line, ManyChips, Number, Text, Values, character_choices
from potra.web.fanhunter.forms import MOST_CHIPS
from potra.web.fanhunter.weapons import kind_choices
from potra.wording import explain
from potra.wording.fanhunter import range_name, weapon_label

ACTIONS = {"attack": pgettext_lazy("verb", "Attack"), "dodge": _("Dodge"), "other": _("Something else")}


class AimForm(Form):
    """A weapon and potra, with the chance that each amount buys where that may be known."""

    weapon = Chips(label=_("Weapon"), required=False)
    weapon_kind = Chips(
        label=_("What kind of weapon is it?"),
        required=False,
        choices=kind_choices,
        help_text=_("The sheet does not say. You are asked only once."),
    )
    range = Chips(
        label=_("Distance"),
        required=False,
        choices=lambda: [(each, range_name(each)) for each in house.RANGES],
        initial="within",
    )
    luck = Number(_("Potra"), least=0, blank=0, initial=0)
    more = Number(_("Potra to spend"), least=0)
    more.widget.attrs |= {"data-overrules": "luck", "placeholder": " "}
    text = Text(_("A post to go with it"), rows=3, required=False, help_text=_("It is published at once."))
    secret = forms.BooleanField(label=_("Secret: only the master and the target will know"), required=False)
    real_dice = forms.BooleanField(label=_("With real dice"), required=False)
    level = Number(_("Dice, before potra"), least=0)
    difficulty = Number(_("Difficulty"), least=1)
    damage = Line(_("Damage"), example="2d6+1", required=False)
    armour = Number(_("The target's armour"), least=0)

    viewer: Viewer
    attacker: Character | None
    # Potra in the sealed choice that this one would replace.
    held = 0

    @property
    def target_character(self) -> Character | None:
        """The target chosen so far, or the first of several."""
        raise NotImplementedError

    @property
    def dodging(self) -> bool:
        """Whether the potra is for a dodge."""
        return False

    def offer_weapons(self, attacker: Character, wanted: str | None = None) -> None:
        """Offer the attacker's weapons and bare hands, starting with the one `wanted` or else the first."""
        sheet = FANHUNTER.sheet_of(attacker)
        self.weapons = {each.name: each for each in (*sheet.weapons, sheet.weapon())}
        self.offer("weapon", [(name, weapon_label(each)) for name, each in self.weapons.items()])
        self.initial["weapon"] = wanted if wanted in self.weapons else next(iter(self.weapons))

    @property
    def chosen_weapon(self) -> Weapon | None:
        """The weapon chosen so far."""
        return self.weapons.get(self.values["weapon"]) if self.attacker else None

    @property
    def is_shot(self) -> bool:
        """Whether the distance matters."""
        weapon = self.chosen_weapon
        return weapon is not None and (weapon.kind or self.values["weapon_kind"]) == WeaponKind.RANGED

    @property
    def overruled(self) -> Overruled:
        """The numbers that the master has typed."""
        values = self.values
        return Overruled(values["level"], values["difficulty"], values["damage"] or None, values["armour"])

    @property
    def chosen_luck(self) -> int:
        """The potra typed, or else that of the button chosen."""
        return int(self.values["luck"] or 0 if self.values["more"] is None else self.values["more"])

    def aim(self, targets: Sequence[str]) -> Aim:
        """Return the attack on those targets, as the table takes it."""
        values, weapon = self.values, self.chosen_weapon
        kind = WeaponKind(values["weapon_kind"]) if weapon and not weapon.kind and values["weapon_kind"] else None
        return Aim(tuple(targets), values["weapon"] or None, values["range"] or "within", kind, self.overruled)

    @cached_property
    def preview(self) -> Values:
        """The throw's `terms`, a button for each of its `amounts` of potra, and the attack's `odds` if it has any."""
        attacker, target, weapon, odds = self.attacker, self.target_character, self.chosen_weapon, None
        if attacker is None:
            return {}
        sheet = FANHUNTER.sheet_of(attacker)
        try:
            if self.dodging or not (target and weapon and weapon.kind):
                trait = house.SHOOTING_TRAIT if self.is_shot else house.MELEE_TRAIT
                level = sheet.defence if self.dodging else sheet.level(trait)
                terms = choices.luck_terms(self.viewer, attacker, level, self.held)
            else:
                if self.overruled != Overruled():
                    self.viewer.must_be_master()
                choice = Choice("attack", None, weapon.name, self.values["range"] or "within", 0, self.overruled)
                odds = fight_views.attack_odds(self.viewer, attacker, target, choice, self.held)
                terms = odds.terms
            return {"terms": terms, "odds": odds, "amounts": self._amounts(terms, odds.by_luck if odds else None)}
        except PotraError as error:
            return {"problem": explain(error)}

    def _amounts(self, terms: RollTerms, chances: Sequence[Fraction] | None) -> list[Values]:
        most = min(terms.spendable, MOST_CHIPS)
        chosen = min(self.values["luck"] or 0, most)
        return [
            {"luck": luck, "dice": terms.dice + luck, "chance": chances and chances[luck], "chosen": luck == chosen}
            for luck in range(most + 1)
        ]


class DeclarationForm(AimForm):
    """What one fighter, or a whole group, does this round. It starts from the sealed choice, or else the last one."""

    body = "fanhunter/declaration_form.html"

    move = Chips(label=_("This round"))
    target = Chips(label=_("Target"), required=False)
    words = Line(_("What do you do?"), required=False, help_text=_("The master will say what comes of it."))
    # The round that the form was drawn for, so that a late choice is not taken for the next one's.
    round = forms.IntegerField(widget=forms.HiddenInput, required=False)
    request = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        viewer: Viewer,
        scene_id: str,
        fight: FightView,
        actors: Sequence[Fighter],
        sealed: Sequence[ChoiceView] = (),
        request: Visit | None = None,
    ) -> None:
        """With several `actors` it is their group's form. `sealed` are the choices that they have made already."""
        first = actors[0]
        self.group = first["group"] if len(actors) > 1 else None
        self.who = self.group or first["character"]
        super().__init__(reverse("declare", args=[scene_id, self.who["id"]]), request)
        self.viewer, self.fight, self.actors = viewer, fight, actors
        self.others = {
            each["character"]["id"]: each
            for each in fight["order"]
            if each not in actors and each["condition"] != "out"
        }
        self.attacker = attacker = Character.objects.get(pk=first["character"]["id"])
        self.standing_in, self.held = not viewer.controls(attacker), sealed[0]["luck"] if sealed else 0
        earlier = sealed or [last for each in actors if (last := each["last_choice"])]
        waits_for_turn = not (fight["declared"] or viewer.is_master or first["acting"])
        self.offer("move", [each for each in ACTIONS.items() if each[0] == "dodge" or not waits_for_turn])
        self._offer_targets([each["target"] for each in earlier])
        self.offer_weapons(attacker, earlier[0]["weapon"] if earlier else None)
        self.initial.update({"move": "attack", "round": fight["round"], "request": fight["request"] or ""})
        if earlier and (choice := earlier[0])["action"] in ACTIONS:
            self.initial.update({"move": choice["action"], "range": choice["range"], "words": choice["words"]})
            self.initial["more" if choice["luck"] > MOST_CHIPS else "luck"] = choice["luck"]
            self.initial["secret"] = choice["recipients"] is not None
            self.initial["real_dice"] = choice["real_dice"]
        if waits_for_turn:
            self.initial["move"] = "dodge"
        self.button = gettext("Seal my choice") if fight["declared"] else gettext("Do it")
        if self.standing_in and fight["declared"]:
            self.button = gettext("Seal it for them")

    def _offer_targets(self, earlier: Sequence[str | None]) -> None:
        """Offer the other side first. A target who is out gives way to the next of their group, as in F32."""
        enemies = [who for who, each in self.others.items() if each["npc"] != self.actors[0]["npc"]]
        groups = {each["character"]["id"]: each["group"] for each in self.fight["order"]}
        again = [each for each in dict.fromkeys(earlier) if each in self.others]
        alike = [
            who for each in earlier for who in self.others if groups[who] and groups[who] == groups.get(each or "")
        ]
        if self.group:
            spread = _("Mark several to spread the group's attacks over them.")
            self.fields["target"] = ManyChips(label=_("Targets"), required=False, help_text=spread)
            self.initial["target"] = (again or enemies)[: len(self.actors)]
        else:
            self.initial["target"] = next(iter(again or alike or enemies), None)
        self.offer(
            "target", [(who, _target_label(self.others[who])) for who in dict.fromkeys([*enemies, *self.others])]
        )

    @property
    def targets(self) -> list[str]:
        """The ids of the targets chosen so far."""
        chosen = self.values["target"] or []
        return [chosen] if isinstance(chosen, str) else list(chosen)

    @property
    def target_character(self) -> Character | None:
        return Character.objects.filter(pk__in=self.targets[:1]).first()

    @property
    def dodging(self) -> bool:
        return bool(self.values["move"] == "dodge")

    def refuse(self, error: PotraError) -> None:
        """Show the error. Sent again after reading it, the choice is for the round that is open now."""
        super().refuse(error)
        self.replace_data("round", [str(self.fight["round"])])
        self.replace_data("request", [self.fight["request"] or ""])


def _target_label(fighter: Fighter) -> str:
    name = fighter["character"]["name"]
    return f"{name} · {gettext('hurt')}" if fighter["condition"] == "hurt" else name


class AttackForm(AimForm):
    """The master's attack for anyone on anyone."""

    body = "fanhunter/attack_form.html"
    button = _("Throw the attack")

    character = forms.ChoiceField(label=_("Who attacks"), error_messages={"required": _("Choose who attacks.")})
    target = forms.ChoiceField(label=_("Target"), error_messages={"required": _("Choose whom to attack.")})
    dodges = forms.BooleanField(label=_("The target dodges"), required=False)
    dodge_luck = Number(_("Potra for the dodge"), least=0, blank=0)

    def __init__(self, request: Visit, viewer: Viewer, scene: Scene) -> None:
        super().__init__(request.path, request)
        self.viewer, self.present = viewer, {each.id: each for each in viewer.present(scene)}
        self.initial["secret"] = current_audience(viewer, scene, recent_entries(viewer, scene)) is not None
        anyone: list[Any] = [("", _("Choose…")), *character_choices(self.present.values())]
        self.offer("character", anyone)
        self.offer("target", anyone)
        self.attacker = self.present.get(self.data.get("character", ""))
        self.standing_in = self.attacker is not None and not viewer.controls(self.attacker)
        if self.attacker:
            self.offer_weapons(self.attacker)
            if self.data.get("weapon") not in self.weapons and (self.previewing or "weapon" not in self.data):
                self.replace_data("weapon", [self.initial["weapon"]])
            if "range" not in self.data:
                self.replace_data("range", ["within"])

    @property
    def target_character(self) -> Character | None:
        return self.present.get(self.values["target"])
