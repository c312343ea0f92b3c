"""Prints src/general/powers.c, the powers of ten that floats and decimals are converted with."""

from fractions import Fraction

LEAST, GREATEST = -342, 308  # MIN_POWER and MAX_POWER in src/general/powers.h.
DECIMAL_DIGITS = 38


def leading_bits(exponent: int) -> int:
    """The first 64 bits of 10^exponent, rounded down."""
    # The C code finds the binary exponent by this formula, so the assertion proves it too.
    log2 = exponent * 217706 >> 16
    bits = Fraction(10) ** exponent * Fraction(2) ** (63 - log2) // 1
    assert bits.bit_length() == 64
    return bits


def print_array(declaration: str, items: list[str], to_a_line: int) -> None:
    print(f"\nconst {declaration} = {{")
    for first in range(0, len(items), to_a_line):
        print("   ", *(f"{item}," for item in items[first : first + to_a_line]))
    print("};")


def main() -> None:
    print("/* Made by scripts/make_powers.py. */")
    print('#include "powers.h"')
    leading = [f"0x{leading_bits(exponent):016X}" for exponent in range(LEAST, GREATEST + 1)]
    print_array("uint64_t pgint_powers_of_ten[MAX_POWER - MIN_POWER + 1]", leading, 4)
    halves = (divmod(10**exponent, 2**64) for exponent in range(DECIMAL_DIGITS + 1))
    whole = [f"{{0x{low:016X}, 0x{high:016X}}}" for high, low in halves]
    print_array("wide pgint_whole_powers[DECIMAL_DIGITS + 1]", whole, 2)


if __name__ == "__main__":
    main()
