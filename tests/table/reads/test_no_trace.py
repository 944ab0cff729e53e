"""A secret leaves no trace.

One history is played twice, with its secrets and without them. Ids, dice and the clock are fixed for each step, so the
rival, who is in on none of them, must get the same bytes from every page and route, and hear of the same changes.
"""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from potra.table.core import events
from potra.table.core.recorder import Recorder
from potra.table.models import Seat, base
from potra.table.play import image_encoding, pictures
from potra.table.reads import search, timeline
from tests.support import cast
from tests.support.effort import EFFORT
from tests.support.fetching import everything
from tests.table.play.test_pictures import saved

PICTURE = image_encoding.encode(saved())
START = datetime.now(UTC) + timedelta(hours=1)


class _AnyMoment(type):
    def __instancecheck__(cls, value):
        return isinstance(value, datetime)


class Clock(metaclass=_AnyMoment):
    """Stands in for `datetime` where Django reads the time."""

    stopped_at = START

    @classmethod
    def now(cls, tz):
        return cls.stopped_at


class Story:
    """Steps named `open_…` are for everyone. The rival must never learn of those named `secret_…`."""

    def __init__(self, table, system):
        self.table, self.system = table, system
        self.master, self.player, self.rival = table.master, table.player, table.rival
        self.made, self.shared = defaultdict(list), []

    def note(self, subject, made):
        self.made[subject].append(made)
        return made

    def write(self, person, scene=None, **more):
        return person.post(f"/scenes/{scene or self.table.scene}/posts", text="Una palabra", **more)["id"]

    def begin(self, scene=None, **more):
        """Leave something pending for the hero, or of theirs."""
        route, hero = f"/scenes/{scene or self.table.scene}", self.table.hero
        if self.system == "gm":
            return self.player.post(f"{route}/actions", character=hero, skill="Labia", reason="palabra", **more)["id"]
        terms = {"trait": "sigilo", "difficulty": 6, "success_text": "palabra", "failure_text": "palabra"}
        return self.master.post(f"{route}/checks", character=hero, reason="palabra", deadline_in=9**6, **terms, **more)[
            "id"
        ]

    def settle(self, request):
        if self.system == "gm":
            return self.master.post(f"/actions/{request}/verdict", difficulty=3)["id"]
        return self.player.post(f"/checks/{request}/roll")["id"]

    def open_post(self):
        self.write(self.master)

    def open_post_by_the_rival(self):
        self.write(self.rival)

    def open_request(self):
        self.begin()

    def open_roll(self):
        self.settle(self.begin())

    def open_scene(self):
        self.note("scenes", self.master.post(f"/games/{self.table.game}/scenes", title="Abierta")["id"])

    def open_reading(self):
        self.rival.page(f"/scenes/{self.table.scene}")

    def shelve(self, **more):
        return self.master.post(f"/games/{self.table.game}/material", title="Una palabra", text="palabra", **more)["id"]

    def open_material(self):
        self.shared = [self.note("material", self.shelve())]
        self.master.post(f"/scenes/{self.table.scene}/reveals", material=self.shared[0])

    def secret_material(self):
        picture = self.note("pictures", pictures.upload(self.master.caller, self.table.game, PICTURE).value.id)
        material = self.note("material", self.shelve(pictures=[picture], pinned=len(self.made["material"]) < 8))
        # What the rival has can also be given to others, and shown to them, unnoticed.
        for each in (material, *self.shared):
            self.master.post(f"/scenes/{self.table.scene}/reveals", material=each, recipients=[self.table.hero])
            self.master.post(f"/material/{each}/edit", readers=[self.table.hero])
        self.master.post(f"/material/{material}/edit", text="Más palabras")
        self.master.post(f"/material/{self.shelve()}/delete")

    def secret_post(self):
        post = self.note("entries", self.write(self.master, recipients=[]))
        self.master.post(f"/entries/{post}/widen", recipients=[self.table.hero])
        self.write(self.player, reply_to=post)

    def secret_picture(self):
        picture = self.note("pictures", pictures.upload(self.player.caller, self.table.game, PICTURE).value.id)
        post = self.write(self.player, recipients=[], pictures=[picture])
        self.player.post(f"/entries/{post}/edit", notes="Otra palabra")

    def secret_free_roll(self):
        self.master.post(f"/scenes/{self.table.scene}/rolls", expression="2d6", reason="palabra", recipients=[])

    def secret_request(self):
        self.note("entries", self.begin(recipients=[]))

    def secret_roll_annulled(self):
        self.master.post(f"/entries/{self.settle(self.begin(recipients=[]))}/annul", reason="palabra")

    def secret_roll_for_the_rival(self):
        if self.system == "fh":
            terms = {"character": self.table.foe, "trait": "sigilo", "difficulty": 6, "unseen": True}
            self.master.post(f"/scenes/{self.table.scene}/checks", **terms)

    def secret_contest(self):
        route, hero, npc = f"/scenes/{self.table.scene}", self.table.hero, self.table.npc
        if self.system == "fh":
            sides = [{"character": each, "trait": "sigilo"} for each in (hero, npc)]
            contest = self.master.post(f"{route}/contests", sides=sides, recipients=[])["id"]
            self.player.post(f"/contests/{contest}/seal", luck=0)
        else:
            self.master.post(
                f"{route}/actions",
                character=npc,
                skill="Pelea",
                move="attack",
                target=hero,
                obligatory=0,
                recipients=[],
            )

    def secret_scene(self):
        scene = self.master.post(f"/games/{self.table.game}/scenes", title="Aparte", cast=[self.table.hero])["id"]
        self.write(self.player, self.note("scenes", scene))
        self.begin(scene)
        self.master.post(f"/scenes/{scene}/move", before=self.table.scene)
        self.master.post(f"/scenes/{scene}/edit", closed=True)

    def secret_npc(self):
        sheet = cast.GUARDIA if self.system == "fh" else cast.MAYORDOMO
        npc = self.master.post(f"/games/{self.table.game}/characters", sheet=sheet, npc=True, hidden=True)["id"]
        self.note(
            "pictures", pictures.set_portrait(self.master.caller, self.note("characters", npc), PICTURE).value.portrait
        )
        self.write(self.master, character=npc, recipients=[self.table.hero])

    def secret_roll_unasked(self):
        if self.system == "fh":
            terms = {"trait": "sigilo", "text": "Una palabra", "recipients": []}
            roll = self.player.post(f"/scenes/{self.table.scene}/volunteered-rolls", **terms)["id"]
            self.master.post(f"/volunteered-rolls/{roll}/judge", difficulty=6, outcome_text="palabra")

    def open_story(self):
        if self.system == "gm":
            self.master.post(f"/characters/{self.table.hero}/story", header="Descripción", text="Una palabra")
            self.master.post(f"/games/{self.table.game}/story/release", released=True)

    def secret_story(self):
        if self.system == "gm":
            for character, header in ((self.table.hero, "Secreto"), (self.table.foe, "Tramas")):
                self.master.post(f"/characters/{character}/story", header=header, text="palabra")
            self.player.post(f"/characters/{self.table.hero}/epilogue", text="palabra")

    def secret_award(self):
        self.master.post(f"/characters/{self.table.hero}/awards", amount=1, reason="palabra")


