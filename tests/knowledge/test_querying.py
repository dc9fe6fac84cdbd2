import pytest

from benchmarks.search.loopback import Response, Server
from populator.errors import InputError

TASK = "classes: {Service: {instances: [Postal service]}}"


def test_no_query_reaches_another_endpoint(knowledge):
    kb, asked = knowledge(TASK), []
    with Server(lambda request: asked.append(request) or Response({})) as own:
        prologue = f"PREFIX e: <{own.url}/> PREFIX : <{own.url}/> PREFIX trueSERxICE: <urn:x> "
        for clause in [
            f"SERVICE <{own.url}>",
            "sErViCe SILENT e:x",
            "SERVICE:x",
            "OPTIONAL { ?s ?p ?o }SERVICE#\ne:x",
            "?s ?p ?o . OPTIONAL { ?s ?p trueSERVICE:x {} }",
            "FILTER(1<2)SERVICE#>\ne:x",
            "\\u0053ER\\U00000056ICE e:x",
            "BIND(e:x AS ?e) SERVICE?e",
        ]:
            with pytest.raises(InputError, match="SERVICE is switched off"):
                kb.query(f"{prologue} SELECT * {{ {clause} {{ ?a ?b ?c }} }}")
        with pytest.raises(InputError, match="not valid SPARQL"):
            kb.query(f"LOAD <{own.url}>")
        assert kb.query(f"SELECT * FROM <{own.url}> {{ ?s ?p ?o }}").empty
    assert asked == []


def test_the_word_service_is_fine_anywhere_else(knowledge):
    sparql = 'SELECT ?service { ?service a :Service ; rdfs:label "Postal service" } # SERVICE <x> {}'
    assert knowledge(TASK).query(sparql).service[0].endswith("Postal_service")


def test_a_time_limit_stops_a_query_and_contains_a_crash(knowledge):
    kb = knowledge(TASK)
    endless = "SELECT (count(*) AS ?n) {" + " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(14)) + "}"
    with pytest.raises(InputError, match=r"stopped after 0\.2 seconds"):
        kb.query(endless, seconds=0.2)
    with pytest.raises(InputError):
        kb.query("ASK { FILTER(" + "!" * 500_000 + "true) }", seconds=5)
    assert kb.query("ASK { ?s a :Service }", seconds=30).answer[0]
