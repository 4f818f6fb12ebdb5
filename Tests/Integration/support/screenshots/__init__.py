"""Makes the pictures in docs/images with the real program, mostly from the examples that stand beside them."""

from . import recipes, tutorial, walls, widgets
from .studio import SHOOTS

__all__ = ["SHOOTS", "recipes", "tutorial", "walls", "widgets"]
