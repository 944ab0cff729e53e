"""Who is awaited in a scene and since when, as far as one reader may know."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from potra.names import alphabetical
from potra.table.core.command import command
from potra.table.core.entry_kind import EntryView, Named
from potra.table.core.errors import Forbidden
from potra.table.core.recorder import Recorder
from potra.table.core.viewer import Viewer, Viewers
from potra.table.models import Scene, Seat
from potra.table.models.news import Absence, Bookmark
from potra.table.models.rounds import Tracker
from potra.table.news import absences
from potra.table.news.replies import OwedReply, Player, owed_replies
from potra.table.play.bookmarks import bookmark_of, number_of
from potra.table.reads import timeline
from potra.table.reads.recent_entries import RecentEntries, recent_entries


@dataclass
class Wait:
    """What a scene is waiting for from one person. With no `characters` it is the masters."""

    characters: list[Named]
    yours: bool = False
    away: Absence | None = None
    reply: OwedReply | None = None
    requests: list[EntryView] = field(default_factory=list)
    # When their turn in a fight's round began.
    fighting: datetime | None = None

    @property
    def since(self) -> datetime:
        """When the oldest of these waits began."""
        asked: list[datetime] = [each["at"] for each in self.requests]
        return min(filter(None, [self.reply.since if self.reply else None, self.fighting, *asked]))

    @property
    def or_earlier(self) -> bool:
        """Whether it may have begun before the entries that were read."""
        return self.reply is not None and self.reply.or_earlier


@dataclass
class ParticipantRows:
    """The rows that `Participants` is made from. A character is its id, name, seat and whether it is retired."""

    seats: list[Seat] = field(default_factory=list)
    characters: list[tuple[str, str, str | None, bool]] = field(default_factory=list)
    fights: list[Tracker] = field(default_factory=list)
    # By limited scene. One that is missing is looked up when it is needed.
    casts: dict[str, set[str]] = field(default_factory=dict)


class Participants:
    """The people at a game, loaded once for all its scenes. An `open` one knows only what everyone there knows."""

    def __init__(self, viewer: Viewer, *, open: bool = False, rows: ParticipantRows | None = None) -> None:
        rows = rows or _participant_rows(viewer, open)
        self.viewer, self._casts = viewer, rows.casts
        self.seats = {each.id: each for each in rows.seats}
        self.masters = [each.id for each in self.seats.values() if each.role == Seat.Role.MASTER]
        self.away = {each.seat_id: each for each in absences.current(self.seats.values())}
        players = {each.id for each in self.seats.values() if each.account_id and each.id not in self.masters}
        self.seat_of: dict[str, str | None] = {}
        self.played: dict[str, list[Named]] = defaultdict(list)
        for id, name, seat, retired in sorted(rows.characters, key=lambda row: alphabetical(row[1])):
            self.seat_of[id] = seat if seat in players else None
            if seat and seat in players and not retired:
                self.played[seat].append({"id": id, "name": name})
        self.fights = {each.scene_id: each for each in rows.fights}

    def playing_in(self, scene: Scene) -> dict[str, list[Named]]:
        """Return each player's characters in a scene, by seat."""
        if not scene.limited:
            return self.played
        if scene.id not in self._casts:
            self._casts[scene.id] = set(scene.cast.values_list("id", flat=True))
        cast = self._casts[scene.id]
        present = {seat: [each for each in own if each["id"] in cast] for seat, own in self.played.items()}
        return {seat: own for seat, own in present.items() if own}

    def waits(
        self, scene: Scene, recent: RecentEntries, pending: Iterable[EntryView], bookmarks: Mapping[str, Bookmark]
    ) -> list[Wait]:
        """Return who is awaited in a scene, the longest wait first."""
        playing = self.playing_in(scene)
        players = [
            Player(seat, [each["id"] for each in self.played[seat]], self.seats[seat].created, seat in self.away)
            for seat in playing
        ]
        found: dict[str | None, Wait] = {}
        for seat, owed in ({} if scene.closed else owed_replies(recent, players, self.masters, bookmarks)).items():
            found[seat] = self._wait(seat, playing[seat] if seat else [])
            found[seat].reply = owed
        for request in pending:
            for turn in request["awaiting"]:
                wait = self._wait_for(turn["character"], found)
                if not wait.requests or wait.requests[-1] is not request:
                    wait.requests.append(request)
        if (fight := self.fights.get(scene.id)) and not scene.closed:
            self._wait_for({"id": fight.acting.id, "name": fight.acting.name}, found).fighting = fight.since
        return sorted(found.values(), key=lambda each: each.since)

    def awaits_viewer(self, character_id: str | None) -> bool:
        """Return whether a turn of that character, or with None of the masters, is a wait for this reader."""
        return self._wait(self._person(character_id), []).yours

    def _person(self, character_id: str | None) -> str | None:
        # Who plays a hidden character is not for this reader to learn, so it stands alone.
        return self.seat_of.get(character_id, character_id) if character_id else None

    def _wait_for(self, character: Named | None, found: dict[str | None, Wait]) -> Wait:
        key = self._person(character["id"] if character else None)
        wait = found[key] = found.get(key) or self._wait(key, [])
        if key and character and character not in wait.characters:
            wait.characters.append(character)
        return wait

    def _wait(self, seat: str | None, characters: list[Named]) -> Wait:
        if seat:
            return Wait(
                list(characters),
                any(self.seat_of.get(each) == seat for each in self.viewer.plays),
                self.away.get(seat),
            )
        seated = [self.away.get(each) for each in self.masters if self.seats[each].account_id]
        away = [each for each in seated if each]
        first_back = min(away, key=lambda each: each.until) if away and len(away) == len(seated) else None
        return Wait([], self.viewer.is_master, first_back)


