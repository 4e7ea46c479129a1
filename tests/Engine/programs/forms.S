/* Awkward forms of x86-64 instructions. Each routine folds its results into RAX. They may run at any address. */
.macro routine name
	.globl \name
\name:
.endm

.macro fold value
	imul $31, %rax, %rax
	add \value, %rax
.endm

	.text
routine forms_start

/* The engine keeps these two registers for itself. */
routine reserved_registers
	mov $1, %eax
	push $7
	push $9
	mov %rsp, %r10
	mov $1, %r11d
	fold "(%r10,%r11,8)"
	xchg %r10, %r11
	fold "(%r11,%r10,8)"
	mov (%r11), %r11
	xadd %r10, %r11
	mov $0x55, %r10b
	bswap %r11
	shlx %r10, %r11, %rcx
	fold %rcx
	mov %rax, %rdx
	mulx %rax, %r10, %r11
	blsr %rax, %r10
	vmovq %r11, %xmm10
	vpextrq $0, %xmm10, %rcx
	fold %rcx
	xchg %rax, %r10
	push %r10
	pop %r11
	fold %r11
	push %r10
	push %rax
	pop (%rsp)
	mov %rsp, %r11
	push %r11
	pop -16(%r11)
	pop %rcx
	fold %rcx
	lea 1f(%rip), %r10
	call *%r10
	mov %r10, (%rsp)
	mov %rsp, %r11
	call *(%r11)
	push (%r11)
	pop %r11
	add $16, %rsp
	jmp *%r11
1:	inc %rax
	ret

routine thread_block
	mov %fs:0, %rcx
	mov $8, %r10d
	mov $-8, %r11
	mov %fs:(%r10,%r11), %rax
	sub %rcx, %rax
	mov %fs:8(%r11), %r10
	sub %rcx, %r10
	fold %r10
	fold %r11
	ret

/* The flags must outlive a call, a return, an indirect jump and an instruction that only Valgrind runs. */
routine live_flags
	xor %eax, %eax
	mov $70000, %r8d
	lea 3f(%rip), %r9
1:	imul $0x61C88647, %r8d, %edx
	add %edx, %edx
	call 2f
	fld1
	fstp %st(0)
	jmp *%r9
2:	rep ret
3:	seto %cl
	setp %ch
	adc $0, %rax
	movzwl %cx, %ecx
	fold %rcx
	dec %r8d
	jnz 1b
	ret

routine strings
	sub $256, %rsp
	mov %rsp, %rdi
	mov $0x0102030405060708, %rax
	mov $32, %ecx
	rep stosq
	rep stosb
	lea 100(%rsp), %rsi
	lea 203(%rsp), %rdi
	mov $40, %ecx
	std
	fld1
	fstp %st(0)
	rep movsw
	cld
	mov %rsp, %rsi
	lea 8(%rsp), %rdi
	mov $200, %ecx
	repe cmpsb
	mov %rcx, %rdx
	mov %rsp, %rdi
	mov $3, %al
	repne scasb
	lodsl
	fold %rcx
	fold %rdx
	fold 160(%rsp)
	add $256, %rsp
	ret

/* Upper halves must outlive a system call, and the engine's own use of vectors. */
routine vectors
	vpcmpeqd %ymm11, %ymm11, %ymm11
	vpxor %ymm15, %ymm15, %ymm15
	mov $5000, %r8d
1:	vpsubq %ymm11, %ymm15, %ymm15
	vmovdqu %ymm15, -32(%rsp)
	paddq %xmm11, %xmm15
	dec %r8d
	jnz 1b
	mov $39, %eax /* getpid */
	syscall
	vextracti128 $1, %ymm15, %xmm0
	vmovq %xmm0, %rax
	fold -8(%rsp)
	vzeroupper
	ret

routine rounding
	movl $0x5F80, -4(%rsp) /* upward */
	ldmxcsr -4(%rsp)
	cvtsd2si 1f(%rip), %rax
	movl $0x1F80, -4(%rsp)
	ldmxcsr -4(%rsp)
	cvtsd2si 1f(%rip), %rcx
	fold %rcx
	ret
1:	.double 2.25

routine forms_end

	.section .note.GNU-stack, "", @progbits
