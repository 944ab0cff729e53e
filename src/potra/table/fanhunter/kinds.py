"""What each viewer may see of Fanhunter's entries.

Dice are thrown in the open. What lies behind their number (level, adjustments and potra) is for the character's
player and the masters.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from potra import fanhunter, formats
from potra.table.core.entry_kind import Glance, Kind, Seen, System, allow
from potra.table.core.viewer import Viewer
from potra.table.models.record import POTRA

SYSTEM = System(
    key="fanhunter",
    title="Fanhunter",
    resource=POTRA,
    purse="pool",
    stored=TypeAdapter(fanhunter.Sheet),
    read=formats.read_fanhunter_sheet,
    write=formats.write_fanhunter_sheet,
)


def _terms(glance: Glance) -> Seen:
    facts, viewer = glance.facts, glance.viewer
    return {
        "trait": facts["trait"],
        "hide_difficulty": facts["hide_difficulty"],
        "helpers": [glance.named(each) for each in facts["cast"]],
        **allow(facts, viewer.is_master or not facts["hide_difficulty"], "difficulty"),
        **allow(facts, viewer.knows(glance.entry.character_id), "adjustments"),
    }


def _check(glance: Glance) -> Seen:
    known = glance.viewer.knows(glance.entry.character_id)
    return {
        **_terms(glance),
        **allow(glance.facts, known, "fails_automatically", "hint"),
        **allow(glance.entry.content.more, glance.viewer.is_master, "success_text", "failure_text"),
    }


def _thrown(facts: Mapping[str, Any], known: bool) -> Seen:
    return {
        **allow(facts, True, "dice", "total", "by_master", "by_deadline"),
        # Without these two, the dice would not add up to the total.
        **allow(facts["adjustments"], True, "plain", "divide_total"),
        **allow(facts, known, "level", "luck_spent", "luck_left"),
    }


def _roll(glance: Glance) -> Seen:
    known = glance.viewer.knows(glance.entry.character_id)
    # Where several were asked, one's text would tell the others what their own roll has not earned.
    told = known or not glance.facts.get("one_of_several")
    return {
        **_terms(glance),
        **_thrown(glance.facts, known),
        "outcome": glance.facts["outcome"],
        **allow(glance.entry.content.more, told, "outcome_text"),
    }


def _volunteered(glance: Glance) -> Seen:
    known = glance.viewer.knows(glance.entry.character_id)
    return {
        "trait": glance.facts["trait"],
        "post": glance.entry.follows_id,
        **allow(glance.facts, known, "adjustments"),
        **_thrown(glance.facts, known),
    }


def _round(glance: Glance) -> Seen:
    return {
        **allow(glance.facts, True, "round", "over"),
        "order": [glance.named(each) for each in glance.facts["cast"]],
    }


def _side(side: Mapping[str, Any], glance: Glance) -> Seen:
    known = glance.viewer.knows(side["character"])
    return {"character": glance.named(side["character"]), "trait": side["trait"], **allow(side, known, "adjustments")}


def _contest(glance: Glance) -> Seen:
    sealed = {turn.character_id: turn.sealed for turn in glance.turns}
    sides = []
    for side in glance.facts["sides"]:
        choice = sealed.get(side["character"])
        # Not even a master sees a player's sealed potra: they may be running a rival (F22).
        own = glance.viewer.runs(glance.characters[side["character"]])
        sides.append(
            {
                **_side(side, glance),
                "sealed": choice is not None,
                **allow(choice or {}, True, "withdrew"),
                **allow(choice or {}, own, "luck"),
            }
        )
    answer = glance.answer
    result = _result(answer.facts, glance) if answer and answer.kind == "contest_roll" else None
    return {"round": glance.facts["round"], "sides": sides, "result": result}


def may_go_again(viewer: Viewer, result: Mapping[str, Any]) -> bool:
    """After a tie, the master or any of those who tied may call the next round (F20)."""
    tied = result["leaders"] if result["outcome"] == "tie" else ()
    return any(viewer.knows(result["sides"][index]["character"]) for index in tied)


def _result(facts: Mapping[str, Any], glance: Glance) -> Seen:
    return {
        **allow(facts, True, "round", "outcome", "winner", "leaders", "totals"),
        "sides": [
            {**_side(side, glance), **_thrown(side, glance.viewer.knows(side["character"]))} for side in facts["sides"]
        ],
        "next_round": glance.sequel.id if glance.sequel else None,
        "may_go_again": glance.sequel is None and not glance.annulled and may_go_again(glance.viewer, facts),
    }


KINDS = {
    "check": Kind(_check, request=True),
    "roll": Kind(_roll, annullable=True),
    "volunteered_roll": Kind(_volunteered, request=True, annullable=True),
    "judgement": Kind(_roll, annullable=True),
    "round": Kind(_round),
    "contest": Kind(_contest, request=True),
    "contest_roll": Kind(lambda glance: _result(glance.facts, glance), annullable=True),
}
