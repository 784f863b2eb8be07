"""Lets the state machine edit an event's details and pictures, which change no result."""

from datetime import timedelta

from django.utils import timezone

from tests.pictures import picture_file
from tournament.accounts.selectors import _scorer_by
from tournament.accounts.services.suspension import reinstate_tournament, suspend_tournament
from tournament.entrants.services import entrants, singles
from tournament.event.services import remove_picture, set_picture
from tournament.hall.services.judge_links import create_link
from tournament.models import Tournament
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import save_settings

EVENT_ACTIONS = {"describe_the_event": 1, "change_a_picture": 1, "come_alone": 2, "tick_a_player": 1, "delegate": 1}
EVENT_ACTIONS |= {"suspend_and_reinstate": 1}


class EventActions:
    seen_picture = None

    def describe_the_event(self):
        self.tournament.starts_at = self.chance.choice([None, timezone.now() + timedelta(days=3)])
        self.tournament.fee_cents = self.chance.choice([None, 0, 1250])
        self.attempt(lambda _consent: save_settings(self.tournament, "owner", fields=["starts_at", "fee_cents"]))

    def suspend_and_reinstate(self):
        """Does each twice over, which leaves it as public as it was."""
        stored = Tournament.objects.filter(pk=self.tournament.pk).values_list("is_public", "is_suspended")
        before = stored.get()
        for action, after in ((suspend_tournament, (False, True)), (reinstate_tournament, before)):
            for _time in range(2):
                self.attempt(lambda _consent, action=action: action(self.tournament, "owner"), must_work=True)
                assert stored.get() == after

    def come_alone(self):
        """Adds singles, pairs them from a page that may be old, and perhaps parts a pair. Nobody is lost or doubled."""

        def people():
            own = self.tournament.entrants.filter(name__startswith="Solo ")
            return sorted(
                (name, paid)
                for each in own
                for name, paid in zip(each.players or [each.name], each.players_paid, strict=False)
            )

        names = [f"Solo {self.steps} {letter}" for letter in "abc"[: self.chance.randint(1, 3)]]
        old_page = singles.stamp_of(singles.singles_of(self.tournament))
        self.attempt(lambda _consent: singles.add_singles(self.tournament, list(map(Pair, names)), "owner"))
        self.tournament.entrants.filter(name=names[0]).update(paid=True)
        before, seen = people(), self.chance.choice([old_page, None])
        for _time in range(2):
            self.attempt(lambda _consent: singles.pair_by_lot(self.tournament, "owner", seen))
        for pair in self.tournament.entrants.filter(name__startswith="Solo ", status="entered")[
            : self.chance.randint(0, 1)
        ]:
            self.attempt(lambda _consent, pair=pair: singles.unpair(pair, "owner"))
        assert people() == before

    def tick_a_player(self):
        """Ticks who has paid, twice over. The second time changes nothing."""
        pair, ticks = self.any_pair(), [self.chance.random() < 0.5 for _player in range(2)]
        for _time in range(2):
            pair.players_paid = ticks
            self.attempt(lambda _consent: entrants.save_details(pair, "owner", ["players_paid"]), must_work=True)
            pair.refresh_from_db()
            assert (pair.players_paid, pair.paid) == (ticks, all(ticks))

    def delegate(self):
        """Makes a link for a group, which may not be drawn yet. Its judge reaches no match of another."""
        group = self.chance.choice(["A", "B", "Alcàsser"])
        scorer = _scorer_by(create_link(self.tournament, "Delegada", [], "owner", group))
        reached = {match.group for match in self.tournament.matches.all() if scorer.covers(match)}
        assert [each.name or "AB"[each.number - 1] for each in reached] in ([], [group])

    def change_a_picture(self):
        kind, name = self.chance.choice([("logo", ""), ("sponsor", "Bar Pepe"), ("crest", "El Pilar")])
        data, seen = picture_file(self.chance.choice(["red", "blue"])), self.seen_picture
        for _time in range(self.chance.randint(1, 2)):
            self.attempt(lambda _consent: set_picture(self.tournament, kind, name, data, "owner"))
        assert self.tournament.pictures.filter(kind=kind).count() <= 1
        if seen:
            others = set(self.tournament.pictures.exclude(pk=seen.pk, digest=seen.digest))
            self.attempt(lambda _consent: remove_picture(self.tournament, seen.pk, seen.digest, "owner"))
            assert others <= set(self.tournament.pictures.all())
        self.seen_picture = self.tournament.pictures.last()
