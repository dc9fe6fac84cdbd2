"""Whether a stored run is the one asked for, and whether it has work left."""

from dataclasses import MISSING, fields, replace
from pathlib import Path

from populator.bootstrap.settings import Settings
from populator.errors import KnowledgeBaseError
from populator.json_text import digest_of
from populator.knowledge.rows import RunRecord
from populator.ontology.model import Ontology, OntologyClass, Relation
from populator.tables import read_text


def task_digest(ontology: Ontology, settings: Settings) -> str:
    """Digest what decides the facts. Files count by their content, so a workspace can be moved."""
    classes = [
        replace(known, exclude=tuple(map(_content_if_file, known.exclude)))
        for known in ontology.classes.values()
    ]
    parts = [*map(_stated_fields, classes), *map(_stated_fields, ontology.relations.values())]
    files = {name: path for name, path in settings if isinstance(path, Path)}
    return digest_of([parts, ontology.axioms, {name: read_text(path) for name, path in files.items()}])


def check_same_run(path: Path, stored: RunRecord, wanted: RunRecord) -> None:
    if stored.task_digest != wanted.task_digest:
        difference = f"another version of the task ({stored.task}) or of the files that it uses"
    elif stored.engine_fingerprint != wanted.engine_fingerprint:
        same_name = stored.engine == wanted.engine
        difference = f"{stored.engine} before it changed" if same_name else f"another engine: {stored.engine}"
    elif changed := _changed_settings(stored, wanted):
        difference = f"other settings: {', '.join(changed)}"
    else:
        return
    raise KnowledgeBaseError(
        f"{path} was made with {difference}. Use --out for a new file, or --overwrite to start again; "
        "verdicts and cached replies are kept."
    )


def has_work_left(stored: RunRecord, wanted: RunRecord) -> bool:
    if not stored.finished or stored.verdict_digest != wanted.verdict_digest:
        return True
    if stored.stopped_by == "budget":
        return _is_larger(wanted.budget, stored.budget)
    return stored.stopped_by == "rounds" and _is_larger(wanted.round_limit, stored.round_limit)


def _is_larger(limit: int | None, before: int | None) -> bool:
    return limit is None or (before is not None and limit > before)


def _changed_settings(stored: RunRecord, wanted: RunRecord) -> list[str]:
    keys = sorted(key for key in {*stored.settings, *wanted.settings} if not key.endswith("_file"))
    return [
        f"{key} was {stored.settings.get(key, 'the default')}"
        for key in keys
        if stored.settings.get(key) != wanted.settings.get(key)
    ]


def _stated_fields(part: OntologyClass | Relation) -> dict[str, object]:
    """Defaults are left out, so that a field added by a later release changes no digest."""
    values = ((field, getattr(part, field.name)) for field in fields(part))
    return {
        field.name: value for field, value in values if field.default is MISSING or value != field.default
    }


def _content_if_file(source: str) -> str:
    path = Path(source)
    return read_text(path) if path.is_absolute() else source
