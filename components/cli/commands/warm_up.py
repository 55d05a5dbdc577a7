"""`dsafit warm-up`: a step of installing, so that no user waits for the compiler."""

import argparse

from dsafit.models import nonlinear, warm_up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The result is kept beside the package, or in the folder that NUMBA_CACHE_DIR names."


def run(_arguments: argparse.Namespace) -> None:
    warm_up()
    nonlinear.warm_up()
