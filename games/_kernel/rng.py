"""Random numbers for compiled code. A generator is one word, passed by value."""

from tandem.games._kernel.bits import count, nth_bit, shift_down, word, wrapping_add
from tandem.games._kernel.jit import kernel

_GOLDEN = word(0x9E3779B97F4A7C15)
_MIX_A = word(0xBF58476D1CE4E5B9)
_MIX_B = word(0x94D049BB133111EB)


@kernel
def scramble(value: int) -> int:
    """SplitMix64 (Steele, Lea and Flood, 2014): a one-to-one hash, good for seeds and keys."""
    value = wrapping_add(value, _GOLDEN)
    value = (value ^ shift_down(value, 30)) * _MIX_A
    value = (value ^ shift_down(value, 27)) * _MIX_B
    return value ^ shift_down(value, 31)


@kernel
def advance(seed: int) -> int:
    """The next state of Knuth's MMIX generator. Only its high bits are fit to use."""
    return wrapping_add(seed * 6364136223846793005, 1442695040888963407)


@kernel
def below(seed: int, n: int) -> int:
    """A number from 0 to n - 1, uniform to within n / 2**32."""
    return (shift_down(seed, 32) * n) >> 32


@kernel
def any_bit(seed: int, bits: int) -> int:
    """A word that holds one of the set bits of `bits`, each as likely as another."""
    return nth_bit(bits, below(seed, count(bits)))
