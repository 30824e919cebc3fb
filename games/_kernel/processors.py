"""Which processors compiled code is for, and whose code this one can run."""

from typing import NamedTuple

from numba.core.registry import cpu_target

SLOW_PDEP = ("bdver4", "znver1", "znver2")  # these have the instruction, but in microcode

# All that LLVM takes x86-64-v3 to have, beyond what every x86-64 has.
_V3 = "avx avx2 bmi bmi2 crc32 cx16 f16c fma lzcnt movbe popcnt sahf sse3 sse4.1 sse4.2 ssse3 xsave"


class Processor(NamedTuple):
    """In LLVM's words."""

    system: str
    name: str
    features: str


def own_processor() -> Processor:
    """The one that this process compiles for."""
    return Processor(*cpu_target.target_context.codegen().magic_tuple())


def portable_for(processor: Processor) -> Processor | None:
    """What most PCs since 2013 have in common, if this processor runs such code at full speed."""
    features = [f"+{name}" for name in _V3.split()]
    if processor.name in SLOW_PDEP or not set(features) <= set(processor.features.split(",")):
        return None
    return Processor(processor.system, "x86-64-v3", ",".join(features))


def compiling_for(processor: Processor) -> dict[str, str]:
    """The environment variables under which a new process compiles for it."""
    return {"NUMBA_CPU_NAME": processor.name, "NUMBA_CPU_FEATURES": processor.features}
