"""The tasks: a table, and other records to segment. Defaults were chosen on `development` alone."""

import csv
import re
from pathlib import Path
from random import Random
from typing import NamedTuple
from xml.etree import ElementTree

from rapidfuzz import fuzz, process

from benchmarks.fields.generated import (
    accession,
    address,
    advert,
    expedition,
    field_book,
    generate,
    neighbourhood,
)
from benchmarks.tasteset import ingredient_lists
from populator.fields.gold import parse_tagged
from populator.fields.locating import locate
from populator.fields.records import Field, Record
from populator.tables import read_text

_ANYSTYLE_AS_CORA = {"container-title": "booktitle", "genre": "tech"} | {
    name: name for name in "author title date journal volume pages editor location publisher note".split()
}
# The columns that hold text of the label itself. The others repeat these or are inferred.
_SPECIMEN_COLUMNS = """catalogNumber recordedBy recordNumber verbatimEventDate verbatimScientificName
    verbatimInstitution datasetName verbatimLocality country stateProvince county habitat verbatimElevation
    verbatimLatitude verbatimLongitude identifiedBy dateIdentified fieldNotes""".split()


class Task(NamedTuple):
    rows: list[dict[str, str]]
    gold: list[Record]
    table_records: list[Record]
    """The records that the rows came from, for trials with corrected records."""


def task(known, tested):
    """The table loses the order of the fields and their trailing punctuation, and holds no test record."""
    sources = {record.source for record, _ in tested}
    known = [(record, row) for record, row in known if record.source not in sources]
    columns = sorted({column for _, row in [*known, *tested] for column in row})
    Random(0).shuffle(columns)
    rows = [{column: row.get(column, "").rstrip(" .,;:") for column in columns} for _, row in known]
    return Task(rows, [record for record, _ in tested], [record for record, _ in known])


def with_rows(records):
    return [(record, record.values()) for record in records]


def citations(data, name):
    lines = read_text(data / "cora_citations" / f"{name}.tagged.txt").replace("<br>", "").splitlines()
    return with_rows(parse_tagged(line.replace("notes>", "note>")) for line in lines if line.strip())


def anystyle(data, without):
    """The references under Cora's column names, less all that resemble one of `without`."""
    found = {}
    for name in ("core", "gold"):
        for sequence in ElementTree.parse(data / "anystyle_citations" / f"{name}.xml").getroot():
            row = {
                _ANYSTYLE_AS_CORA[part.tag]: part.text for part in sequence if part.tag in _ANYSTYLE_AS_CORA
            }
            found[" ".join(part.text or "" for part in sequence)] = row
    others = [_letters(record.source) for record, _ in without]
    likeness = process.cdist(list(map(_letters, found)), others, scorer=fuzz.ratio, score_cutoff=85)
    return [
        (Record(text, ()), found[text]) for text, row in zip(found, likeness, strict=True) if not row.any()
    ]


def _letters(text):
    return re.sub(r"\W", "", text.lower())


def _specimen_column(heading):
    """Some files number a column that a label fills twice, or have a verbatim twin of it."""
    name = heading.strip().partition(":")[2].rstrip("23")
    return {"verbatimDateIdentified": "dateIdentified", "verbatimRecordedBy": "recordedBy"}.get(name, name)


def specimens(data):
    """Labels on one line. Words that no value covers count as remainder."""
    made = []
    for path in sorted((data / "idigbio_labels").glob("*/text/*.txt")):
        source = " ".join(read_text(path).split())
        regions = csv.DictReader(
            read_text(path.parent.parent / "parsed" / f"{path.stem}.csv").splitlines(True)
        )
        values = [
            (column, " ".join(value.split()))
            for region in regions
            for heading, value in region.items()
            if (column := _specimen_column(str(heading))) in _SPECIMEN_COLUMNS and (value or "").strip()
        ]
        # The rows do not always repeat what a label repeats, such as its institution.
        repeats = [pair for pair in values if pair[1].count(" ") > 1]
        row = {}
        for column, value in dict.fromkeys(values):
            row[column] = f"{row[column]}; {value}" if column in row else value
        made.append((locate(source, values + repeats)[0], row))
    Random(0).shuffle(made)
    return made


def ingredients(data):
    """TASTEset's lines, with the outermost of its entities as fields."""
    records = {}
    for text, entities in ingredient_lists(data):
        spans = sorted((start, -end, kind.lower()) for pieces, kind in entities for start, end in pieces)
        for line in re.finditer(r".+", text):
            fields, done = [], line.start()
            for start, negated, column in spans:
                if done <= start and -negated <= line.end():
                    done = -negated
                    fields.append(Field(column, text[start:done], start - line.start(), done - line.start()))
            records[line[0]] = Record(line[0], tuple(fields))
    return with_rows(records.values())


def generated(known, tested, seed):
    return task(generate(known, 300, seed), generate(tested, 200, seed + 1))


def development(data: Path) -> dict[str, Task]:
    cora, seer, flux = (citations(data, name) for name in ("cora", "citeseerx", "flux-cim-cs"))
    humanities, labels, lines = citations(data, "en-humanities"), specimens(data), ingredients(data)
    collection = [pair for pair in labels[:250] if "Thomson" in pair[0].source]
    return {
        "Cora": task(cora[:180], cora[180:300]),
        "CiteSeerX": task(cora[:300], seer),
        "FLUX-CiM": task(anystyle(data, cora + flux)[:1500], flux[:150]),
        "humanities": task(humanities[:90], humanities[90:]),
        "specimens": task(labels[:150], labels[150:250]),
        "another collection": task([pair for pair in labels[:250] if pair not in collection], collection),
        "ingredients": task(lines[:1000], lines[1000:1400]),
        "30 rows": task(cora[:30], cora[180:300]),
        "addresses": generated(address, address, 1),
        "accessions": generated(accession, accession, 1),
        "field books": generated(field_book, field_book, 1),
        "neighbourhood": generated(address, neighbourhood, 1),
        "expedition": generated(field_book, expedition, 1),
    }


def reported(data: Path) -> dict[str, Task]:
    cora, labels, lines = citations(data, "cora"), specimens(data), ingredients(data)
    return {
        "Cora": task(cora[:300], cora[300:]),
        "Cora from AnyStyle": task(anystyle(data, cora), cora[300:]),
        "specimens": task(labels[:250], labels[250:]),
        "ingredients": task(lines[2000:3000], lines[3000:3500]),
        "addresses": generated(address, address, 3),
        "accessions": generated(accession, accession, 3),
        "field books": generated(field_book, field_book, 3),
        "adverts": generated(advert, advert, 3),
    }
