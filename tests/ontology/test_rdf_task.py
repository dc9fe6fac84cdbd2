import http.server
import threading

import pytest
import rdflib

from populator.errors import InputError
from populator.ontology.loading import load_ontology

PREFIXES = """
@prefix : <http://example.com/geo#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
GEOGRAPHY = """
<http://example.com/geo> a owl:Ontology .
:Place a owl:Class .
:City a owl:Class; rdfs:subClassOf :Place, [a owl:Restriction; owl:onProperty :in; owl:someValuesFrom :C2] .
:C2 a owl:Class; rdfs:subClassOf :Place; rdfs:label "Country"@en, "Land"@de .
[] a owl:AllDisjointClasses; owl:members (:City :C2) .
:capitalOf a owl:ObjectProperty; rdfs:domain :City; rdfs:range :C2 .
:hasCapital a owl:FunctionalProperty; owl:inverseOf :capitalOf .
:foundedIn a owl:DatatypeProperty, owl:FunctionalProperty; rdfs:domain :City; rdfs:range xsd:gYear .
:Q1 rdfs:label "Bogotá"@en-GB, "Богота"@ru; :capitalOf :Colombia; :foundedIn "1538"^^xsd:gYear .
:BuenosAires :capitalOf :Argentina .
:Costa_Rica a :C2; :hasCapital :San_Jos%C3%A9 .
[] owl:sourceIndividual :Cali; owl:assertionProperty :capitalOf; owl:targetIndividual :Colombia .
"""
XML = """<?xml version="1.0" encoding="{encoding}"?>
<!DOCTYPE rdf:RDF [{entities}]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://example.com/geo#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xml:base="http://example.com/geo">
  <City rdf:about="#c"><rdfs:label>&name;</rdfs:label></City>
</rdf:RDF>"""


@pytest.fixture
def load(tmp_path):
    def read(content, name="onto.ttl"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_ontology(tmp_path / name)

    return read


@pytest.mark.parametrize(
    ("syntax", "name"),
    [("turtle", "a.ttl"), ("turtle", "a.owl"), ("nt", "a.nt"), ("xml", "a.OWL"), ("json-ld", "a.json")],
)
def test_classes_properties_and_seeds_are_read_from_every_syntax(load, syntax, name):
    ontology = load(rdflib.Graph().parse(data=PREFIXES + GEOGRAPHY).serialize(format=syntax), name)
    country = ontology.classes["C2"]
    assert country.labels == ("country", "countries")
    assert sorted(country.instances) == ["Argentina", "Colombia", "Costa Rica"]
    assert ontology.ancestors("City") == ["City", "Place"]
    assert ontology.are_disjoint("City", "C2")
    assert set(ontology.relations) == {"capitalOf", "foundedIn"}
    capital, founded = ontology.relations["capitalOf"], ontology.relations["foundedIn"]
    assert sorted(capital.pairs) == [
        ("Bogotá", "Colombia"),
        ("Buenos Aires", "Argentina"),
        ("San José", "Costa Rica"),
    ]
    assert (capital.labels, capital.functional, capital.inverse_functional) == (("capital of",), False, True)
    assert capital.counterexamples == (("Cali", "Colombia"),)
    assert founded.pairs == (("Bogotá", "1538"),)
    assert ontology.classes[founded.range].datatype.endswith("#gYear")
    assert ontology.individuals["City"]["Bogotá"] == "http://example.com/geo#Q1"
    assert ontology.namespace == "http://example.com/geo#"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_every_time_and_as_windows_saves_it(load, encoding):
    text = PREFIXES + GEOGRAPHY.replace("Богота", "Bogota")
    assert load(text) == load(text.replace("\n", "\r\n").encode(encoding))


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO-8859-1", "UTF-16"])
def test_xml_in_its_declared_encoding_with_entities(load, encoding):
    content = XML.format(encoding=encoding, entities="<!ENTITY name 'Bogotá'>").encode(encoding)
    assert load(content, "a.rdf").individuals == {"City": {"Bogotá": "http://example.com/geo#c"}}


def test_an_enumerated_class_is_complete(load):
    ontology = load(PREFIXES + ":Pole a owl:Class; owl:equivalentClass [owl:oneOf (:North :South)] .")
    assert (ontology.classes["Pole"].instances, ontology.classes["Pole"].complete) == (
        ("North", "South"),
        True,
    )


def test_a_property_takes_its_classes_from_its_seeds_or_is_passed_over(load, caplog):
    ontology = load(
        PREFIXES
        + ":near a owl:SymmetricProperty. :likes a owl:ObjectProperty. :A a :City; :near :B. :B a :City."
    )
    assert [(r.name, r.domain, r.range, r.symmetric) for r in ontology.relations.values()] == [
        ("near", "City", "City", True)
    ]
    assert "likes> is not searched: its domain" in caplog.text


def test_of_a_large_ontology_only_the_seeded_part_is_searched(load):
    ontology = load(PREFIXES + "".join(f":K{n} rdfs:subClassOf :Top ." for n in range(200)) + ":x a :K7 .")
    assert set(ontology.classes) == {"K7", "Top"}
    assert "#K199>" in ontology.axioms


def test_nothing_is_fetched(load, caplog):
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/other"
        assert load(PREFIXES + f"<http://example.com/geo> owl:imports <{address}> . :Lima a :City .").classes
        assert f"imports <{address}>, which is not fetched" in caplog.text
        with pytest.raises(InputError, match="nothing is fetched"):
            load(f'{{"@context": "{address}", "@id": "a"}}', "a.jsonld")
        with pytest.raises(InputError, match="not valid XML"):
            load(XML.format(encoding="UTF-8", entities=f'<!ENTITY name SYSTEM "{address}">'), "a.rdf")
        server.shutdown()
    assert requests == []


SWELLING = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
UNREADABLE = {
    "web page": "<!DOCTYPE html>\n<html><body>Sign in</body></html>",
    "OWL/XML": '<?xml version="1.0"?><Ontology xmlns="http://www.w3.org/2002/07/owl#"/>',
    "functional syntax": "Prefix(:=<http://example.com/>)\nOntology()",
    "Manchester": "Prefix: : <http://example.com/>\nClass: City",
    "line 5: not valid Turtle": PREFIXES + ":a a :B\n:c a :D .",
    "line 2: not valid JSON": '{"@id":\n}',
    "declares no class": "",
    "Save it as UTF-8": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "amplification": XML.format(encoding="UTF-8", entities=SWELLING + '<!ENTITY name "&e9;">'),
    "elements are nested too deeply": '<a x="">' * 5000 + "</a>" * 5000,
    "objects are nested too deeply": '{"a":' * 500 + "1" + "}" * 500,
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_refused_with_the_cause(load, cause):
    with pytest.raises(InputError, match=f"onto.owl.*{cause}"):
        load(UNREADABLE[cause], "onto.owl")