def participants_of(viewers: Viewers) -> dict[str, Participants]:
    """Return the participants of each of someone's games, by the game's id, in four queries."""
    rows = {game: ParticipantRows() for game in viewers.by_game}
    for seat in Seat.objects.filter(game__in=rows).select_related("absence"):
        rows[seat.game_id].seats.append(seat)
    for row in viewers.characters().values_list("game", "id", "name", "seat_id", "retired"):
        rows[row[0]].characters.append(row[1:])
    for fight in _turn_by_turn().filter(game__in=rows):
        rows[fight.game_id].fights.append(fight)
    for game, scene, character in Scene.objects.filter(game__in=rows, limited=True).values_list("game", "id", "cast"):
        rows[game].casts.setdefault(scene, set()).update(filter(None, [character]))
    return {game: Participants(viewer, rows=rows[game]) for game, viewer in viewers.by_game.items()}


def in_scene(
    participants: Participants, scene: Scene, pending: Iterable[EntryView], recent: RecentEntries | None = None
) -> list[Wait]:
    """Return who is awaited in a scene. Its recent entries are loaded unless they are given."""
    return participants.waits(scene, recent or recent_entries(participants.viewer, scene), pending, _bookmarks(scene))


def public_waits(viewer: Viewer, scene: Scene) -> list[Wait]:
    """Return who is awaited as far as someone in on no secret knows, since it is to be pasted into a group chat."""
    if scene.limited:
        return []
    pending = [each for each in timeline.pending(viewer, scene) if each["recipients"] is None]
    recent = recent_entries(viewer, scene, openly=True)
    return Participants(viewer, open=True).waits(scene, recent, pending, _bookmarks(scene))


@command(Scene)
def pass_turn(recorder: Recorder, scene: Scene, upto: str | None = None) -> Scene:
    """Say “nothing to add” as far as `upto`, so that a post which came meanwhile is still owed a reply."""
    viewer = recorder.viewer
    participants = Participants(viewer)
    if not viewer.is_master and viewer.seat.id not in participants.playing_in(scene):
        raise Forbidden(_("You are only watching this scene, so nobody is waiting for you."))
    number, bookmark = number_of(viewer, scene, upto), bookmark_of(viewer, scene)
    in_the_open = recent_entries(viewer, scene, openly=True)
    before = participants.waits(scene, in_the_open, (), _bookmarks(scene))
    bookmark.passed, bookmark.passed_at = max(bookmark.passed, number), timezone.now()
    bookmark.save()
    # Passing on a whisper must not so much as stir the others' pages.
    noticed = participants.waits(scene, in_the_open, (), _bookmarks(scene)) != before
    recorder.notify(scene, None if noticed else viewer.plays)
    return scene


def _turn_by_turn() -> QuerySet[Tracker]:
    """Return the fights that wait for one fighter. A round that is declared at once waits as any request does."""
    return Tracker.objects.filter(request__turns=None).select_related("acting").defer("acting__sheet", "state")


def _bookmarks(scene: Scene) -> dict[str, Bookmark]:
    return {each.seat_id: each for each in Bookmark.objects.filter(scene=scene, passed_at__isnull=False)}


def _participant_rows(viewer: Viewer, open: bool) -> ParticipantRows:
    known = viewer.characters().filter(hidden=False) if open else viewer.characters()
    return ParticipantRows(
        list(Seat.objects.filter(game=viewer.game).select_related("absence")),
        list(known.values_list("id", "name", "seat_id", "retired")),
        # Most games have no fight, and then selecting the fighter too costs more than it saves.
        list(_turn_by_turn().select_related(None).defer(None).filter(game=viewer.game).prefetch_related("acting")),
    )
