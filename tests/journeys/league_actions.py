"""Gives the state machine actions on given groups and on discipline."""

from rules_engine.sides import Side
from tournament.entrants.services import annulments, groups, lineups, withdrawals
from tournament.models import Adjustment, Match
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import adjustments, divisions

GIVEN = {"format": "groups", "draw": "given", "advance": 1, "best_runners_up": 1, "tiebreaks": ["wins"]}
TOWNS = ("L'Alcúdia", "Alcàsser")
ACTIONS = {"adjust": 4, "annul": 3, "regroup": 2, "record_who_played": 1, "rank_the_groups": 1}


def town_of(number):
    return TOWNS[number % 3 == 0]


def _league_points(stage, summaries, entrant):
    points = stage.league_points
    if not points:
        return 0
    own = [(each, seat) for each in summaries for seat in each.seats if seat.entrant_id == entrant]
    ended = [(each, seat) for each, seat in own if each.is_done or each.is_bye]
    kinds = ["win" if each.is_bye or seat.won else "absent" if each.is_walkover else "loss" for each, seat in ended]
    added = stage.adjustments.filter(entrant=entrant, figure="league_points")
    return sum(points[kind] for kind in kinds) + sum(each.amount for each in added)


class LeagueActions:
    def adjust(self):
        stage, made = self.any_stage(), list(Adjustment.objects.filter(stage__tournament=self.tournament))
        if made and self.chance.random() < 0.3:
            gone = self.chance.choice(made)
            self.attempt(lambda _consent: adjustments.remove_adjustment(gone.stage, gone.pk, "owner"), must_work=True)
        else:
            entrant, figure = self.any_pair(), self.chance.choice(Adjustment.Figure.values)
            amount = self.chance.choice([-2, -1, 1])
            self.attempt(
                lambda _consent: adjustments.adjust(stage, entrant, figure, amount, "Va arribar tard", "owner")
            )
        self.check_tables_add_up()

    def annul(self):
        entrant = self.any_pair()
        if entrant.seeds.filter(is_annulled=True).exists():
            self.attempt(lambda _consent: annulments.restore_results(entrant, "owner"), must_work=True)
        elif Progress(self.tournament).published:
            self.attempt(lambda _consent: withdrawals.withdraw(entrant, "owner", annul=True), must_work=True)
        self.check_tables_add_up()

    def regroup(self):
        entrant, other = self.any_pair(), self.any_pair()
        changes = [
            lambda: groups.move_pairs(self.tournament, [entrant.number], other.group, "owner"),
            lambda: groups.rename_group(self.tournament, entrant.group, entrant.group.swapcase(), "owner"),
        ]
        self.attempt(lambda _consent: self.chance.choice(changes)())
        for table in map(Progress(self.tournament).standings, self.tournament.stages.filter(draw="given")):
            named = dict(self.tournament.entrants.values_list("pk", "group"))
            moved = [pk for pk, each in table.members.items() if each.group_given.lower() != named[pk].lower()]
            assert not moved or table.stage.is_published, "a draft has a pair in a group that it does not name"

    def rank_the_groups(self):
        stage, are_ranked = self.any_stage(), self.chance.random() < 0.6
        changes = [
            lambda: divisions.rank_groups(stage, are_ranked, "owner", confirmed=True),
            lambda: divisions.put_above(stage, *self.chance.sample(TOWNS, 2), "owner", confirmed=True),
        ]
        self.attempt(lambda _consent: self.chance.choice(changes)())

    def record_who_played(self):
        if summary := self.any_summary():
            match, side = Match.objects.get(pk=summary.id), self.chance.choice(list(Side))
            players = self.chance.choice([[], [f"Empar Lluís {side}", f"Vicent Ibáñez {side}"]])
            self.attempt(lambda _consent: lineups.record_lineups(match, {side: players}, "owner"))

    def check_tables_add_up(self):
        """Checks the tables against the listed matches, which the tables do not read."""
        progress = Progress(self.tournament)
        for stage in (each for each in progress.published if each.system.has_table):
            table, out = (
                progress.standings(stage),
                set(stage.seeds.filter(is_annulled=True).values_list("entrant", flat=True)),
            )
            counted = [each for each in table.summaries if out.isdisjoint(seat.entrant_id for seat in each.seats)]
            winners = [seat.entrant_id for each in counted if (seat := each.a if each.is_bye else each.winning_seat)]
            for row in (row for rows in table.tables.values() for row in rows):
                added = stage.adjustments.filter(entrant=row.entrant, figure="wins").exclude(entrant__in=out)
                assert row.record.wins == winners.count(row.entrant) + sum(each.amount for each in added)
                assert row.record.league_points == _league_points(stage, counted, row.entrant) or row.entrant in out

    def any_pair(self):
        return self.chance.choice(self.tournament.entrants.all())
