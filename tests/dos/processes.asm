; Memory blocks, the environment, EXEC and resident programs. It runs itself as its own child.
%include "check.inc"
        cmp byte [80h], 0
        jne child
        dos 3000h
        same ax, 5

        mov bx, 100h
        ok 4800h
        mov es, ax
        ok 4800h
        mov bp, es
        add bp, 101h
        same ax, bp
        mov bx, 200h
        refused 4A00h, 8
        same bx, 100h
        ok 4900h
        mov es, bp
        ok 4900h
        mov bx, -1
        refused 4800h, 8
        mov bp, bx

        push cs
        pop es
        mov [block + 4], cs
        text dx, "PROCESSE.COM"
        mov bx, block
        ok 4B00h
        dos 4D00h
        same ax, 002Ah
        mov bx, -1                      ; the child's memory has come back
        refused 4800h, 8
        same bx, bp

        mov byte [tail + 2], "r"
        text dx, "PROCESSE.COM"
        mov bx, block
        ok 4B00h
        dos 4D00h
        same ax, 0307h
        dos 3000h                       ; the resident hook answers this, and chains the rest
        same ax, 1234h
        dos 1900h
        same al, 2

        text dx, "MISSING.EXE"
        mov bx, block
        refused 4B00h, 2

        mov cx, 2000
        mov dx, 021Eh
        dos 2B00h
        same al, 0FFh
        dec dx
        dos 2B00h
        dos 2A00h
        same al, 2                      ; 29 February 2000 was a Tuesday
        same dx, 021Dh
        ret

child:  mov ds, [2Ch]                   ; its name follows its environment
        xor si, si
.end:   inc si
        cmp word [si], 0
        jne .end
        same dword [si + 4], "C:\P"
        push cs
        pop ds
        cmp byte [82h], "r"
        je .stay
        mov bx, 10h
        ok 4800h
        dos 4C2Ah
.stay:  dos 3521h
        mov [former], bx
        mov [former + 2], es
        mov dx, hook
        dos 2521h
        mov dx, 100h
        dos 3107h

hook:   cmp ah, 30h
        je .own
        jmp far [cs:former]
.own:   mov ax, 1234h
        iret

former: dd 0
block:  dw 0, tail, 0, 5Ch, 0, 6Ch, 0
tail:   db 2, " x", 13
