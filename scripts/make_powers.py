"""Prints src/typed/powers.c, the powers of ten that floats are converted with."""

from fractions import Fraction

LEAST, GREATEST = -342, 308  # LEAST_POWER and GREATEST_POWER in src/typed/binary.h.
TO_A_LINE = 4


def leading_bits(exponent: int) -> int:
    """The first 64 bits of 10^exponent, rounded down."""
    # The C code finds the binary exponent by this formula, so the assertion proves it too.
    log2 = exponent * 217706 >> 16
    bits = Fraction(10) ** exponent * Fraction(2) ** (63 - log2) // 1
    assert bits.bit_length() == 64
    return bits


def main() -> None:
    words = [f"0x{leading_bits(exponent):016X}," for exponent in range(LEAST, GREATEST + 1)]
    print("/* Made by scripts/make_powers.py. */")
    print('#include "binary.h"\n')
    print("const uint64_t pgint_powers_of_ten[GREATEST_POWER - LEAST_POWER + 1] = {")
    for first in range(0, len(words), TO_A_LINE):
        print("   ", *words[first : first + TO_A_LINE])
    print("};")


if __name__ == "__main__":
    main()
