"""The one sentence splitter."""

import re
import textwrap

MAX_SENTENCE_LENGTH = 1200

_ABBREVIATIONS = (
    "Mr Ms Dr St Mt Ft Jr Sr No Co Op vs ca fl pp al cf",
    "Mrs Gen Col Sgt Rev Gov Sen Rep Hon Inc Ltd Ste Vol Fig Jan Feb Aug Oct Nov Dec",
    "Prof Capt Corp Bros Sept",
)
# Look-behinds must have a fixed width, hence one for each length of abbreviation.
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?:{'|'.join(words.split())})\.)" for words in _ABBREVIATIONS)
_END = re.compile(
    rf"""([.!?](?=["'”’)\]]*+[ ]++["'“‘(\[]?[^\Wa-z])(?<![ .(][A-Za-z]\.)(?<!^[A-Z]\.){_NOT_ABBREVIATED}"""
    r"""(?<!\.\.)["'”’)\]]*) +""",
    re.MULTILINE,
)


def split_sentences(text: str) -> list[str]:
    """Split text at line breaks and sentence ends; cut what is still too long between words."""
    sentences: list[str] = []
    for line in _END.sub(_break_line, text).splitlines():
        if len(line) > MAX_SENTENCE_LENGTH:
            sentences += textwrap.wrap(line, MAX_SENTENCE_LENGTH, break_on_hyphens=False)
        elif sentence := line.strip():
            sentences.append(sentence)
    return sentences


def _break_line(end: re.Match[str]) -> str:
    return end[1] + "\n"
