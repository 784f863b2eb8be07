"""Defines what a picture can show, and where each part goes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from tournament.pages.sharing.drawing.canvas import BOLD, CARD, CREAM, GOLD, INK, MUTED, PLAIN, RED, SERIF, Box, Canvas

MARGIN, GAP, LOGO = 48, 20, 100
BODY = Box(MARGIN, 128, 1200 - 2 * MARGIN, 452)
ROWS_A_COLUMN, MAX_ROWS = 10, 20
MAX_DUELS = 12


class Seat(NamedTuple):
    name: str
    score: str = ""
    has_won: bool = False


class Duel(NamedTuple):
    seats: tuple[Seat, Seat]
    note: str = ""  # whatever keeps it from being a plain result of that round


@dataclass(frozen=True, slots=True)
class Headline:
    lead: str
    name: str
    lines: Sequence[str]

    def draw(self, canvas: Canvas) -> None:
        canvas.rectangle(BODY, CARD)
        inner = Box(BODY.x + 40, BODY.y + 20, BODY.width - 80, 70)
        canvas.text(self.lead, inner, 44, BOLD, MUTED, "middle")
        canvas.text(self.name, inner._replace(y=BODY.y + 90, height=200), 88, SERIF, INK, "middle")
        canvas.rectangle(Box(540, BODY.y + 300, 120, 8), GOLD, 4)
        for place, line in enumerate(self.lines[:2]):
            canvas.text(line, inner._replace(y=BODY.y + 322 + place * 56, height=56), 34, PLAIN, MUTED, "middle")


@dataclass(frozen=True, slots=True)
class Duels:
    """Draws matches. One fills the picture, and more share it."""

    duels: Sequence[Duel]

    def draw(self, canvas: Canvas) -> None:
        across = 1 if len(self.duels) < 3 else 2 if len(self.duels) < 9 else 3
        down = max(1, ceil(len(self.duels) / across))
        width, height = (BODY.width + GAP) / across - GAP, (BODY.height + 10) / down - 10
        for place, duel in enumerate(self.duels):
            x, y = BODY.x + place % across * (width + GAP), BODY.y + place // across * (height + 10)
            _draw_duel(canvas, duel, Box(x, y, width, height))


@dataclass(frozen=True, slots=True)
class TableScene:
    header: Sequence[str]
    rows: Sequence[tuple[int | str, str, Sequence[str]]]  # a rank, a name and scores

    def draw(self, canvas: Canvas) -> None:
        across = 1 if len(self.rows) <= ROWS_A_COLUMN else 2
        down, width = ceil(len(self.rows) / across), (BODY.width + GAP) / across - GAP
        height, cell = min(100, (BODY.height - 44) / down), 140 if across == 1 else 68
        for column in range(across):
            x = BODY.x + column * (width + GAP)
            canvas.rectangle(Box(x, BODY.y, width, 44 + down * height), CARD)
            figures_from = x + width - 12 - cell * len(self.header)
            for place, title in enumerate(self.header):
                canvas.text(
                    title,
                    Box(figures_from + place * cell + 4, BODY.y, cell - 4, 40),
                    min(22, cell / 4.6),
                    PLAIN,
                    MUTED,
                    "end",
                )
            for line, (rank, name, scores) in enumerate(self.rows[column * down : (column + 1) * down]):
                y, size = BODY.y + 40 + line * height, min(40, height * 0.66)
                canvas.line((x + 12, y), (x + width - 12, y))
                canvas.text(str(rank), Box(x + 8, y, 44, height), size, SERIF, MUTED, "end")
                canvas.text(name, Box(x + 68, y + 2, figures_from - x - 68, height - 4), size, BOLD)
                for place, score in enumerate(scores):
                    canvas.text(
                        score,
                        Box(figures_from + place * cell + 4, y, cell - 4, height),
                        min(size, cell / 3.2),
                        anchor="end",
                    )


@dataclass(frozen=True, slots=True)
class BracketScene:
    columns: Sequence[Sequence[Duel | None]]  # none for a bye

    def draw(self, canvas: Canvas) -> None:
        width = (BODY.width + GAP) / len(self.columns) - GAP
        for place, column in enumerate(self.columns):
            x, room = BODY.x + place * (width + GAP), BODY.height / len(column)
            following = self.columns[place + 1] if place + 1 < len(self.columns) else ()
            for row, duel in enumerate(column):
                middle, height = BODY.y + (row + 0.5) * room, min(150, room - 4)
                if duel and following:
                    fed = BODY.y + (row * len(following) // len(column) + 0.5) * BODY.height / len(following)
                    bend = x + width + GAP / 2
                    canvas.line((x + width, middle), (bend, middle), (bend, fed), (x + width + GAP, fed))
                if duel:
                    _draw_duel(canvas, duel, Box(x, middle - height / 2, width, height))


Body = Headline | Duels | TableScene | BracketScene


@dataclass(frozen=True, slots=True)
class Scene:
    event: str
    title: str
    body: Body
    footnote: str = ""
    logo: str = ""  # as a data address

    @property
    def svg(self) -> str:
        canvas = Canvas()
        room = BODY.width - (LOGO + GAP if self.logo else 0)
        if self.logo:
            canvas.image(self.logo, Box(MARGIN + room + GAP, 16, LOGO, LOGO))
        canvas.text(self.event, Box(MARGIN, 18, room, 60), 46, SERIF, CREAM)
        canvas.text(self.title, Box(MARGIN, 76, room, 40), 30, BOLD, GOLD)
        self.body.draw(canvas)
        canvas.text(self.footnote, Box(MARGIN, 586, BODY.width - 140, 38), 28, PLAIN, CREAM)
        canvas.text("Tanteo", Box(BODY.x + BODY.width - 120, 586, 120, 38), 24, SERIF, GOLD, "end")
        return canvas.svg


def _draw_duel(canvas: Canvas, duel: Duel, box: Box) -> None:
    canvas.rectangle(box, CARD, min(12, box.height / 8))
    if duel.note:
        strip = min(48, box.height / 5)
        canvas.text(duel.note, Box(box.x + 12, box.y + 2, box.width - 24, strip), strip * 0.8, BOLD, RED)
        box = box._replace(y=box.y + strip, height=box.height - strip)
    height = box.height / 2
    pad, size = min(28, height * 0.16), min(64, height * 0.62, box.width / 14)
    chip = min(height - 2 * pad, box.width / 6)
    canvas.line((box.x + pad, box.y + height), (box.x + box.width - pad, box.y + height))
    for place, seat in enumerate(duel.seats):
        y = box.y + place * height
        score = Box(box.x + box.width - pad - chip, y + pad, chip, height - 2 * pad)
        if seat.has_won:
            canvas.rectangle(score, GOLD, min(12, chip / 5))
        canvas.text(seat.score, score, chip * 0.85, SERIF, INK, "middle")
        name = Box(box.x + pad * 1.4, y + 1, box.width - chip - pad * 3.4, height - 2)
        canvas.text(seat.name, name, size, BOLD if seat.has_won else PLAIN)
