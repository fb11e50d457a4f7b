"""The `cleval` command. Only its training-loop metric needs torch, so that module is left out."""

import sys
from importlib import import_module
from types import ModuleType

if __name__ == "__main__":
    stub = sys.modules["cleval.torchmetric"] = ModuleType("cleval.torchmetric")
    vars(stub)["CLEvalMetric"] = None
    import_module("cleval.main").main()
