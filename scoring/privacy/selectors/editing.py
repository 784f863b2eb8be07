"""Edits one text for an erasure: what surely is the person's goes, and what only may be is offered."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property

from tournament.core.staleness import fingerprint
from tournament.rosters.identities import identity_key
from tournament.rosters.private import detail_key, details_in
from tournament.rosters.scrubbing import Scrubber, Span, replaced

AROUND = 40  # characters that are shown on each side of a mention
_NUMBERED = re.compile(r" \d{1,3}(?![ .-]?\d)")  # "Mesa 3" is no person
_IN_ANY_TEXT = "-name"  # ends the id of an earlier name


class Mention(NamedTuple):
    id: str  # of the whole text and the place in it, so that one tick serves every copy of that text
    before: str
    words: str
    after: str

    @property
    def is_an_earlier_name(self) -> bool:
        return self.id.endswith(_IN_ANY_TEXT)


@dataclass(frozen=True)
class Editor:
    stand_in: str
    replacements: Mapping[str, str]  # their names, and those that their pairs had
    words: frozenset[str]  # of their names
    details: frozenset[str]  # the `detail_key` of each of their phones, addresses and documents
    others: frozenset[str]  # the names of everybody else
    ticked: Collection[str]
    earlier: frozenset[str]  # full names that may have been theirs: one tick takes each from every text

    def edited(self, text: str, *, may_be_a_name: bool = False) -> tuple[str, list[str]]:
        """Returns the new text, and the ticked mentions that it had.

        A name of one word may be an ordinary word too, so it goes only from a text that `may_be_a_name` and is no more.
        """
        if may_be_a_name and (new := self._one_word.get(identity_key(text))):
            return new, []
        if text not in self._edited:
            self._edited[text] = self._edit(text)
        return self._edited[text]

    def mentions_in(self, text: str) -> Iterator[Mention]:
        """Yields what may still be them, in a text that has been edited."""
        names = dict(self._earlier.found_in(text))
        yield from (Mention(tick, "", text[slice(*span)], "") for span, tick in names.items())
        spans: list[Span] = []
        for (start, end), _new in self._words.found_in(text):
            if any(first <= start < last for first, last in names):
                continue
            if spans and text[spans[-1][1] : start] in (" ", "-"):
                start = spans.pop()[0]
            spans.append((start, end))
        spans = [span for span in spans if not _NUMBERED.match(text, span[1])]
        if spans or self.stand_in in text:
            spans += [(each.start, each.end) for each in details_in(text)]
        for start, end in sorted(spans):
            before, after = text[max(0, start - AROUND) : start], text[end : end + AROUND]
            before, after = "…" * (start > AROUND) + before, after + "…" * (end + AROUND < len(text))
            yield Mention(f"{fingerprint(text)}-{start}-{end}", before, text[start:end], after)

    def _edit(self, text: str) -> tuple[str, list[str]]:
        text = self._without(self._full_names(text), ())
        ticked = self._ticked.get(fingerprint(text), {}) if self._ticked else {}
        names = {span: tick for span, tick in self._earlier.found_in(text) if tick in self.ticked}
        going = [*ticked.values(), *names]
        return self._without(text, going) if going else text, [*ticked, *names.values()]

    def _without(self, text: str, ticked: Collection[Span]) -> str:
        """Returns a text without what is to go.

        A phone goes with the space before it. Other words that were ticked give way to the stand-in.
        """
        details = {(each.start, each.end): each.text for each in details_in(text)}
        going = [span for span, each in details.items() if span in ticked or detail_key(each) in self.details]
        cuts = [((len(text[:start].rstrip(" ")), end), "") for start, end in going]
        left = replaced(text, [*cuts, *((span, self.stand_in) for span in ticked if span not in details)])
        return (left.strip() or "…") if going else left

    @cached_property
    def _edited(self) -> dict[str, tuple[str, list[str]]]:
        return {}

    @cached_property
    def _ticked(self) -> dict[str, dict[str, Span]]:
        by_text: dict[str, dict[str, Span]] = {}
        for mention in self.ticked:
            if found := re.fullmatch(r"(\w+)-([0-9]{1,6})-([0-9]{1,6})", mention):
                by_text.setdefault(found[1], {})[mention] = int(found[2]), int(found[3])
        return by_text

    @cached_property
    def _theirs_alone(self) -> dict[str, str]:
        shared = set(map(identity_key, self.others))
        return {old: new for old, new in self.replacements.items() if identity_key(old) not in shared}

    @cached_property
    def _one_word(self) -> dict[str, str]:
        return {identity_key(old): new for old, new in self._theirs_alone.items() if old.isalnum()}

    @cached_property
    def _full_names(self) -> Scrubber:
        return Scrubber({old: new for old, new in self._theirs_alone.items() if not old.isalnum()}, self.others)

    @cached_property
    def _earlier(self) -> Scrubber:
        """Finds each earlier name that nobody has here, as it is once their own is gone from it, with its tick's id."""
        shared = set(map(identity_key, self.others))
        names = (self._full_names(name) for name in self.earlier if identity_key(name) not in shared)
        return Scrubber({name: fingerprint(identity_key(name)) + _IN_ANY_TEXT for name in names}, self.others)

    @cached_property
    def _words(self) -> Scrubber:
        own = set(map(identity_key, self.replacements))
        spared = (name for name in self.others if identity_key(name) not in own)
        return Scrubber(dict.fromkeys(self.words, ""), [*spared, self.stand_in])
