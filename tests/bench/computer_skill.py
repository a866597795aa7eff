"""How well computers play: `uv run python -m tests.bench.computer_skill FILE [LANGUAGE]`.

Each line of the file is a bundled keyword and people's clues for it: `apple: pie, orchard, core`.
Lines that start with # are skipped.
"""

import sys
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean

from cipherday.computer import guessing, table
from cipherday.computer.levels import LEVELS
from cipherday.rules.teams.game.rounds import CODES
from cipherday.rules.teams.words.spelling import mentions
from tests.computer import games

DEALS = 5000
# Each of these gives four codes.
INTERCEPTED_DEALS = 1250
ROUNDS = 5
GAMES = 50
_NO_NOTES = [[], [], [], []]


def read_clues(path):
    lines = Path(path).read_text("utf-8-sig").splitlines()
    rows = (line.partition(":") for line in lines if line.strip() and not line.startswith("#"))
    return {
        keyword.strip(): [clue.strip() for clue in clues.split(",") if clue.strip()]
        for keyword, _, clues in rows
    }


def rounds_of(people, rng):
    """Four keywords, and rounds of (notes, code, clues) with the legal clues drawn at random."""
    keywords = rng.sample(list(people), 4)
    notes, rounds = _NO_NOTES, []
    for _ in range(ROUNDS):
        code, clues = rng.choice(CODES), []
        for digit in code:
            used = [*clues, *(clue for earlier in notes for clue in earlier)]
            legal = [
                clue
                for clue in people[keywords[digit - 1]]
                if clue not in used and not any(mentions(clue, word) for word in keywords)
            ]
            # A short list can run out, which leaves a blank as a timer would.
            clues.append(rng.choice(legal or [""]))
        rounds.append((notes, list(code), clues))
        revealed = {digit: [clue] for digit, clue in zip(code, clues, strict=True) if clue}
        notes = [earlier + revealed.get(digit, []) for digit, earlier in enumerate(notes, start=1)]
    return keywords, rounds


def deals_of(people, count=DEALS):
    rng = Random(0)
    return [rounds_of(people, rng) for _ in range(count)]


def reads(reader, deals, level="hard", rounds=slice(1)):
    """The share of codes read whole; by default in round 1, where there are no notes to help."""
    rng, noise = Random(1), LEVELS[level].reading_noise
    return mean(
        guessing.read(reader, clues, keywords, notes, noise, rng) == code
        for keywords, played in deals
        for notes, code, clues in played[rounds]
    )


def intercepts(lexicon, deals, level="hard"):
    """The share of codes intercepted in rounds 2 to 5, with no keyword ruled out."""
    rng, noise = Random(2), LEVELS[level].intercepting_noise
    return mean(
        guessing.Suspicions(lexicon, notes).intercept(clues, noise, rng) == code
        for _, played in deals[:INTERCEPTED_DEALS]
        for notes, code, clues in played[1:]
    )


class WithoutTable:
    """Reads every keyword as a host's own word, having been shown no association at all."""

    def __init__(self, keywords):
        self.link = games.with_model(dict.fromkeys(keywords, ())).link

    def evidence(self, clue, words):
        return [self.link(clue, word) for word in words]


def with_peoples_clues(path, language="en"):
    people, lexicon = read_clues(path), games.ready(language)
    if unknown := set(people) - set(lexicon.keywords):
        sys.exit(f"These are not bundled keywords in {language}: {', '.join(sorted(unknown))}.")
    deals, without_table = deals_of(people), WithoutTable(lexicon.keywords)
    figures = {}
    for level in LEVELS:
        figures[f"{level}: reads a teammate's code"] = reads(lexicon, deals, level)
        figures[f"{level}: intercepts in rounds 2 to 5"] = intercepts(lexicon, deals, level)
    figures["hard: reads in round 3, with notes"] = reads(lexicon, deals, rounds=slice(2, 3))
    figures["hard, no table: reads"] = reads(without_table, deals)
    others = {word: entries for word, entries in lexicon.table.items() if word not in people}
    figures["hard, as own words: reads"] = reads(games.with_model(others), deals)
    figures["hard, no model: reads"] = reads(games.basic(language), deals)
    figures["hard, no model: intercepts"] = intercepts(games.basic(language), deals)
    for name, start in (("odd", 0), ("even", 1)):
        half = deals_of(dict(list(people.items())[start::2]))
        figures[f"hard, {name} lines: reads"] = reads(lexicon, half)
        figures[f"hard, {name} lines, no table: reads"] = reads(without_table, half)
        figures[f"hard, {name} lines: intercepts"] = intercepts(lexicon, half)
    return figures


def among_themselves(language="en"):
    lexicon, figures = games.ready(language), {}
    for weaker, stronger in combinations(LEVELS, 2):
        options = {"language": language, "white": stronger, "black": weaker}
        winners = Counter(games.finished(lexicon, n, **options).result.winner for n in range(GAMES))
        figures[f"{stronger} beats {weaker}"] = winners["white"] / GAMES
        figures[f"{stronger} loses to {weaker}"] = winners["black"] / GAMES
    for level in LEVELS:
        options = {"language": language, "white": level, "black": level}
        rooms = [games.finished(lexicon, seed, **options) for seed in range(GAMES)]
        turns = [(number, turn) for room in rooms for number, _, turn in games.turns(room)]
        figures[f"{level} against itself: rounds"] = mean(float(len(r.rounds)) for r in rooms)
        figures[f"{level} against itself: reads"] = 1 - mean(t.miscommunicated for _, t in turns)
        figures[f"{level} against itself: intercepts"] = mean(
            turn.intercepted for number, turn in turns if number > 1
        )
    return figures


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(table.LANGUAGES):
        sys.exit(__doc__)
    for label, figure in with_peoples_clues(*sys.argv[1:]).items():
        print(f"{label}: {figure:.3f}")
