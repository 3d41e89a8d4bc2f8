"""Runs the real programs for the end-to-end tests. docs/testing.md is the guide."""

from .paths import BUILD, PROJECT, TAPBOOTH, TAPBOOTHCTL, build_option
from .waiting import PATIENCE_S, wait_equal, wait_until

__all__ = [
    "BUILD", "PATIENCE_S", "PROJECT", "TAPBOOTH", "TAPBOOTHCTL",
    "build_option", "wait_equal", "wait_until",
]
