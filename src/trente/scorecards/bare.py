"""Winners as bare text, with no header: `R N N A R`, `RNNR`, or a word a line."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from trente.game.coup import Chance, Result
from trente.game.errors import BadInput, quoted, unknown
from trente.scorecards import words
from trente.scorecards.card import (
    DECIDED,
    MOST_COUPS,
    Layout,
    MarkedCoup,
    NoScoreCard,
    ScoreCard,
    too_long,
)
from trente.scorecards.columns import Column, names_in
from trente.scorecards.words import plain

_WORD = re.compile(r"""[^\s,;:|/.()\[\]"'\-–—\ufeff\x1a]+""")
_RUN = re.compile("|".join(f"(?:[r{noir}][ci]?|[ax])++" for noir in "nbs"))
_COLOURS = words.vocabulary(
    {Chance.COULEUR: f"c {words.COULEUR_WORDS}", Chance.INVERSE: f"i {words.INVERSE_WORDS}"}
)
_MARKED = {(r, c): MarkedCoup(r, c) for r in Result for c in (None, *_COLOURS.values())}
_THE_GAME = re.compile(
    r"\b(rouge|noir|red|rosso|rot) ?(et|and|e|und|&|/|-) ?(noir|rouge|black|nero|schwarz)\b",
    re.IGNORECASE,
)
_DATE = re.compile(r"\s*(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})( 00:00:00)?\b")
_SHOE = re.compile(rf"\s*{words.SHOE_HEADING.pattern}", re.IGNORECASE)
_FENCE = re.compile(r"\s*```")
_NUMBERED = re.compile(r"\s*(\d{1,9})\b")
_NAMES = ["rouge", "noir", "apres", "refait"]
_HELP = (
    "it needs a header with noir and rouge, or with winner, or else bare winners such as R N N A R"
)


def is_winners(cells: Iterable[str]) -> bool:
    """Whether these cells hold winners and nothing else."""
    found = _WORD.findall(" ".join(cells)[:1000])
    return bool(found) and all(map(_is_winner, found))


def _is_winner(word: str) -> bool:
    text = plain(word[:100])
    if text in words.WINNERS or text in _COLOURS:
        return True
    # Anna and Sara are people.
    return bool(_RUN.fullmatch(text)) and not (word.istitle() and "a" in text)


def read_bare(name: str, lines: Iterable[tuple[int, str]]) -> ScoreCard:
    card = ScoreCard(name, Layout.WINNERS)
    numbered, first_title, has_header = 0, "", False
    for line, text in lines:
        if (result := words.WINNERS.get(plain(text))) is not None:
            card._add(line, _MARKED[result, None])
            continue
        text = _without_labels(card, line, text)
        label = _NUMBERED.match(text)
        if label and int(label[1]) == numbered + 1 and is_winners([text[label.end() :]]):
            text, numbered = text[label.end() :], numbered + 1
            card._note("the number in front is read as the line's number", line)
        if not _WORD.search(text):
            continue
        if not card.coups and _is_header(text):
            has_header = True
        elif not (card.coups or has_header) and _is_title(text):
            card._note("left out, as a title", line)
            first_title = first_title or f" (line {line} has {quoted(text.strip())})"
        else:
            hint = "" if card.coups or has_header else " (put # in front of a title)"
            try:
                _take(card, line, text)
            except BadInput as error:
                raise BadInput(f"line {line}: {error}{hint * (not card.coups)}") from None
    if not card.coups:
        raise NoScoreCard(f"no coups were found{first_title}: {_HELP}")
    _note_if_like_two_columns(card)
    return card


def _note_if_like_two_columns(card: ScoreCard) -> None:
    results = Counter(coup.result for coup in card.coups)
    if results[Result.REFAIT] > max(1, results[Result.ROUGE] + results[Result.NOIR]):
        card._note("each X is read as a refait: crosses that are marks need columns headed N and R")
    if results == {Result.NOIR: 1, Result.ROUGE: 1} and card.lines[0] == card.lines[1]:
        card._note("read as two coups, and not as the header of an empty card", card.lines[0])


def _without_labels(card: ScoreCard, line: int, text: str) -> str:
    """A line less any date or `Shoe 2:` in front, and any comment."""
    for label in (_DATE, _SHOE):
        if match := label.match(text):
            card._new_shoe()
            text = text[match.end() :].lstrip(" \t,;:")
    if comment := words.COMMENT.search(text) or _FENCE.match(text):
        card._note("a comment is left out", line)
        return text[: comment.start()]
    return text


def _is_header(text: str) -> bool:
    """`winner` or `R/N`, over a single column."""
    return names_in([text]).get(Column.WINNER) == [(False, 0)] and (
        text.count("/") == 1 or not is_winners([text])
    )


def _is_title(text: str) -> bool:
    """Whether a line above the first coup is surely not coups with a slip of the pen in them."""
    text = _THE_GAME.sub("", text[:1000])
    found = _WORD.findall(text)
    return 2 * sum(map(_is_nearly_a_winner, found)) < len(found) or not found


def _is_nearly_a_winner(word: str) -> bool:
    text = plain(word[:100])
    if _is_winner(word) or (len(text) == 1 and text.isalpha()):
        return True
    is_run = 3 * sum(map(text.count, "rnb")) >= 2 * len(text) or len(text) > 40
    return is_run or bool(get_close_matches(text, _NAMES, cutoff=0.75))


def _take(card: ScoreCard, line: int, text: str) -> None:
    for match in _WORD.finditer(text):
        word = match[0]
        name = word.lower() if word.isascii() else plain(word)
        if name in words.WINNERS or name in _COLOURS:
            _mark(card, line, name)
        elif _is_winner(word) and _RUN.fullmatch(name):
            if len(name) - name.count("c") - name.count("i") > MOST_COUPS:
                raise too_long()
            for letter in name:
                _mark(card, line, letter)
        else:
            raise _unknown(word, name)


def _mark(card: ScoreCard, line: int, name: str) -> None:
    if name not in _COLOURS:
        card._add(line, _MARKED[words.WINNERS[name], None])
    elif card.coups and card.lines[-1] == line and _lacks_colour(card.coups[-1]):
        card.coups[-1] = _MARKED[card.coups[-1].result, _COLOURS[name]]
    else:
        raise BadInput(f"{quoted(name)} ({_COLOURS[name]}) does not follow a rouge or a noir")


def _lacks_colour(coup: MarkedCoup) -> bool:
    return coup.result in DECIDED and coup.colour is None


def _unknown(word: str, name: str) -> BadInput:
    if name[:1].isdigit():
        return BadInput(
            f"{quoted(word)} is no winner: totals and cards need a header, noir and rouge"
        )
    run = _RUN.match(name)
    if run and 3 < run.end() < len(name):
        return BadInput(
            f"unknown winner {quoted(name[run.end()].upper())}, letter {run.end() + 1:,} of "
            f"{quoted(word)}: write R, N, A or X"
        )
    return unknown("winner", word, _NAMES)
