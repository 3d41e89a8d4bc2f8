# A DOS program that shows a white block for a cursor in video mode MODE, until a key is pressed.
# With MICKEYS=0 the block is where the mouse driver says. With MICKEYS=1 the program adds up the
# mouse's motion itself and stops the block at the screen's edges, as many games do.
	.code16
	.intel_syntax noprefix

	.if MODE == 0x13
	WIDTH = 320
	HEIGHT = 200
	X_SHIFT = 1              # the driver's x, and its mickeys, count half pixels here
	.else
	WIDTH = 640
	HEIGHT = 480
	X_SHIFT = 0
	.endif

	mov ax, MODE
	int 0x10
	xor ax, ax               # reset the mouse
	int 0x33

frame:
	mov dx, 0x3da            # wait for the next vertical retrace
1:	in al, dx
	test al, 8
	jnz 1b
2:	in al, dx
	test al, 8
	jz 2b

	mov al, 0
	call block
	.if MICKEYS
	mov ax, 0x0b
	int 0x33
	add cx, [x]
	mov bx, (WIDTH << X_SHIFT) - 1
	call limit
	xchg cx, dx
	add cx, [y]
	mov bx, HEIGHT * 2 - 1   # two mickeys to a row
	call limit
	xchg cx, dx
	.else
	mov ax, 3
	int 0x33
	shl dx, 1
	.endif
	mov [x], cx
	mov [y], dx
	mov al, 15
	call block

	mov ah, 1                # any key?
	int 0x16
	jz frame
	int 0x20

# Keeps cx between 0 and bx.
limit:
	test cx, cx
	jns 1f
	xor cx, cx
1:	cmp cx, bx
	jle 2f
	mov cx, bx
2:	ret

# Paints 2x2 pixels in colour al, from the cursor's place to the right and down.
block:
	mov ah, 0x0c
	xor bx, bx
	mov cx, [x]
	shr cx, X_SHIFT
	mov dx, [y]
	shr dx, 1
	int 0x10
	inc cx
	int 0x10
	inc dx
	int 0x10
	dec cx
	int 0x10
	ret

x:	.word 100
y:	.word 100
