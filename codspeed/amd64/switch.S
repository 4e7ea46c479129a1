/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Switches between the engine and the program's copied code. The program's stack is never written here. */
#include "machine.h"

/* Each of the program's registers that lives in the real one, with its number. */
.macro each_register do
	\do rax, 0;  \do rcx, 1;  \do rdx, 2;  \do rbx, 3;  \do rsp, 4;  \do rbp, 5;  \do rsi, 6
	\do rdi, 7;  \do r8, 8;   \do r9, 9;   \do r12, 12; \do r13, 13; \do r14, 14; \do r15, 15
.endm

.macro load name, number
	mov machine+8*\number(%rip), %\name
.endm

.macro store name, number
	mov %\name, machine+8*\number(%rip)
.endm

.macro exit name, reason, unspill=0
	.globl \name
\name:
	.if \unspill
	mov machine+MACHINE_SPILLED_RCX(%rip), %rcx
	.endif
	mov %r11, machine+MACHINE_DETAIL(%rip)
	mov $\reason, %r11d
	jmp leave
.endm

	.comm machine_engine_stack, 8, 8

	.text
	.globl machine_run
	.type machine_run, @function
machine_run:
	.irp name, rbx, rbp, r12, r13, r14, r15
	push %\name
	.endr
	mov %rsp, machine_engine_stack(%rip)
	mov %rdi, %r11
	mov machine+MACHINE_VECTORS(%rip), %rax
	test %sil, %sil
	jnz 1f
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	vmovdqu 32*\n(%rax), %xmm\n
	.endr
	jmp 2f
1:
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	vmovdqu 32*\n(%rax), %ymm\n
	.endr
2:
	pushq machine+MACHINE_FLAGS(%rip)
	popfq
	mov machine+MACHINE_CURSOR(%rip), %r10
	each_register load
	jmp *%r11

	exit leave_unlinked, LEFT_UNLINKED
	exit leave_unlisted, LEFT_UNLISTED, 1
	exit leave_spent, LEFT_SPENT, 1
	exit leave_stale, LEFT_STALE, 1
	exit leave_for_valgrind, LEFT_FOR_VALGRIND

leave:
	each_register store
	mov %r10, machine+MACHINE_CURSOR(%rip)
	mov machine_engine_stack(%rip), %rsp
	pushfq
	popq machine+MACHINE_FLAGS(%rip)
	cld
	mov machine+MACHINE_VECTORS(%rip), %rax
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	vmovdqu %ymm\n, 32*\n(%rax)
	.endr
	vzeroupper
	mov %r11d, %eax
	.irp name, r15, r14, r13, r12, rbp, rbx
	pop %\name
	.endr
	ret
	.size machine_run, .-machine_run

/* Legacy SSE moves leave the vectors' upper halves alone, and so does the C code. popfq would be slow. */
	.globl machine_probe
	.type machine_probe, @function
machine_probe:
	.irp name, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
	push %\name
	.endr
	lahf
	seto %al
	push %rax
	sub $256, %rsp
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	movaps %xmm\n, 16*\n(%rsp)
	.endr
	mov %r11, %rdi
	mov %r10, %rsi
	call probes_hit
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	movaps 16*\n(%rsp), %xmm\n
	.endr
	add $256, %rsp
	pop %rax
	add $127, %al
	sahf
	.irp name, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
	pop %\name
	.endr
	ret
	.size machine_probe, .-machine_probe

	.section .note.GNU-stack, "", @progbits
