"""Compiling a unit again, for one content. It needs no Numba.

No instruction's meaning is written here. The content becomes a constant, and the interpreter's loop becomes one call of
its step for each place in the program. LLVM copies the step into each, and folds away all but that one instruction.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import llvmlite.binding as llvm

from simulator.compiler import objects
from simulator.compiler.units import Built, EmittedUnit, Template, entry_name, slot_name
from simulator.compiler.words import Type, words_in
from simulator.kit.unrolling import Flow, Place

_NOWHERE = -1


def optimise_as_template(module: Any, public: Collection[str], inner: tuple[str, ...]) -> Template:
    """As `objects.optimise`, but on the way it takes a copy in which the `inner` rules can still be found.

    In optimised code LLVM can see, even as it copies a step, which parts an instruction does not reach.
    """
    objects.hide(module, {*public, *inner})
    if inner:
        module.get_function(inner[0]).linkage = "weak_any"  # so that the loop can give way to an unrolled one
    objects.run_optimiser(module)
    template = Template(module.as_bitcode(), inner)
    objects.hide(module, public)
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    _run(passes, module)
    return template


def emit(unit: EmittedUnit, general: Built, signatures: Sequence[tuple[Type, ...]]) -> Built:
    """`general` is what the unit's general form was built into."""
    assert general.template
    module = llvm.parse_bitcode(general.template.bitcode)
    escaped = unit.content.hex("\\")
    lines = [f'@content = internal constant [{len(unit.content)} x i8] c"\\{escaped}", align 64']
    for place, signature in enumerate(signatures):
        old = module.get_function(entry_name(place))
        old.name = f"general_{place}"
        old.add_function_attribute("alwaysinline")
        lines += _entry(place, signature, unit.content_among(place))
    if unit.flow:
        loop, step, *parts = general.template.symbols
        for name in parts:
            module.get_function(name).add_function_attribute("alwaysinline")
        lines += _unrolled(loop, step, unit.flow)
    added = llvm.parse_assembly("\n".join(lines))
    added.triple = module.triple
    added.data_layout = module.data_layout
    module.link_in(added)
    slots = (slot_name(slot.name) for slot in unit.fingerprint.slots)
    public = {*map(entry_name, range(len(signatures))), *slots, *general.environments}
    objects.hide(module, public)
    _fold(module)
    objects.run_optimiser(module)
    return replace(general, code=objects.assemble(module), template=None)


def _entry(place: int, signature: tuple[Type, ...], content: int | None) -> Iterator[str]:
    """It hands its words on to the general entry, with the constant as the argument numbered `content`."""
    size = words_in(signature)
    yield f"declare i32 @general_{place}(ptr, ptr)"
    yield f"define i32 @{entry_name(place)}(ptr %words, ptr %raised) {{"
    yield f"%own = alloca [{size} x i64]"
    yield f"%all = load [{size} x i64], ptr %words"
    yield f"store [{size} x i64] %all, ptr %own"
    if content is not None:
        yield f"%content = getelementptr i64, ptr %own, i64 {words_in(signature[:content])}"
        yield "store i64 ptrtoint (ptr @content to i64), ptr %content"
    yield f"%status = call i32 @general_{place}(ptr %own, ptr %raised)"
    yield "%result = load i64, ptr %own"
    yield "store i64 %result, ptr %words"
    yield "ret i32 %status"
    yield "}"


def _unrolled(loop: str, step: str, flow: Flow) -> Iterator[str]:
    """Both rules are called as Numba calls any: with room for a result and an exception, and returning a status."""
    yield "declare void @llvm.assume(i1)"
    yield f"declare i32 @{step}(ptr, ptr, ptr, ptr, ptr, i64)"
    yield f"define i32 @{loop}(ptr, ptr noalias %raised, ptr noalias %state, ptr, ptr noalias %world, i64 %at) {{"
    yield "%next = alloca i64"
    yield "store i64 %at, ptr %next"
    yield "br label %anywhere"
    yield "anywhere:"
    yield "%to = load i64, ptr %next"
    yield _switch("%to", flow.ways_in, f"at{_NOWHERE}")
    yield "at0:"
    yield "ret i32 0"
    yield from _block(step, _NOWHERE, Place((), False, {}))
    for at in range(1, len(flow.places)):
        yield from _block(step, at, flow.places[at])
    yield "}"


def _block(step: str, at: int, place: Place) -> Iterator[str]:
    yield f"at{at}:"
    for offset, value in place.fixed.items():
        name = f"{at}.{offset}"
        yield f"%address{name} = getelementptr inbounds i8, ptr %state, i64 {offset}"
        yield f"%value{name} = load i32, ptr %address{name}, align 1"
        yield f"%is_fixed{name} = icmp eq i32 %value{name}, {value}"
        yield f"call void @llvm.assume(i1 %is_fixed{name})"
    yield f"%status{at} = call i32 @{step}(ptr %next, ptr %raised, ptr %state, ptr @content, ptr %world, i64 {at})"
    yield f"%is_fine{at} = icmp eq i32 %status{at}, 0"
    yield f'br i1 %is_fine{at}, label %after{at}, label %failed{at}, !prof !{{!"branch_weights", i32 2000, i32 1}}'
    yield f"failed{at}:"
    yield f"ret i32 %status{at}"
    yield f"after{at}:"
    yield f"%next{at} = load i64, ptr %next"
    yield _switch(f"%next{at}", place.successors, "anywhere" if place.leads_anywhere else f"at{_NOWHERE}")


def _switch(value: str, places: Sequence[int], otherwise: str) -> str:
    cases = " ".join(f"i64 {at}, label %at{at}" for at in sorted({0, *places}))
    return f"switch i64 {value}, label %{otherwise} [{cases}]"


def _fold(module: Any) -> None:
    """Bring the constant to every rule that reads it, before LLVM spends any effort on them."""
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_sroa_pass()
    passes.add_ipsccp_pass()
    _run(passes, module)


def _run(passes: Any, module: Any) -> None:
    passes.run(module, llvm.create_pass_builder(objects.target_machine(), llvm.create_pipeline_tuning_options()))
