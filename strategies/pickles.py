"""Bots' functions as bytes, for a worker or for a run folder."""

import io
import pickle
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import cloudpickle

from simulator.errors import InputError, Option

# A stored pickle names each of the kit's functions and classes by the module that defined it at the time.
_FORMER_HOMES = {
    "simulator.board": "simulator.interface.board",
    "simulator.design": "simulator.interface.design",
    "simulator.game": "simulator.interface.game",
    "simulator.kit.arrays": "simulator.kit.records",
    "simulator.pausing": "simulator.engine.views",
    "strategies.scripts": "strategies.scripted.calling",
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return super().find_class(_FORMER_HOMES.get(module, module), name)


def unpack(packed: bytes) -> Any:
    return _Unpickler(io.BytesIO(packed)).load()


def pack(bots: Any, travelling: Sequence[ModuleType] = ()) -> bytes:
    """With whatever the bots use from a notebook, or from the `travelling` modules."""
    for module in travelling:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(bots))
    except Exception as error:
        fix = "Open files and connections inside the function, not outside it."
        raise InputError.at(Option("strategies"), f"a Python bot cannot be sent to workers ({error}). {fix}") from None
    finally:
        for module in travelling:
            cloudpickle.unregister_pickle_by_value(module)
