"""Put off the cost of an import that a library makes and we never use."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType


def defer(package: ModuleType, *submodules: str) -> None:
    """Each is then loaded when something in it is first used."""
    for submodule in submodules:
        name = f"{package.__name__}.{submodule}"
        if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[name] = module = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(package, submodule, module)
