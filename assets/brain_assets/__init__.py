"""Thin Dagster assets over the library."""

from second_brain.models.installed import use_one_thread

use_one_thread()  # before pandera imports NumPy, however Dagster was started
