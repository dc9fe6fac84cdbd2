"""Which links state their pair as a fact, and which deny it, plan it or put it in the past."""

import numpy as np

from populator.bootstrap.coupled.finder import lower_words
from populator.bootstrap.coupled.matches import Matches
from populator.bootstrap.coupled.state import Shared
from populator.learning.arrays import Floats, Mask
from populator.lexicon.factuality import unasserted
from populator.text.tokens import tokenize

_UNREAD, _ASSERTED, _PAST, _NOT_SO = range(4)
_STATUS = {None: _ASSERTED, "past": _PAST, "denied": _NOT_SO, "planned": _NOT_SO}
_TIMELESS_FROM = 0.2


class Assertions:
    """Reads a link only once it matters, and remembers the answer."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._status = np.zeros(0, np.int8)

    def are_asserted(self, matches: Matches, matters: Mask, seed_support: Floats) -> Mask:
        """`seed_support` is the strength of each link of a seed, and 0 for the other links."""
        missing = int(matches.links.max(initial=-1)) + 1 - len(self._status)
        self._status = np.pad(self._status, (0, max(missing, 0)))
        unread = np.flatnonzero(matters & (self._status[matches.links] == _UNREAD))
        mentions, sentences = self._shared.mentions, self._shared.reader.pool.sentences
        earlier = np.minimum(matches.subject_rows[unread], matches.object_rows[unread])
        later = np.maximum(matches.subject_rows[unread], matches.object_rows[unread])
        first = np.where(mentions.is_title[earlier], mentions.start[later], mentions.start[earlier])
        words: tuple[str, ...] = ()
        statuses, current = [], -1
        for number, start, end in zip(
            mentions.sentence[later].tolist(), first.tolist(), mentions.end[later].tolist(), strict=True
        ):
            if number != current:
                words, current = tuple(lower_words(tokenize(sentences[number].text))), number
            statuses.append(_STATUS[unasserted(words, start, end - 1)])
        self._status[matches.links[unread]] = statuses
        status = self._status[matches.links]
        # Where the seeds themselves are told in the past ("former president of"), the past is what is wanted.
        is_timeless = seed_support[status == _PAST].sum() > _TIMELESS_FROM * (seed_support.sum() + 1)
        return np.asarray(status < (_NOT_SO if is_timeless else _PAST))
