"""Which of Numba's passes a rule goes through."""

from functools import cache
from typing import Any

from numba.core import compiler, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager, register_pass

from simulator.compiler.access import RuleLower
from simulator.compiler.guards import GuardedLower


@register_pass(mutates_CFG=True, analysis_only=False)
class _RuleLowering(typed_passes.NativeLowering):
    _name = "evenhand_rule_lowering"
    lowering_class = RuleLower


@register_pass(mutates_CFG=True, analysis_only=False)
class _GuardedLowering(typed_passes.NativeLowering):
    _name = "evenhand_guarded_lowering"
    lowering_class = GuardedLower


_ESSENTIALS = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
)


@cache
def _lean_pipeline() -> Any:
    pipeline = PassManager("nopython")
    for step in (*_ESSENTIALS, _RuleLowering, typed_passes.NoPythonBackend):
        pipeline.add_pass(step)
    pipeline.finalize()
    return pipeline


class LeanCompiler(compiler.CompilerBase):
    """For Evenhand's own rules, which use none of the Python that most of Numba's passes are there for."""

    def define_pipelines(self) -> list[Any]:
        return [_lean_pipeline()]


class GuardingCompiler(compiler.CompilerBase):
    """For a designer's rules: all of Numba's usual passes, and the guards."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_GuardedLowering if step is typed_passes.NativeLowering else step, name) for step, name in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
