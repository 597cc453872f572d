; Hooks of the timer, the keyboard and the mouse, which run while the BIOS and DOS wait.
; It is given a click, "ab", Backspace, "c", Enter and Ctrl-C.
%include "check.inc"
        mov dx, tick
        dos 251Ch
        dos 3509h
        mov [former], bx
        mov [former + 2], es
        mov dx, key
        dos 2509h
        mov dx, broken
        dos 2523h
        push cs
        pop es
        mov ax, 0Ch
        mov cx, 2
        mov dx, click
        int 33h

        mov ah, 86h                     ; 560 ms are ten ticks and a bit
        mov cx, 8
        mov dx, 35712
        int 15h
        same byte [ticks], 10

        mov byte [buffer], 10
        mov dx, buffer
        dos 0A00h
        holds buffer + 1, 2, "ac", 13
        same byte [scans], 9
        same byte [clicks], 1
        dos 0800h
        want p
        want np

broken: dos 4C00h

tick:   inc byte [cs:ticks]
        iret
key:    inc byte [cs:scans]
        jmp far [cs:former]
click:  inc byte [cs:clicks]
        retf

former: dd 0
ticks:  db 0
scans:  db 0
clicks: db 0
