"""Works out what some requests would do to a tournament's pairs. A preview shows this, and the service stores it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict
from tournament.core.staleness import fingerprint
from tournament.entrants.selectors.entrants import as_pair
from tournament.models import QualifierSource, Seed, Stage, Tournament
from tournament.qualifiers.selectors.asks import PlacesRequest, RevisedSource, revise, unfinished
from tournament.qualifiers.selectors.lines import QualifierFate, QualifierLine, Roll, added_by
from tournament.qualifiers.selectors.sources import is_of
from tournament.rosters.names import search_key
from tournament.stages.selectors.progress import Progress


@dataclass(slots=True)
class QualifierPlan:
    tournament: Tournament
    stage: Stage  # the first
    revisions: list[RevisedSource]
    lines: list[QualifierLine] = field(default_factory=list)  # all the first places before the second ones
    added: set[int] = field(default_factory=set)  # the numbers of the pairs that earlier plans entered
    notices: list[str] = field(default_factory=list)  # once it is carried out

    @property
    def has_ties(self) -> bool:
        return any(revision.after.ties for revision in self.revisions)

    @property
    def seats(self) -> list[tuple[QualifierLine, QualifierLine]]:
        """Returns who gives up a seat in the draw, and who takes it."""
        return [(line.replaces, line) for line in self.lines if line.replaces and line.replaces.is_drawn]

    def keeps_on_record(self, leaving: QualifierLine) -> bool:
        """Returns whether a pair that leaves is withdrawn, and not removed: it has paid, or a draw has named it."""
        is_seated = leaving.is_drawn and all(old is not leaving for old, _new in self.seats)
        return is_seated or self.stage.is_published or bool(leaving.entrant and leaving.entrant.paid)

    @property
    def stamp(self) -> str:
        lines = [
            (each.revision.row.slug, each.place, each.fate, each.number, each.group, each.is_drawn)
            + ((each.entrant.number, each.entrant.paid, as_pair(each.entrant)) if each.entrant else ())
            + ((each.replaces.number,) if each.replaces else ())
            for each in self.lines
        ]
        return fingerprint(self.stage.status, lines, [(each.row.declined, each.row.rulings) for each in self.revisions])


def plan_for(tournament: Tournament, asks: Sequence[PlacesRequest], user: User) -> QualifierPlan:
    """Returns the plan for requests that are each of another source. While it `has_ties` it has no lines."""
    rows = list(QualifierSource.objects.filter(tournament=tournament))
    revised = [(ask, revise(_row_of(tournament, rows, ask.source), ask)) for ask in asks]
    if waiting := [ask.source for ask, revision in revised if revision is None]:
        raise unfinished(*waiting)
    progress = Progress(tournament)
    plan = QualifierPlan(tournament, progress.chain[0], [revision for _ask, revision in revised if revision])
    if not plan.has_ties:
        plan.added = added_by(rows)
        plan.lines = Roll(tournament, plan.revisions, rows, user).lines()
        _pass_places_on(plan)
        _check_seats(plan, progress)
    return plan


def _row_of(tournament: Tournament, rows: Iterable[QualifierSource], source: Tournament) -> QualifierSource:
    new = QualifierSource(tournament=tournament, slug=source.slug, source_created_at=source.created_at)
    return next((row for row in rows if is_of(row, source)), new)


def _changing_seats(plan: QualifierPlan) -> set[QualifierLine]:
    moving = (line for line in plan.lines if line.fate in (QualifierFate.MOVES, QualifierFate.GOES_BACK))
    return {line for line in moving if line.is_drawn and plan.stage.has_given_groups}


def _pass_places_on(plan: QualifierPlan) -> None:
    """Gives each pair that comes to a group the place, in the list and in the draw, of one that goes from it."""
    going: dict[tuple[str, str], list[QualifierLine]] = defaultdict(list)
    moving = _changing_seats(plan)
    for line in plan.lines:
        if line.entrant and (line.fate is QualifierFate.LEAVES or line in moving):
            left = line.revision.before.pairs.get(line.number or 0)
            group = left.into if left and line.fate is QualifierFate.LEAVES else line.entrant.group
            going[line.revision.row.slug, search_key(group)].append(line)
    for line in plan.lines:
        is_unseated = (
            line.fate in (QualifierFate.ENTERS, QualifierFate.RETURNS, QualifierFate.PRESENT, QualifierFate.MOVES)
            and not line.is_drawn
        )
        into = search_key(line.group or line.place.into)
        if (is_unseated or line in moving) and (gone := going[line.revision.row.slug, into]):
            line.replaces = gone.pop(0)
            line.group = line.replaces.entrant.group if line.replaces.entrant else line.group


def _check_seats(plan: QualifierPlan, progress: Progress) -> None:
    stage, seats, moving = plan.stage, plan.seats, _changing_seats(plan)
    if stuck := moving - ({old for old, _new in seats} & {new for _old, new in seats}):
        message = _("%(pairs)s would change groups with nobody to swap with. Take the draw back first.")
        raise Conflict("already_drawn", message % {"pairs": "; ".join(sorted(line.name for line in stuck))})
    later = Seed.objects.filter(entrant__in=[old.entrant for old, _new in seats]).exclude(stage=stage)
    has_later_rounds = stage.system.pairs_by_round and stage.matches.filter(round__number__gt=1).exists()
    if seats and (progress.has_fed_a_draw(stage) or later.exists() or has_later_rounds):
        message = _(
            "A later stage or round has been drawn, so nobody can take the seat of %(pairs)s. "
            "Take that draw back, withdraw the pair, or leave things as they are."
        )
        raise Conflict("later_stage_drawn", message % {"pairs": "; ".join(old.name for old, _new in seats)})
