"""The product's settings, with one more page."""

from charmanager.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor"
