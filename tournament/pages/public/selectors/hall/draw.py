"""Shows a draw that has been made, one pair at a time, as if from a drum."""

from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournament.core.words.pairs import Named
from tournament.models import Stage
from tournament.pages.public.selectors.hall.slides import shared_out
from tournament.stages.selectors.progress import Progress

PAIRS_A_BOX = 8
MATCHES_A_SLIDE, GROUPS_A_SLIDE = 8, 4


class DrawBox(NamedTuple):
    title: str
    pairs: list[Named | None]  # none for one that has yet to come out


class DrawSlides:
    def __init__(self, progress: Progress) -> None:
        """Takes the latest draw. If its stage is over and another is to come, it waits for that one."""
        self.progress = progress
        latest = next(reversed(progress.published), None)
        is_one_to_come = any(not stage.is_published for stage in progress.chain)
        is_past = latest and is_one_to_come and progress.standings(latest).is_complete
        self.stage = None if is_past else latest
        self.boxes = self._boxes(self.stage) if self.stage else []
        self.steps = sum(len(box.pairs) for box in self.boxes)

    def content(self, step: int) -> dict[str, Any]:
        """Returns the pair that comes out at a step, and the boxes around its own as they are by then."""
        if not (self.stage and self.steps):
            return {"heading": _("The draw")}
        step = min(step, self.steps - 1)
        place, seat = [(place, seat) for place, box in enumerate(self.boxes) for seat in range(len(box.pairs))][step]
        most = GROUPS_A_SLIDE if self.stage.system.has_groups else MATCHES_A_SLIDE
        page = next(page for page in shared_out(range(len(self.boxes)), most) if place in page)
        boxes = [
            DrawBox(box.title, [pair if (at, row) <= (place, seat) else None for row, pair in enumerate(box.pairs)])
            for at, box in ((at, self.boxes[at]) for at in page)
        ]
        drawn = {"drawn": self.boxes[place].pairs[seat], "goes_to": self.boxes[place].title, "boxes": boxes}
        return drawn | {"heading": _("The draw"), "subtitle": str(self.stage), "page": step + 1, "pages": self.steps}

    def _boxes(self, stage: Stage) -> list[DrawBox]:
        table = self.progress.standings(stage)
        if stage.system.has_groups:
            members = sorted(table.members.values(), key=attrgetter("group", "seed"))
            groups = (list(own) for _number, own in groupby(members, attrgetter("group")))
            return [
                DrawBox(own[0].group_name if stage.group_count > 1 else str(stage), [*some])
                for own in groups
                for some in shared_out(own, PAIRS_A_BOX)
            ]
        first = min((each.round for each in table.summaries), default=0)
        bye = _("Goes on to the next round") if stage.system.is_bracket else _("Bye")
        return [
            DrawBox(bye if each.is_bye else _("Match %(number)s") % {"number": each.label}, [*seats])
            for each in table.summaries
            if each.round == first and (seats := [seat for seat in each.seats if seat.name])
        ]
