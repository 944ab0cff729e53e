"""Whether a request that still waits holds all that its answer will need. A fault is raised, as in any replay."""

from collections.abc import Callable, Sequence

from potra import fanhunter
from potra.fanhunter import Adjustments
from potra.limits import whole
from potra.table.core.replay import Facts, Replay
from potra.table.gominolas.replay import total_of
from potra.table.models import Entry, Turn
from potra.table.systems.registry import KINDS


def hear(replay: Replay, request: Entry, turns: Sequence[Turn]) -> None:
    _must(KINDS[request.kind].request, "kind")
    _must(request.character_id or request.kind in ("contest", "bidding"), "character")
    _NEEDS.get(request.kind, _unsealed)(replay, turns)


def _must(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


def _adjustments(terms: Facts) -> Adjustments:
    _must(isinstance(terms["trait"], str), "trait")
    return Adjustments(**terms["adjustments"])


def _check(replay: Replay, turns: Sequence[Turn]) -> None:
    _adjustments(replay.facts)
    whole(replay.facts["difficulty"], "difficulty", least=1)
    _must({"hide_difficulty", "cast", "one_of_several"} <= replay.facts.keys(), "facts")
    _must([(turn.character_id, turn.sealed) for turn in turns] == [(replay.character, None)], "turns")


def _contest(replay: Replay, turns: Sequence[Turn]) -> None:
    asked = {side["character"]: _adjustments(side) for side in replay.facts["sides"]}
    _must(list(asked) == replay.facts["cast"], "cast")
    whole(replay.facts["round"], "round", least=1)
    for turn in turns:
        adjustments, choice = asked[turn.character_id], turn.sealed
        if choice is not None and not choice.get("withdrew"):
            fanhunter.Side(choice["level"], choice["luck"], None, adjustments).cost()
            _must(choice["hand"].keys() <= {"by_master", "by_deadline"}, "hand")


def _efforts(replay: Replay, turns: Sequence[Turn]) -> None:
    for turn in turns:
        _must(turn.character_id and turn.character_id in (replay.character, *replay.facts["cast"]), "turns")
        if turn.sealed not in (None, {"eat": 0}) and not turn.sealed.get("luck"):
            total_of(replay, turn.sealed, None)


def _action(replay: Replay, turns: Sequence[Turn]) -> None:
    _must(all(turn.character_id in (None, replay.facts["target"]) for turn in turns), "target")
    _unsealed(replay, turns)


def _unsealed(replay: Replay, turns: Sequence[Turn]) -> None:
    _must(all(turn.sealed is None for turn in turns), "turns")


_NEEDS: dict[str, Callable[[Replay, Sequence[Turn]], None]] = {
    "check": _check,
    "contest": _contest,
    "action": _action,
    **dict.fromkeys(("opposition", "strike", "bidding"), _efforts),
}
