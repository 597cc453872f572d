; Waits in each of the usual loops, and then shows in a colour the timer's count at the moment it left.
%include "check.inc"
        mov ax, 13h
        int 10h
        push 0A000h
        pop es
        push 40h
        pop fs
        xor di, di
        mov bp, 8
again:  mov dx, 3DAh
.sync:  in al, dx
        test al, 8
        jz .sync
        call note
        mov ax, [fs:6Ch]
.tick:  cmp ax, [fs:6Ch]
        je .tick
        call note
.key:   dos 0B00h
        test al, al
        jz .key
        call note
        dos 0800h
        dec bp
        jnz again
        ret

note:   mov al, 0
        out 43h, al
        in al, 40h
        stosb
        in al, 40h
        stosb
        ret
