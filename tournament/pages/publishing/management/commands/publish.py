import json
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.backups.commands import DatabaseCommand
from tournament.core.commands import output_file
from tournament.core.errors import Problem
from tournament.models import Series, Tournament
from tournament.pages.publishing.selectors.details import details_of
from tournament.pages.publishing.selectors.names import INDEX
from tournament.pages.publishing.selectors.publication import Event, publication_of
from tournament.pages.publishing.services.writing import publish_to_folder, publish_to_zip

BAR_WIDTH = 30
MAX_SUGGESTED = 20


class Command(DatabaseCommand):
    help = gettext_lazy("Writes a tournament's or a series' public pages as files.")  # type: ignore[assignment]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help=_("its name in its address, /t/SLUG/ or /s/SLUG/"))
        parser.add_argument("folder", metavar="FOLDER")
        parser.add_argument("--series", action="store_true", help=_("the series, if a tournament has that name too"))
        parser.add_argument("--language", metavar="|".join(dict(settings.LANGUAGES)), help=_("that of the pages"))
        parser.add_argument("--address", metavar="URL", help=_("where the folder will be on the web, for previews"))
        keeping = _("a phone or a home venue that may go out, or * for all; the rest are left out")
        parser.add_argument("--keep", metavar="TEXT", action="append", default=[], help=keeping)
        parser.add_argument("--zip", action="store_true", help=_("FOLDER is the name of a zip file to write"))
        parser.add_argument("--json", action="store_true", help=_("print progress and the outcome as lines of JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        self.speaks_json, self.percent = options["json"], -1
        try:
            self._publish(options)
        except Problem as problem:
            if self.speaks_json:
                self._tell(code=problem.code, message=problem.message)
            elif self.percent >= 0 and self.stderr.isatty():
                self.stderr.write("")
            raise

    def _publish(self, options: dict[str, Any]) -> None:
        event, place = self._event(options["slug"], options["series"]), options["folder"]
        publication = publication_of(event, options["language"], options["address"], options["keep"])
        phones, venues = details_of(event).without(publication.kept)
        if (phones or venues) and not self.speaks_json:
            self._note(
                _("Left out, unless you name them with --keep: %(details)s") % {"details": "; ".join(phones + venues)}
            )
        if isinstance(event, Tournament) and not event.is_public:
            self._note(
                _("This tournament is private. Whoever gets the files sees all that its public pages would show.")
            )
        if options["zip"]:
            with output_file(place) as file:
                count = publish_to_zip(publication, file, self._show)
        else:
            count = publish_to_folder(publication, Path(place), self._show)
            place = Path(place, INDEX)
        self._show(1)
        if self.speaks_json:
            self._tell(files=count)
        else:
            message = _("Published “%(name)s” as %(count)s files: %(place)s")
            self.stdout.write(message % {"name": event.name, "count": count, "place": place})

    def _event(self, slug: str, only_series: bool) -> Event:
        tournament = None if only_series else Tournament.objects.filter(slug=slug).first()
        series = Series.objects.filter(slug=slug).first()
        if tournament and series:
            self._note(_("A series has that name too. This is the tournament: add --series for the series."))
        if found := tournament or series:
            return found
        kinds: list[type[Event]] = [Series] if only_series else [Tournament, Series]
        rows = (kind.objects.order_by("-created_at").values_list("slug", flat=True)[:MAX_SUGGESTED] for kind in kinds)
        no_series = _("There is no series “%(slug)s”. The latest are: %(latest)s")
        message = (
            no_series if only_series else _("There is no tournament or series “%(slug)s”. The latest are: %(latest)s")
        )
        latest = ", ".join(each for slugs in rows for each in slugs)
        raise Problem("not_found", message % {"slug": slug, "latest": latest or "–"})

    def _show(self, share: float) -> None:
        """Shows the progress. A terminal gets a bar, and a log a line for each tenth."""
        before, self.percent = self.percent, int(share * 100)
        if self.percent == before:
            return
        if self.speaks_json:
            self._tell(percent=self.percent)
        elif self.stderr.isatty():
            bar = "#" * int(share * BAR_WIDTH)
            self._note(f"\r[{bar:{BAR_WIDTH}}] {self.percent}%", "\n" if share == 1 else "")
        elif self.percent // 10 > before // 10:
            self._note(f"{self.percent}%")

    def _note(self, text: str, ending: str = "\n") -> None:
        self.stderr.write(text, str, ending)  # not in an error's red
        self.stderr.flush()

    def _tell(self, **facts: object) -> None:
        self.stdout.write(json.dumps(facts))
        self.stdout.flush()
