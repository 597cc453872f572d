; Bricks, a small game in Mode X: the original that bricks.rs is ported from.
; Any key serves the ball, the arrows steer the bat, and Esc leaves.
; nasm -o BRICKS.COM bricks.asm
        cpu 186
        org 100h

PITCH   equ 80
PAGE    equ PITCH * 240
SKY     equ 2 * PAGE            ; the background, out of sight
BAT_Y   equ 224

        mov ax, 13h
        int 10h
        push 0A000h
        pop es
        mov dx, 3C4h
        mov ax, 0604h           ; chain-4 off
        out dx, ax
        mov dl, 0C2h
        mov al, 0E3h            ; 480 lines at 60 Hz
        out dx, al
        mov dl, 0D4h
        mov si, timing
        mov cx, 10
        rep outsw
        mov dl, 0C8h            ; colours 128 to 187 are a dusk
        mov al, 128
        out dx, al
        inc dx
        mov di, SKY
        xor bx, bx
dusk:   mov al, bl
        shr al, 1
        out dx, al
        shr al, 1
        out dx, al
        add al, 12
        out dx, al
        lea ax, [bx + 128]
        mov cx, 4 * PITCH
        rep stosb
        inc bx
        cmp bl, 60
        jb dusk

frame:  call draw
        mov dx, 3D4h            ; show the page, whose low byte is 0
        mov ax, [page]
        mov al, 0Ch
        out dx, ax
        xor word [page], PAGE
        mov dl, 0DAh
.shown: in al, dx
        test al, 8
        jnz .shown
.sync:  in al, dx
        test al, 8
        jz .sync

        mov ah, 1
        int 16h
        jz .move
        mov ah, 0
        int 16h
        cmp ah, 1
        je leave_
        mov word [steer], 0
        cmp ah, 4Bh
        jne .right
        mov word [steer], -3
.right: cmp ah, 4Dh
        jne .serve
        mov word [steer], 3
.serve: cmp word [fall], 0
        jne .move
        mov word [fall], -3
.move:  call move
        jmp frame

leave_: mov ax, 3
        int 10h
        ret

move:   mov ax, [bat]
        add ax, [steer]
        cmp ax, 320 - 48
        ja .ball
        mov [bat], ax
.ball:  cmp word [fall], 0
        je .held
        mov ax, [x]
        add ax, [drift]
        cmp ax, 320 - 4
        jbe .across
        neg word [drift]
        mov ax, [x]
.across:
        mov [x], ax
        mov bx, [y]
        add bx, [fall]
        js .bounce
        cmp bx, BAT_Y - 4
        jg .low
        mov [y], bx
        sub bx, 24              ; the wall is 10 bricks of 32 by 6 of 8, from row 24
        cmp bx, 48
        jae .done
        shr bx, 3
        imul bx, 10
        shr ax, 5
        add bx, ax
        shr byte [wall + bx], 1
        jnc .done
.bounce:
        neg word [fall]
.done:  ret
.low:   sub ax, [bat]
        add ax, 3
        cmp ax, 48 + 3
        jb .bounce
        mov word [fall], 0
.held:  mov ax, [bat]
        add ax, 22
        mov [x], ax
        mov word [y], BAT_Y - 4
        ret

draw:   mov dx, 3C4h
        mov ax, 0F02h
        out dx, ax
        mov dl, 0CEh
        mov ax, 4105h           ; write mode 1 copies four pixels a byte
        out dx, ax
        mov si, SKY
        mov di, [page]
        mov cx, PAGE
        es rep movsb
        mov ah, 40h
        out dx, ax
        xor si, si
.brick: cmp byte [wall + si], 0
        je .next
        mov ax, si
        mov cl, 10
        div cl
        mov cl, al
        shl cl, 1
        add cl, 40
        mov bl, al
        mov bh, 0
        imul bx, 8
        add bx, 24
        shr ax, 8
        shl ax, 5
        mov bp, 31
        mov ch, 7
        call block
.next:  inc si
        cmp si, 60
        jb .brick
        mov ax, [bat]
        mov bx, BAT_Y
        mov bp, 48
        mov cx, 6 << 8 | 53
        call block
        mov ax, [x]
        mov bx, [y]
        mov bp, 4
        mov cx, 4 << 8 | 67

; A block at AX, BX, BP wide and CH high, in colour CL with a light top and a dark foot.
block:  pusha
        imul bx, PITCH
        add bx, [page]
        mov si, ax
.column:
        push cx
        mov cx, si
        and cl, 3
        mov ax, 0102h
        shl ah, cl
        mov dx, 3C4h
        out dx, ax
        pop cx
        mov di, si
        shr di, 2
        lea di, [di + bx + PITCH]
        mov byte [es:di - PITCH], 15
        mov ax, cx
        sub ah, 2
.pixel: mov [es:di], al
        add di, PITCH
        dec ah
        jnz .pixel
        add al, 72
        stosb
        inc si
        dec bp
        jnz .column
        popa
        ret

timing: dw 2C11h, 0D06h, 3E07h, 4109h, 0EA10h, 0DF12h, 0014h, 0E715h, 0616h, 0E317h
page:   dw PAGE
bat:    dw 136
steer:  dw 0
x:      dw 158
y:      dw BAT_Y - 4
drift:  dw 2
fall:   dw 0
wall:   times 60 db 1
