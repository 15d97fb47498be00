"""Keeping two kinds of log in step, although no append can span them.

Each log has a subscriber that changes the other: `RoundGames` makes and stops a round's games, and
`Scorekeeper` reports their ends. Both are safe to repeat, as an outbox does after a crash.
"""

from contextlib import suppress

from service import game
from service.application.errors import NoSuchGame
from service.application.lobby import opening
from service.application.services import Services
from service.application.tournaments.access import NoSuchTournament
from service.eventsourcing.errors import UnreadableLog
from service.game.table import Header, Table
from service.tournament import Command, Event, Open, Pairing, Tournament, TournamentOver
from service.tournament.aggregate import TournamentAggregate
from service.tournament.events import Dropped, Ended, Paired, Stopped, Withdrew
from service.tournament.scoring import score_of

BOT: game.Difficulty = "normal"


class RoundGames:
    def __init__(self, rami: Services) -> None:
        self._rami = rami

    def wants(self, aggregate: TournamentAggregate, event: Event) -> bool:
        if isinstance(event, Dropped):
            return bool(aggregate.tournament.dropped[-1].unscored)
        is_news_for_games = isinstance(event, Paired | Stopped | Withdrew | Ended)
        return is_news_for_games and bool(aggregate.tournament.round.unscored)

    def apply(self, aggregate: TournamentAggregate) -> None:
        tournament = aggregate.tournament
        if tournament.rounds and not tournament.round.opened and not tournament.result:
            tournament = self._open_round(tournament)
        for pairing in tournament.round.unscored:
            has_leaver = any(tournament.entrants[id] != "in" for id in pairing.player_ids)
            if has_leaver or tournament.round.stopped or tournament.result:
                self._end_game(tournament, pairing)
        for round in tournament.dropped:
            for pairing in round.unscored:
                self._end_game(tournament, pairing)

    def _open_round(self, tournament: Tournament) -> Tournament:
        """Returns the tournament as it is afterwards. It may have ended meanwhile."""
        for pairing in tournament.round.unscored:
            self._make_game(tournament, pairing)
        opened = Open(tournament.round.number, tournament.round.pairings[0].game_id)
        try:
            return self._rami.tournaments.change(tournament.id, lambda _: [opened]).tournament
        except TournamentOver:
            return self._rami.tournaments.load(tournament.id).tournament

    def _make_game(self, tournament: Tournament, pairing: Pairing) -> None:
        setup, game_id = tournament.setup, pairing.game_id
        # A table's creator may watch it, and sees no more of it than any spectator. A class's
        # tables have none, since a teacher may watch them only for as long as they teach it.
        header = Header(
            opening.new_seed(),
            setup.portal_id,
            creator=None if setup.class_id else setup.organiser_id,
            tournament_id=tournament.id,
            group_id=self._group_of(tournament, pairing),
        )
        create = game.Create(game_id, setup.level, options=setup.options, leader=pairing.leader)
        joins = [*map(game.Join, pairing.player_ids), game.Join(difficulty=BOT)][:2]
        self._rami.tables.create(game_id, header, [create, *joins])

    def _group_of(self, tournament: Tournament, pairing: Pairing) -> str | None:
        """A portal may name players of several groups. Each table is then in its first player's."""
        setup = tournament.setup
        if setup.class_id or setup.organiser_id:
            return setup.group_id
        first = self._rami.store.players.get(pairing.player_ids[0])
        return first.group_id if first else None

    def _end_game(self, tournament: Tournament, pairing: Pairing) -> None:
        def choose(table: Table) -> list[game.Command]:
            if table.game.result:
                return []
            for seat, player_id in enumerate(pairing.player_ids):
                if (presence := tournament.entrants[player_id]) != "in":
                    forfeit = game.Forfeit(seat, "resigned" if presence == "left" else "removed")
                    return [game.Leave(seat) if table.game.status == "waiting" else forfeit]
            return [game.Cancel()]

        with suppress(NoSuchGame, UnreadableLog):
            self._rami.tables.change(pairing.game_id, choose)


class Scorekeeper:
    def __init__(self, rami: Services) -> None:
        self._rami = rami

    def wants(self, table: Table, event: game.Event) -> bool:
        return isinstance(event, game.Ended) and table.header.tournament_id is not None

    def apply(self, table: Table) -> None:
        def choose(aggregate: TournamentAggregate) -> list[Command]:
            awaited = (p for p in aggregate.tournament.round.unscored if p.game_id == table.id)
            return [score_of(table.game, pairing.player_ids) for pairing in awaited]

        if table.game.result and table.header.tournament_id:
            # An unreadable tournament looks at its games itself, once it has been repaired.
            with suppress(TournamentOver, NoSuchTournament, UnreadableLog):
                self._rami.tournaments.change(table.header.tournament_id, choose)
