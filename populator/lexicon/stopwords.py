"""English function words: the closed classes that name nothing."""

from populator.text.tokens import tokenize

DETERMINERS = frozenset(
    """a an the this that these those some any each every either neither no all both few many much more most
    less least several such other another same own its his her their our your my whose which what""".split()
)
PRONOUNS = frozenset(
    """i you he she it we they me him us them one ones who whom mine yours hers ours theirs myself yourself
    himself herself itself ourselves themselves someone anyone everyone something anything everything nothing
    none others there here whoever whatever""".split()
)
PREPOSITIONS = frozenset(
    """about above according across after against along alongside amid among amongst around as at before
    behind below beneath beside besides between beyond by despite down during except for from in including
    inside into like near of off on onto out outside over per since than through throughout till to toward
    towards under unlike until up upon versus via vs with within without""".split()
)
CONJUNCTIONS = frozenset(
    """and or but nor so yet if unless because although though while whilst whereas whether when whenever
    where wherever why how once""".split()
)
AUXILIARIES = frozenset(
    """am is are was were be been being has have had having do does did can cannot could may might must shall
    should will would""".split()
)
_ADVERBS = frozenset(
    """not also only just even very too then thus hence however therefore moreover furthermore meanwhile
    instead otherwise again already always never often sometimes now still ever rather quite almost perhaps
    etc e.g. i.e.""".split()
)

STOPWORDS = DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | _ADVERBS


def is_stopword(word: str) -> bool:
    """An acronym is not the word that it spells: "US" is not "us"."""
    return word.lower() in STOPWORDS and not (len(word) > 1 and word.isupper())


def is_made_of_stopwords(name: str) -> bool:
    return all(map(is_stopword, tokenize(name)))
