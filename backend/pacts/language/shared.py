"""Finds a team's own phrases in a sentence."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from pacts.domain.plan import Shared
from pacts.domain.variables import VARIABLE
from pacts.language.quotes import Atoms, atoms_in, is_atom
from pacts.language.refusals import NotUnderstoodError
from pacts.language.sentence import MOST_CHARACTERS, MOST_WORDS, Sentence
from pacts.language.splitting import plain_form

_JOINT = re.compile(r"(,? (?:and )?then,? |,? and |[,;] )", re.I)


@dataclass(frozen=True, slots=True)
class Use:
    shared: Shared
    arguments: tuple[tuple[str, str], ...]


def _words(masked: str) -> list[str]:
    return plain_form(masked.strip().rstrip(".!:")).replace(",", " ,").split()


@lru_cache(maxsize=4096)
def _pattern(phrase: str) -> tuple[str, ...]:
    """Its words in lower case, and its parameters in braces."""
    joined = re.sub(r"[\"“']?\$?\{([^{}]+)\}[\"”']?", lambda found: "{" + "_".join(found[1].split()) + "}", phrase)
    return tuple(word if word[0] == "{" else word.lower() for word in _words(re.sub('["“”]', "", joined)))


def _is_word(word: str, wanted: str, is_first: bool) -> bool:
    word = word.lower()
    return word == wanted or (is_first and word in (wanted + "s", wanted + "es"))


def _spans(pattern: Sequence[str], words: Sequence[str]) -> list[tuple[str, int, int]] | None:
    """Each parameter takes the fewest words that let the words after it fit, so nothing is tried twice."""
    spans: list[tuple[str, int, int]] = []
    at = index = 0
    while index < len(pattern):
        name = pattern[index][1:-1] if pattern[index][0] == "{" else ""
        index += bool(name)
        end = next((later for later in range(index, len(pattern)) if pattern[later][0] == "{"), len(pattern))
        fixed = pattern[index:end]
        last = len(words) - len(fixed)
        starts = (
            range(at, at + 1) if not name else range(max(last, at + 1) if end == len(pattern) else at + 1, last + 1)
        )
        fitting = (
            start
            for start in starts
            if start <= last and all(_is_word(words[start + n], word, not start + n) for n, word in enumerate(fixed))
        )
        if (start := next(fitting, None)) is None:
            return None
        spans += [(name, at, start)] if name else []
        at, index = start + len(fixed), end
    return spans if at == len(words) else None


class Phrases:
    def __init__(self, shared: Sequence[Shared]) -> None:
        self._shared = [(each, _pattern(each.phrase)) for each in dict.fromkeys(shared)]
        self.pieces = cache(self._pieces_of)  # a shared step's lines are read each time that it is used

    def is_used_in(self, text: str) -> bool:
        try:
            return any(isinstance(piece, Use) for piece in self.pieces(text))
        except NotUnderstoodError as error:
            return isinstance(error, _TwoFitError)

    def nearest(self, text: str) -> str:
        phrases = {each.phrase.lower(): each.phrase for each, _ in self._shared}
        return next((phrases[close] for close in difflib.get_close_matches(text[:200].lower(), phrases, 1, 0.7)), "")

    def _pieces_of(self, text: str) -> list[str | Use]:
        """The sentence as uses of shared steps, and the clauses between them."""
        atoms = Atoms()
        if not self._shared or len(text) > MOST_CHARACTERS:
            return [text]
        try:
            masked = atoms.mask(text)
        except NotUnderstoodError:  # the grammar reports it
            return [text]
        parts = _JOINT.split(masked)
        if len(masked.split()) > MOST_WORDS or len(parts) > 25:
            return [text]
        found = list(self._pieces(parts, atoms))
        return found if any(isinstance(piece, Use) for piece in found) else [text]

    def _pieces(self, parts: list[str], atoms: Atoms) -> Iterator[str | Use]:
        """`parts` holds clauses at its even places, and what joins them at the odd ones."""

        def said(start: int, end: int) -> str:
            return "".join(parts[start:end])

        def opens_step(start: int) -> bool:
            return any(
                self._use(said(start, end), atoms)
                or Sentence.tried(atoms.written(said(start, end)), "it", verbless=False)
                for end in range(start + 1, len(parts) + 1, 2)
            )

        for start in range(0, len(parts), 2):
            for end in range(start + 1, len(parts) + 1, 2):
                use = self._use(said(start, end), atoms)
                if not use or (end < len(parts) and not opens_step(end + 1)):
                    continue
                yield from [atoms.written(said(0, start - 1))] if start else []
                yield use
                yield from self._pieces(parts[end + 1 :], atoms) if end < len(parts) else ()
                return
        yield atoms.written("".join(parts))

    def _use(self, masked: str, atoms: Atoms) -> Use | None:
        words = _words(masked)
        plain, fits = [atoms.plain(word) for word in words], []
        for shared, pattern in self._shared:
            if (spans := _spans(pattern, plain)) is None:
                continue
            given = [(name, " ".join(words[start:end]).replace(" ,", ",")) for name, start, end in spans]
            # Quoted text among bare words is a longer sentence, not a value.
            if all(
                is_atom(value) or all(VARIABLE.fullmatch(atoms.written(each)) for each in atoms_in(value))
                for _, value in given
            ):
                arguments = tuple((name, atoms.plain(value)) for name, value in given)
                fits.append((len(pattern) - len(spans), Use(shared, arguments)))
        most = max((fixed for fixed, _ in fits), default=0)
        best = [use for fixed, use in fits if fixed == most]
        if len(best) > 1:
            places = " and ".join(f"{use.shared.file}:{use.shared.line}" for use in best[:2])
            raise _TwoFitError(f"two shared steps fit it, at {places}")
        return best[0] if best else None


class _TwoFitError(NotUnderstoodError):
    pass
