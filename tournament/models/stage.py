from bisect import bisect_left
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules_engine.options import Rules
from tournament.formats.base import Format
from tournament.formats.plan import Section
from tournament.formats.registry import DEFAULT_FORMAT, FORMATS, format_options
from tournament.formats.tiebreaks import Tiebreak
from tournament.models.entrant import Entrant
from tournament.models.privacy import Holds, private, public
from tournament.models.settings import setting, settings_of
from tournament.models.tournament import MAX_MINUTES, Tournament

LEAGUE_POINTS = {"win": _("For a win"), "loss": _("For a loss"), "absent": _("For a no-show")}
MAX_TABLE_POINTS = 999
LONGEST_MEETING = timedelta(days=3)  # groups whose dates span more are a league


class Stage(models.Model):
    class Role(models.TextChoices):
        MAIN = "main", _("Main competition")
        REPECHAJE = "repechaje", _("Repechaje: a second chance to reach the next stage")
        CONSOLATION = "consolation", _("Consolation: for pairs who go out early")
        PLAYOFF = "playoff", _("Play-off")

    class Consoled(models.TextChoices):
        FIRST_MATCH = "first_match", _("Those who lose their first knockout match")
        GROUPS = "groups", _("Those who do not get out of the groups")
        BOTH = "both", _("Both")

    class Draw(models.TextChoices):
        SEEDED = "seeded", _("Favourites apart: the list has the strongest first")
        RANDOM = "random", _("Random")
        MIXED = "mixed", _("Some favourites apart, and the rest at random")
        GIVEN = "given", _("As given: each pair goes to the group that it names")

    class Status(models.TextChoices):
        PLANNED = "planned"
        DRAFT = "draft"
        PUBLISHED = "published"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveIntegerField()
    settles = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="playoffs")

    format = setting(
        public(models.CharField(max_length=20, default=DEFAULT_FORMAT), Holds.CODE),
        _("Format"),
        offers=lambda: [(name, _(each.title)) for name, each in FORMATS.items()],
        as_radio=True,
        shapes_the_draw=True,
    )
    format_options = setting(  # by name; see `FormatOption`
        public(models.JSONField(default=dict), Holds.CODE),
        _("Format"),
        form="by_hand",
        is_in_api=False,
        shapes_the_draw=True,
    )
    third_place = setting(
        models.BooleanField(default=False),
        _("Play a match for third place"),
        shapes_the_draw=True,
    )
    second_final = setting(
        models.BooleanField(default=True),
        _("Play a second final if the unbeaten pair loses the first"),
        shapes_the_draw=True,
    )
    group_count = setting(
        models.PositiveIntegerField(default=1),
        _("Groups"),
        _("One group is a league."),
        least=1,
        api_name="groups",
        shapes_the_draw=True,
    )
    ranked_groups = setting(  # as chosen, and null until somebody has; see `are_divisions`
        models.BooleanField(null=True, blank=True),
        _("The groups are divisions"),
        _("Every pair of a division ranks above every pair of the next."),
    )
    group_order = setting(  # names, for given groups whose own do not say which comes first
        public(models.JSONField(default=list), Holds.TEXT), _("Order of the groups"), form="by_hand"
    )
    legs = setting(
        models.PositiveIntegerField(default=1),
        _("Each two pairs meet"),
        offers=lambda: [(1, _("Once")), (2, _("Twice"))],
        shapes_the_draw=True,
    )
    swiss_rounds = setting(  # as chosen; see `Swiss.round_count`
        models.PositiveIntegerField(null=True, blank=True),
        _("Rounds"),
        _("Leave it empty for as many as leave one pair unbeaten."),
        least=1,
        api_name="rounds",
    )
    advance = setting(
        models.PositiveIntegerField(null=True, blank=True),
        _("Pairs that go on to the next stage"),
        _("With groups, from each of them. Leave it empty for the last stage."),
        least=1,
    )
    best_runners_up = setting(models.PositiveIntegerField(default=0), _("Best runners-up that also go on"))
    role = setting(
        public(models.CharField(max_length=12, choices=Role, default=Role.MAIN), Holds.CODE),
        _("What this stage is for"),
        offers=lambda: Stage.Role.choices[:-1],  # only a tie makes a play-off
        shapes_the_draw=True,
    )
    consolation_for = setting(  # if empty, the first-match losers of the main stage before it in the list
        public(models.CharField(max_length=12, choices=Consoled, blank=True), Holds.CODE),
        _("Who plays the consolation"),
        offers=lambda: [*Stage.Consoled.choices, ("", _("Those who lose their first match in the stage before it"))],
        as_radio=True,
        shapes_the_draw=True,
    )
    name = setting(public(models.CharField(max_length=60, blank=True), Holds.TEXT), _("Name, if you want one"))
    opens_by_round = setting(
        models.BooleanField(default=False), _("Open its rounds one at a time, as in a league over weeks")
    )
    minutes = setting(
        models.PositiveIntegerField(null=True, blank=True),
        _("Time limit of a match, in minutes"),
        _("Leave it empty to play with no clock."),
        least=1,
        most=MAX_MINUTES,
    )
    clocks_start_together = setting(
        models.BooleanField(default=False),
        _("The desk starts a whole round's clock at once"),
        _("Otherwise each match's clock runs from its call to a table."),
    )
    draw = setting(
        public(models.CharField(max_length=8, choices=Draw, default=Draw.SEEDED), Holds.CODE),
        _("How to draw"),
        form="draw",
        as_radio=True,
        shapes_the_draw=True,
    )
    seeded = setting(
        models.PositiveIntegerField(default=0), _("How many are favourites"), form="draw", shapes_the_draw=True
    )
    tiebreaks = setting(
        public(models.JSONField(default=list), Holds.CODE),
        _("Tiebreaks, in order"),
        _("Leave them all empty for the format's usual ones."),
        form="by_hand",
        offers=lambda: [(each.value, each.value) for each in Tiebreak],
    )
    league_points: Any = setting(  # by the keys of `LEAGUE_POINTS`
        public(models.JSONField(null=True, blank=True), Holds.CODE),
        _("League points"),
        _("They order the table, before any tiebreak."),
        form="by_hand",
    )
    walkover_score: Any = setting(
        public(models.JSONField(null=True, blank=True), Holds.CODE),
        _("Score of a walkover"),
        _("The winner's points, then the absent pair's."),
        form="by_hand",
    )
    # Each goes over the one before, and the first over the tournament's.
    options = setting(public(models.JSONField(default=dict), Holds.CODE), _("Rules"), form="by_hand")
    late_options = setting(
        public(models.JSONField(default=dict), Holds.CODE), _("Other rules in the late rounds"), form="by_hand"
    )
    late_from = setting(  # as `Match.rounds_left`
        models.PositiveIntegerField(default=1),
        _("The late rounds begin with"),
        form="late",
        offers=lambda: [(1, _("The semifinals")), (2, _("The quarter-finals"))],
    )
    final_options = setting(
        public(models.JSONField(default=dict), Holds.CODE), _("Other rules in the final"), form="by_hand"
    )

    status = public(models.CharField(max_length=10, choices=Status, default=Status.PLANNED), Holds.CODE)
    random_seed = models.PositiveBigIntegerField(null=True, blank=True)
    # What it was drawn from: the numbers of the pairs that had qualified, in seed order, and of those that had left.
    proposed = public(models.JSONField(default=list), Holds.CODE)
    left_before = public(models.JSONField(default=list), Holds.CODE)
    drawn_from = public(models.JSONField(default=list), Holds.CODE)  # the pairs' numbers as they went into the draw
    # The numbers of the matches that were byes when they were drawn, in order. See `shown_number`.
    byes = public(models.JSONField(default=list), Holds.CODE)
    edited_by_hand = models.BooleanField(default=False)
    was_redrawn = models.BooleanField(default=False)  # its draft followed a change, and the organizer is to be told
    is_kept = models.BooleanField(default=False)  # a play-off that stays although its tie is gone
    # False only in a double elimination where 0.1.0 had put two absent pairs out at their first loss.
    spares_absentees = models.BooleanField(default=True)
    # The last one generated, as `Season.as_stored` gives it.
    season: Any = private(models.JSONField(null=True, blank=True), Holds.CODE)
    # Each {"order": pairs' numbers, "method", "reason"}.
    tie_decisions = public(models.JSONField(default=list), Holds.TEXT)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_a_number")]

    def __str__(self) -> str:
        if self.name:
            return self.name
        if self.role == self.Role.PLAYOFF:
            return self.get_role_display()
        if self.role != self.Role.MAIN:
            return str(_("Repechaje") if self.role == self.Role.REPECHAJE else _("Consolation"))
        has_several_groups = self.has_several_groups and not (self.ranked_groups or self._ends_in_given_groups)
        return gettext(self.system.stage_title(has_several_groups=has_several_groups))

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "Stage":
        """Returns an unsaved stage, from the keys that the API and the adviser use."""
        renamed = {each.name_in_api: name for name, each in settings_of(cls).items()}
        fields = {renamed.get(key, key): value for key, value in settings.items()}
        options = {name: fields.pop(name) for name in format_options() if name in fields}
        return cls(format_options=options, **fields)

    def shown_number(self, number: int) -> int:
        """Returns the number by which people know a match, which counts only those that were drawn to be played.

        A bye that a late pair has filled comes after them all, so that no other match changes its number.
        """
        earlier = bisect_left(self.byes, number)
        if self.byes[earlier : earlier + 1] == [number]:
            return self._match_count - len(self.byes) + earlier + 1
        return number - earlier

    def match_label(self, number: int) -> str:
        """Returns `shown_number`, after a letter in a stage that shares the hall with the main one: "C1"."""
        letters: dict[str, str] = {self.Role.CONSOLATION: "C", self.Role.REPECHAJE: "R"}
        return f"{letters.get(self.role, '')}{self.shown_number(number)}"

    @cached_property
    def is_league(self) -> bool:
        """Returns whether its rounds are a league's jornadas, which those of one night's groups are not."""
        if not self.system.has_groups or self.is_playoff:
            return False
        is_all_of_it = self.role == self.Role.MAIN and (self.group_count == 1 or self._ends_in_given_groups)
        if is_all_of_it or self.legs > 1 or self.opens_by_round or self.season or self.ranked_groups:
            return True
        start = Coalesce("starts_at", "round__starts_at")
        days = self.matches.filter(is_postponed=False).aggregate(first=models.Min(start), last=models.Max(start))
        return days["first"] is not None and days["last"] - days["first"] > LONGEST_MEETING

    @property
    def _ends_in_given_groups(self) -> bool:
        return self.draw == self.Draw.GIVEN and self.advance is None

    @cached_property
    def _match_count(self) -> int:
        return self.matches.count()

    @cached_property
    def annulled_pairs(self) -> set[int]:
        """Returns the ids of the pairs whose results are annulled.

        It is cached for pages, so a write reads the seeds instead.
        """
        if not self.system.has_table:
            return set()
        return set(self.seeds.filter(is_annulled=True).values_list("entrant", flat=True))

    @property
    def system(self) -> Format:
        """Returns the object that says what its format does."""
        return FORMATS[self.format]

    @property
    def has_default_format(self) -> bool:
        return self.system is FORMATS[DEFAULT_FORMAT]

    @property
    def option_values(self) -> dict[str, int]:
        """Returns the value of each of its format's own options."""
        return {each.name: self.format_options.get(each.name, each.default) for each in self.system.options}

    @property
    def has_given_groups(self) -> bool:
        return self.draw == self.Draw.GIVEN

    @property
    def has_several_groups(self) -> bool:
        """Returns whether the stage has several groups. Given groups are taken to be several until they are drawn."""
        return self.group_count > 1 or (self.has_given_groups and not self.is_drawn)

    @property
    def later_rounds_start_open(self) -> bool:
        """Returns whether its rounds are open from the start. A round that waits to be paired is opened by that."""
        return not self.opens_by_round or self.system.pairs_by_round

    @property
    def is_playoff(self) -> bool:
        return self.role == self.Role.PLAYOFF

    @property
    def is_drawn(self) -> bool:
        """Returns whether the stage has a draw, as a draft or published."""
        return self.status != self.Status.PLANNED

    @property
    def is_published(self) -> bool:
        return self.status == self.Status.PUBLISHED

    def club_keys(self) -> dict[int, str]:
        return self.tournament.club_keys()

    def is_unopposed_with(self, pairs: int) -> bool:
        """Returns whether this is a repechaje with too few pairs to be played. They then go through."""
        places = self.advance if self.system.stops_at_qualifiers else None
        return self.role == self.Role.REPECHAJE and pairs <= (places or 1)

    def is_winners_side(self, section: str) -> bool:
        """Returns whether both pairs go on to the losers' side if neither turns up in that section."""
        return self.system.has_losers_side and section == Section.MAIN and self.spares_absentees

    @property
    def option_layers(self) -> tuple[dict[str, str], ...]:
        return self.options, self.late_options, self.final_options

    def rules(self, *, final: bool = False, rounds_left: int | None = None) -> Rules:
        """Returns the rules of its final, or of a match that so many rounds follow, or else its usual ones."""
        tournament, is_late = self.tournament, final or (rounds_left is not None and rounds_left <= self.late_from)
        options = tournament.options | self.options | (self.late_options if is_late else {})
        options |= self.final_options if final else {}
        return tournament.engine.rules(tournament.preset, options)


