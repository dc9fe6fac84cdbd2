"""Recipe text to flow graph: words, entities, edges and predicate-argument structures."""

from populator.recipes.flow.evaluation import evaluate_flow
from populator.recipes.flow.graphs import FlowGraph
from populator.recipes.flow.model import FlowModel, load_flow_model
from populator.recipes.flow.running import flow_graph, flow_graphs, train_flow
from populator.recipes.flow.suggestions import suggest_annotations

__all__ = [
    "FlowGraph",
    "FlowModel",
    "evaluate_flow",
    "flow_graph",
    "flow_graphs",
    "load_flow_model",
    "suggest_annotations",
    "train_flow",
]