STEPS = [name for name in vars(Story) if name.startswith(("open_", "secret_"))]
OPEN = [name for name in STEPS if name.startswith("open_")]
SECRET = [name for name in STEPS if name not in OPEN]
ALL_IN_TURN = [step for place, secret in enumerate(SECRET) for step in (OPEN[place % len(OPEN)], secret)]


def play(table, system, steps, *, keep, ask_for=None):
    """What the rival hears and can fetch after those of the steps that are kept. Nothing of it lasts."""
    story, heard, chance = Story(table, system), [], random.Random()
    rival = Seat.objects.get(account=table.rival.account).id
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():
        patch.setattr(timeline, "PAGE", 4)
        patch.setattr(search, "PAGE", 4)
        patch.setattr(base, "secrets", SimpleNamespace(token_bytes=chance.randbytes))
        patch.setattr(Recorder, "dice", SimpleNamespace(face=lambda sides: chance.randint(1, sides)))
        patch.setattr(timezone, "datetime", Clock)
        stop = events.listen(lambda change: (change.seats is None or rival in change.seats) and heard.append(place))
        try:
            for place, step in enumerate(steps):
                chance.seed(place)
                Clock.stopped_at = START + timedelta(minutes=place)
                if keep(step):
                    getattr(story, step)()
        finally:
            stop()
        # One of each will do, and keeps the test quick.
        some = {subject: sorted({made[0], made[-1]}) for subject, made in story.made.items() if made}
        ask_for = ask_for or some | {"pictures": story.made["pictures"]}
        fetched = everything(table.rival, table, **ask_for)
        transaction.set_rollback(True)
    return heard, fetched, ask_for


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["fh", "gm"])
@settings(max_examples=EFFORT, suppress_health_check=list(HealthCheck), phases=[Phase.explicit, Phase.generate])
@given(steps=st.lists(st.sampled_from(STEPS), min_size=6, max_size=14).filter(lambda steps: {*steps} & {*SECRET}))
@example(steps=ALL_IN_TURN)
def test_secrets_change_nothing_that_another_player_can_fetch(request, system, steps):
    table = request.getfixturevalue(system)
    heard, fetched, asked = play(table, system, steps, keep=lambda step: True)
    heard_without, fetched_without, _ = play(table, system, steps, keep=OPEN.__contains__, ask_for=asked)
    assert heard == heard_without
    assert fetched.keys() == fetched_without.keys()
    for address in fetched:
        assert fetched[address] == fetched_without[address], address


def test_the_comparison_notices_what_is_not_secret(fh):
    heard, fetched, _ = play(fh, "fh", ["open_post"], keep=lambda step: True)
    heard_without, fetched_without, _ = play(fh, "fh", ["open_post"], keep=lambda step: False)
    changed = {address.partition("?")[0] for address in fetched if fetched[address] != fetched_without[address]}
    assert (heard, heard_without) == ([0], [])
    for prefix in ("", "/api/v1"):
        assert changed >= {f"{prefix}/games/{fh.game}/book", f"{prefix}/games/{fh.game}/search", f"{prefix}/news"}
    assert changed >= {f"/scenes/{fh.scene}", f"/api/v1/scenes/{fh.scene}/entries"}
