"""Object code: made from an LLVM module for this processor, and loaded into this process. It needs no Numba."""

import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

import llvmlite.binding as llvm

# LLVM turns these into instructions. For its other functions it calls a C library, and Numba says which.
_SELF_CONTAINED = re.compile(r"llvm\.(?!exp(?!e)|log|pow|a?sin|a?cos|a?tan)")
_WIDE = re.compile(r"avx512|avx10|evex512|amx")


@dataclass(frozen=True)
class ObjectCode:
    """`calls_out` if it needs functions that only Numba supplies, as printing does."""

    data: bytes
    calls_out: bool


@cache
def processor() -> tuple[str, str, str]:
    """The system, the processor and the features to use. Numba's settings for another processor hold here too.

    AVX-512 is left out. Rules have little use for its width, and some processors run all else slower once it is used.
    """
    name = os.environ.get("NUMBA_CPU_NAME")
    has = {} if name else llvm.get_host_cpu_features()
    features = ",".join(f"{'+' if has[each] and not _WIDE.match(each) else '-'}{each}" for each in sorted(has))
    return llvm.get_process_triple(), name or llvm.get_host_cpu_name(), os.environ.get("NUMBA_CPU_FEATURES", features)


def has_feature(name: str) -> bool:
    return f"+{name}" in processor()[2].split(",")


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features = processor()
    target = llvm.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=2, reloc=relocation, codemodel="jitdefault", jit=True)


def hide(module: Any, public: Collection[str]) -> None:
    """LLVM may then change or drop all but the `public` names as it likes."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and not value.name.startswith("llvm."):
            value.linkage = "external" if value.name in public else "internal"


def optimise(module: Any, public: Collection[str]) -> None:
    hide(module, public)
    run_optimiser(module)


def run_optimiser(module: Any) -> None:
    _tune_for_rules()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = False
    options.loop_unrolling = True
    builder = llvm.create_pass_builder(target_machine(), options)
    builder.getModulePassManager().run(module, builder)


@cache
def _tune_for_rules() -> None:
    """Rules' loops are short, so unrolling pays only where it does away with a loop of constant length.

    For x86, LLVM would also turn conditional moves into branches, and those that hang on cards cannot be foreseen.
    """
    for option in ("-unroll-runtime=false", "-unroll-allow-partial=false", "-unroll-allow-peeling=false"):
        llvm.set_option("evenhand", option)
    if processor()[0].startswith("x86"):
        llvm.set_option("evenhand", "-x86-cmov-converter=false")


def assemble(module: Any) -> ObjectCode:
    outside = (value.name for value in (*module.functions, *module.global_variables) if value.is_declaration)
    calls_out = not all(map(_SELF_CONTAINED.match, outside))
    return ObjectCode(target_machine().emit_object(module), calls_out)


def load(code: ObjectCode) -> Callable[[str], int]:
    """Returns a function that gives the address of a public name. The code stays in memory while that is kept.

    Each load has variables of its own.
    """
    empty = llvm.parse_assembly("")
    empty.triple = processor()[0]
    engine = llvm.create_mcjit_compiler(empty, target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.data))
    engine.finalize_object()
    return lambda name: int(engine.get_global_value_address(name))
