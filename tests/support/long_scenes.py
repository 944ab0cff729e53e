"""A scene of any length, for benchmarks/size.py and its test: one round of real play, copied over and over."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from potra.table.models import Content, Entry, Recipient
from potra.table.models.base import new_id
from potra.table.models.news import Bookmark
from tests.support import cast
from tests.support.tables import Person, seat

ROUND = 10


@dataclass
class Long:
    """`lurker` has a character, and has never posted."""

    people: dict[str, Person]
    scene: str
    # Posts that everyone sees, at the same point of a round.
    first: str
    middle: str
    last: str

    def visits(self):
        """Who, what, the path, and the entry that they have read up to."""
        scene = f"/scenes/{self.scene}"
        for who in self.people:
            yield who, "first page", f"{scene}?at={self.first}", self.last
            yield who, "middle page", f"{scene}?at={self.middle}", self.last
            yield who, "last page", scene, self.last
            yield who, "novedades, up to date", "/news", self.last
            yield who, "novedades, all unread", "/news", None
            yield who, "jump to the first unread", f"{scene}/unread", None

    def read(self, who, upto):
        Bookmark.objects.filter(scene=self.scene).delete()
        if upto:
            self.people[who].post(f"/scenes/{self.scene}/read", upto=upto)


def long_scene(system, size):
    sheets = (
        (cast.CHISPAS, cast.BIGOTES, cast.GUARDIA)
        if system == "fanhunter"
        else (cast.BEGONA, cast.INIGO, cast.MAYORDOMO)
    )
    master = Person.master(f"{system} {size}")
    game = master.post("/games", name="La partida", system=system)["id"]
    hero, foe, quiet = (master.post(f"/games/{game}/characters", sheet=sheet)["id"] for sheet in sheets)
    scene = master.post(f"/games/{game}/scenes", title="La escena")["id"]
    player, rival, lurker = seat(master, hero, "Pablo"), seat(master, foe, "Rosa"), seat(master, quiet, "Luis")

    def say(person, **more):
        person.post(f"/scenes/{scene}/posts", text="—¿Quién anda ahí? —La puerta **cruje**.\n" * 8, **more)

    say(master)
    say(player)
    say(rival, recipients=[])
    say(master, recipients=[foe])
    if system == "fanhunter":
        check = master.post(f"/scenes/{scene}/checks", character=hero, trait="Reflejos", difficulty=10)["id"]
        player.post(f"/checks/{check}/roll", luck=0)
    else:
        action = player.post(f"/scenes/{scene}/actions", character=hero, characteristic="FUE", eat=3)["id"]
        master.post(f"/actions/{action}/verdict", difficulty=5)
    rival.post(f"/scenes/{scene}/rolls", expression="2d6 + 3")
    say(master, recipients=[hero])
    say(rival)
    say(master)
    repeat(scene, size // ROUND - 1)
    ids = Entry.objects.filter(scene=scene).order_by("number").values_list("id", flat=True)
    people = {"master": master, "player": player, "lurker": lurker}
    return Long(people, scene, ids[0], ids[size // ROUND // 2 * ROUND], ids[size - 1])


@transaction.atomic
def repeat(scene, times):
    played = list(Entry.objects.filter(scene=scene).order_by("number").values())
    assert len(played) == ROUND
    contents = list(Content.objects.filter(entry__scene=scene).values())
    recipients = list(Recipient.objects.filter(entry__scene=scene).values("entry_id", "character_id"))
    number = Entry.objects.filter(game=played[0]["game_id"]).aggregate(last=Max("number"))["last"]
    rows = {Entry: [], Content: [], Recipient: []}
    for _ in range(times):
        ids = {each["id"]: new_id() for each in played}
        for each in played:
            number += 1
            changed = {"id": ids[each["id"]], "number": number, "answers_id": ids.get(each["answers_id"])}
            rows[Entry].append(Entry(**each | changed))
        for model, originals in ((Content, contents), (Recipient, recipients)):
            rows[model] += [model(**each | {"entry_id": ids[each["entry_id"]]}) for each in originals]
    for model, made in rows.items():
        model.objects.bulk_create(made, batch_size=2_000)
