"""Learning the expert's evaluation by self-play."""

from lowlands.training.curve import Milestone
from lowlands.training.run import Training, train

__all__ = ["Milestone", "Training", "train"]
