"""Learning a target's patterns: mine them from examples, then try the most frequent on the engine."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice

from populator.bootstrap.classic.extraction import extract
from populator.bootstrap.classic.mining import Occurrence, mine
from populator.bootstrap.classic.patterns import SUBJECT, Probe
from populator.bootstrap.classic.reading import Line, Reader
from populator.bootstrap.classic.scoring import PatternScore, score_pattern
from populator.bootstrap.classic.targets import Example, Target
from populator.text.names import fold

_EXAMPLES_MINED = 40
_SEARCHES_AT_ONCE = 20


def sample_examples(examples: Sequence[Example], seed: int) -> list[Example]:
    """Take the seeds first. The order is a hash, so a sample changes little as the examples grow."""

    def place(example: Example) -> tuple[bool, bytes]:
        return not example.is_seed, blake2b(f"{seed} {fold(example.subject)}".encode()).digest()

    return sorted(examples, key=place)[:_EXAMPLES_MINED]


def mine_examples(
    reader: Reader, target: Target, examples: Sequence[Example]
) -> dict[Example, list[Occurrence]]:
    sentences = reader.read(example[:2] for example in examples)
    return {
        example: [
            found
            for sentence in sentences.get(example[:2], ())
            for found in mine(Line(sentence), example.subject, example.other, target.other_slot)
        ]
        for example in examples
    }


def score_patterns(
    reader: Reader, target: Target, examples: Sequence[Example], mined: Sequence[Occurrence], how_many: int
) -> dict[str, PatternScore]:
    """Score the most frequent of the mined patterns, and those that the user gave."""
    frequencies = Counter(found.pattern for found in mined)
    tried = sorted(frequencies, key=lambda pattern: (-frequencies[pattern], len(pattern), pattern))[:how_many]
    trials: dict[str, list[list[set[str]]]] = {pattern: [] for pattern in [*tried, *target.given]}
    probes = [Probe(pattern, *anchor) for pattern in trials for anchor in target.test_set(pattern, examples)]
    for batch in read_probes(reader, probes):
        for probe, lines in batch:
            trials[probe.pattern].append([_known_in(line, probe, target) for line in lines])
    return {pattern: score_pattern(frequencies[pattern], trials[pattern]) for pattern in trials}


def read_probes(reader: Reader, probes: Iterable[Probe]) -> Iterator[list[tuple[Probe, list[Line]]]]:
    """Yield, a batch at a time, each probe with the sentences that its search found."""
    sharing: dict[tuple[str, ...], list[Probe]] = {}
    for probe in probes:
        sharing.setdefault(probe.phrases, []).append(probe)
    searches = iter(sharing)
    while some := list(islice(searches, _SEARCHES_AT_ONCE)):
        batch = []
        for phrases, sentences in reader.read(some).items():
            lines = list(map(Line, sentences))
            batch += [(probe, lines) for probe in sharing[phrases]]
        yield batch


def _known_in(line: Line, probe: Probe, target: Target) -> set[str]:
    return {
        fold(line.text(found.subject if probe.open_slot == SUBJECT else found.other))
        for found in extract(line, probe, target.sides[probe.open_slot].known)
    }
