/*
 * On 64-bit Windows, gcc cannot align its stack to more than 16 bytes, and yet may spill AVX
 * registers there with aligned moves, which then fault (gcc bug 54412). Some distributions patch
 * it. For the others, these assembler macros turn every aligned move into an unaligned one, which
 * is as fast.
 */
#ifndef PGINT_KERNEL_X86_MINGW_H
#define PGINT_KERNEL_X86_MINGW_H

#if defined(_WIN64) && !defined(__clang__)
#define REPLACE_MOVE(aligned, unaligned) \
    ".macro " #aligned " operands:vararg\n" #unaligned " \\operands\n.endm\n"

// clang-format off
__asm__(".ifndef .Lpgint_unaligned_moves\n" /* pgint.c has this once for each kernel. */
        ".set .Lpgint_unaligned_moves, 1\n"
        REPLACE_MOVE(vmovaps, vmovups)
        REPLACE_MOVE(vmovapd, vmovupd)
        REPLACE_MOVE(vmovdqa, vmovdqu)
        REPLACE_MOVE(vmovdqa32, vmovdqu32)
        REPLACE_MOVE(vmovdqa64, vmovdqu64)
        ".endif");
// clang-format on
#endif

#endif
