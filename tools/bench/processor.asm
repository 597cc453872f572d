; The work of processor_speed.py. WORK is integer, string or planar, and is done ROUNDS times.
; The exit status is a checksum, which must be the same wherever it runs.
        cpu 386
        org 100h

%ifidn WORK, planar
        mov ax, 12h
        int 10h
        push 0A000h
        pop es
%endif
        mov dword [rounds], ROUNDS + 1
again:  dec dword [rounds]
        jz done
        call WORK
        jmp again
done:   mov ax, 3
        int 10h
        mov al, [sum]
        mov ah, 4Ch
        int 21h

; A sieve, a CRC, and sums of products through a stack frame, as a compiler would make them.
integer:
        xor bx, bx
.clear: mov word [buffer + bx], 0101h
        add bx, 2
        cmp bx, 4096
        jb .clear
        mov si, 2
.prime: cmp byte [buffer + si], 0
        je .next
        mov di, si
.cross: add di, si
        cmp di, 4096
        jae .next
        mov byte [buffer + di], 0
        jmp .cross
.next:  inc si
        cmp si, 4096
        jb .prime
        mov edx, [sum]
        xor si, si
.byte:  xor dl, [buffer + si]
        mov cx, 8
.bit:   shr edx, 1
        sbb eax, eax
        and eax, 0EDB88320h
        xor edx, eax
        loop .bit
        inc si
        cmp si, 1024
        jb .byte
        mov [sum], edx
        mov si, 2000
.term:  push si
        push word [sum]
        call product
        add sp, 4
        add [sum], ax
        dec si
        jnz .term
        ret

product:
        push bp
        mov bp, sp
        mov ax, [bp + 4]
        mul word [bp + 6]
        add ax, dx
        xor dx, dx
        mov cx, 251
        div cx
        lea ax, [eax + edx * 2]
        pop bp
        ret

; Filling, copying, comparing and searching, and a loop that translates bytes.
string: mov al, [sum]
        mov di, buffer
        mov cx, 8192
        rep stosb
        mov si, buffer
        mov cx, 4096
        rep movsw
        mov si, buffer
        mov di, buffer + 8192
        mov cx, 4096
        repe cmpsb
        inc ax
        mov di, buffer
        mov cx, 4096
        repne scasb
        mov cx, 4096
.map:   lodsb
        add al, cl
        stosb
        loop .map
        add [sum], al
        inc byte [sum]
        ret

; In 16 colours: a sprite a plane at a time, a line through the bit mask, and a latch copy.
planar: mov dx, 3C4h
        mov ax, 0102h
.plane: out dx, ax
        mov si, 100h
        mov di, 80 * 100
        mov bx, 64
.row:   mov cx, 16
.byte:  mov bp, ax
        lodsb
        mov [es:di], al
        inc di
        mov ax, bp
        loop .byte
        add di, 80 - 16
        dec bx
        jnz .row
        shl ah, 1
        cmp ah, 10h
        jb .plane
        mov ah, 0Fh
        out dx, ax
        mov dl, 0CEh
        mov ax, 0205h
        out dx, ax
        mov ax, 8008h
        xor di, di
        mov cx, 480
.dot:   out dx, ax
        mov bl, cl
        xchg bl, [es:di]
        ror ah, 1
        adc di, 80
        loop .dot
        mov ax, 0FF08h
        out dx, ax
        mov ax, 0105h
        out dx, ax
        mov si, 80 * 100
        mov di, 80 * 300
        mov cx, 80 * 64
        es rep movsb
        mov ah, 0
        out dx, ax
        mov al, [es:80 * 300 + 5]
        add [sum], al
        ret

        align 4
rounds: dd 0
sum:    dd 1
buffer  equ 2000h
