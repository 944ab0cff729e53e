"""What an organiser prepared for a live game, to run it for another group."""

from collections.abc import Iterator

from django.db.models import Model, Q

from potra.table.core.copying import Copier
from potra.table.gominolas.items import HANDOVER
from potra.table.gominolas.obstacles import code_of
from potra.table.models import Game
from potra.table.models.base import new_id
from potra.table.models.organising import Recipe


def copies(game: Game, copier: Copier) -> Iterator[Model]:
    """Yield copies of how bags are filled, of the obstacles, and of the items as they stood before any play."""
    yield from map(copier.copy, Recipe.objects.filter(game=game))
    codes: set[str] = set()
    for obstacle in game.obstacles.all():
        made = copier.copy(obstacle, revealed=False, withdrawn=False)
        while code_of(made) in codes:
            made.id = new_id()
        codes.add(code_of(made))
        yield made
    npcs = set(game.characters.filter(npc=True).values_list("id", flat=True))
    handovers = map(HANDOVER.facts, game.entries.filter(kind=HANDOVER.name).order_by("-number"))
    first_given_to = {each["item"]: each["receiver"] for each in handovers}
    # Those in the players' stories come back with the roster.
    for item in game.items.filter(Q(listed_by=None) | Q(listed_by__npc=True)):
        holder = item.listed_by_id or first_given_to.get(item.id)
        holder_id = copier.new_ids[holder] if holder in npcs else None
        yield copier.copy(item, holder_id=holder_id, as_listed=item.listed_by_id is not None)
