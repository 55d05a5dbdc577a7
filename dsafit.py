"""Makes a clone importable as `dsafit` without installing it, whatever its folder is called."""

import runpy
from pathlib import Path

__path__ = [str(Path(__file__).parent)]

if __name__ == "__main__":
    runpy.run_module("dsafit.__main__", run_name="__main__")
