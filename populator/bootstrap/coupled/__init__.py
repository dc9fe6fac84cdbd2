"""The default method: classes and relations grown together from one pool of evidence."""

from populator.bootstrap.coupled.method import CoupledMethod
from populator.bootstrap.coupled.parts import PARTS

__all__ = ["PARTS", "CoupledMethod"]
