"""What users call. It joins the layers, and imports each one only when it is needed."""

from populator.api.knowledge_base import KnowledgeBase, open
from populator.api.running import populate

__all__ = ["KnowledgeBase", "open", "populate"]
