"""Information content from the user's own index."""

from populator.errors import InputError
from populator.lexicon.similarity.information import InformationContent, count_senses
from populator.search.engine import Query
from populator.search.registry import is_on_this_machine, open_engine


def count_senses_in(search: str) -> InformationContent:
    """Count WordNet's nouns and verbs in an index on this machine, such as `local:DIR`."""
    if not is_on_this_machine(search):
        raise InputError(
            "counting takes about 250,000 queries, so it needs an index on this machine: local:DIR"
        )
    engine = open_engine(search)
    return count_senses(lambda phrase: engine.search(Query((phrase,), count_only=True)).count or 0)
