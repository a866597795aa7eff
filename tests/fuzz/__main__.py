"""Coverage-guided fuzzing: `uv run --with atheris python -m tests.fuzz PARSER [libFuzzer flags]`.

An input fails if the parser crashes, breaks a property, or takes worse than linear time when the
middle of the input is repeated. libFuzzer saves it as crash-*; pass that file to run it again.
"""

import sys
import tempfile
import time
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cipherday"]):
    from tests.fuzz.parsers import PARSERS

SMALL, LARGE = 4_000, 32_000
# A quadratic parser takes longer than this on a small input. Most others need no second look.
SUSPECT_SECONDS = 0.003
# Eight times the input takes 8 times as long if linear, and 64 times if quadratic.
WORST_GROWTH = 24


def seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def check_growth(parser, value, start, end):
    def pumped(size):
        middle = value[start:end]
        return value[:start] + middle * (size // len(middle)) + value[end:]

    if seconds(parser.check, pumped(SMALL)) < SUSPECT_SECONDS:
        return
    # Only a slow run can be a fluke.
    for _ in range(5):
        growth = seconds(parser.check, pumped(LARGE)) / seconds(parser.check, pumped(SMALL))
        if growth < WORST_GROWTH:
            return
    raise AssertionError(f"{growth:.0f} times as slow: {value[start:end]!r} repeated in {value!r}")


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in PARSERS:
        sys.exit(f"The parsers are: {', '.join(PARSERS)}.")
    parser, flags = PARSERS[sys.argv[1]], sys.argv[2:]

    credit = 0.0

    def run_one(data):
        """The first two bytes say which part of the rest to repeat."""
        nonlocal credit
        value = parser.decode(data[2:])
        credit += seconds(parser.check, value)
        # Repeating is slow, so it gets no more time than the plain runs have had.
        if value and credit >= 0:
            start = data[0] % len(value)
            credit -= seconds(check_growth, parser, value, start, start + 1 + data[1] % 32)

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(parser.seeds):
            Path(corpus, str(number)).write_bytes(b"\0\0" + seed)
        is_rerun = any(not flag.startswith("-") for flag in flags)
        atheris.Setup([sys.argv[0], "-max_len=300", *flags, *[corpus] * (not is_rerun)], run_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