class Group(models.Model):
    """Holds pairs that are ranked together. Every stage has at least one."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="groups")
    number = models.PositiveIntegerField()
    name = public(models.CharField(max_length=60, blank=True), Holds.TEXT)  # or else it goes by a letter

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="one_group_a_number")]

    def __str__(self) -> str:
        return str(self.number)


class Seed(models.Model):
    """Stores a pair's place in a stage."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="seeds")
    group = models.ForeignKey(Group, models.CASCADE, related_name="seeds")
    number = models.PositiveIntegerField()
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="seeds")
    withdrawn = models.BooleanField(default=False)  # by stage, so that closed stages stay as they were
    is_annulled = models.BooleanField(default=False)  # it has withdrawn, and none of its matches counts in the table

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], name="one_seed_a_number"),
            models.UniqueConstraint(fields=["stage", "entrant"], name="one_seed_an_entrant"),
        ]

    def __str__(self) -> str:
        return str(self.number)


class Round(models.Model):
    """Stores a round and its date. A stage's groups share their rounds, as they share a league's nights."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    is_open = models.BooleanField(default=True)  # only an open round's matches are called
    starts_at = models.DateTimeField(null=True, blank=True)
    has_hour = models.BooleanField(default=True)  # or else `starts_at` is the start of its day
    venue = public(models.CharField(max_length=120, blank=True), Holds.TEXT)
    # Where rounds are paired one at a time: [number, wins] of each pair, best first.
    paired_from = public(models.JSONField(default=list), Holds.CODE)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return str(self.number)
