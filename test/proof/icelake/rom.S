/*
 * A 64 KiB ROM that goes from reset to 64-bit mode, then jumps to runtime.c in RAM. emulate.py
 * makes the page tables.
 */
    .code16
start:
    inb $0x92, %al
    or $2, %al                    /* A20 */
    outb %al, $0x92
    lgdtl %cs:gdt_pointer - start
    mov $0x11, %eax
    mov %eax, %cr0
    mov $16, %ax
    mov %ax, %ds
    /*
     * Bochs 2.7 loads the RAM image into its pool of 128 KiB blocks, and assigns those to addresses
     * in order of first use. Touch each block in order, so that the image lands at the right
     * addresses.
     */
    mov $0x100000, %ebx
1:  mov (%ebx), %al
    add $0x20000, %ebx
    cmp $0x8000000, %ebx
    jb 1b
    mov $0x40620, %eax            /* PAE, OSFXSR, OSXMMEXCPT, OSXSAVE */
    mov %eax, %cr4
    mov $0x200000, %eax
    mov %eax, %cr3
    mov $0xC0000080, %ecx
    mov $0x101, %eax              /* Long mode, syscall */
    xor %edx, %edx
    wrmsr
    mov $0x80010033, %eax         /* Paging, write protection, protected mode */
    mov %eax, %cr0
    ljmpl $8, $0x100000
    .align 8
gdt:
    .quad 0, 0x00209B0000000000, 0x00CF93000000FFFF
gdt_pointer:
    .word 23
    .long 0xF0000 + gdt - start
    .org 0xFFF0
    ljmp $0xF000, $0
    .org 0x10000
