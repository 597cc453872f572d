; Plays a buffer by DMA at 10 kHz, and rewrites each byte just after the card has taken it, from memory
; above the buffer. A card that read the memory late would play the new bytes.
%include "check.inc"
LENGTH  equ 2000
        push 5000h
        pop es
        xor di, di
        mov cx, LENGTH
        mov al, 0C0h
        rep stosb
%macro put 2-*
        mov dx, %1
%rep %0 - 1
%rotate 1
        mov al, %1
        out dx, al
%endrep
%endmacro
        put 0Bh, 49h
        put 0Ch, 0
        put 02h, 0, 0
        put 83h, 5
        put 03h, (LENGTH - 1) & 255, (LENGTH - 1) >> 8
        put 0Ah, 1
        put 22Ch, 0D1h, 40h, 156, 14h, (LENGTH - 1) & 255, (LENGTH - 1) >> 8
        mov byte [es:8000h], 40h
        xor di, di
.next:  mov cx, 2050                    ; a little over 100 µs
        loop $
        mov al, [es:8000h]
        stosb
        cmp di, LENGTH
        jb .next
        ret
