; XMS, the A20 gate, and EMS.
%include "check.inc"
%macro xms 1
        mov ah, %1
        call far [driver]
%endmacro
%macro ems 2
        mov ax, %1
        int 67h
        same ah, %2
%endmacro
        mov ax, 4310h
        int 2Fh
        mov [driver], bx
        mov [driver + 2], es
        xms 0
        same ax, 300h
        push -1
        pop fs
        push 0
        pop gs
        mov word [gs:4F0h], 1
        mov word [fs:500h], 2           ; it wraps round
        same word [gs:4F0h], 2
        xms 5
        mov word [fs:500h], 3
        same word [gs:4F0h], 2
        xms 6

        mov dx, 100
        xms 9
        same ax, 1
        mov [move + 10], dx
        mov [move + 8], cs
        mov si, move
        xms 0Bh
        same ax, 1
        mov bx, 200
        xms 0Fh
        xms 0Ch
        xms 0Ah                         ; DX now has the address
        same bl, 0A2h
        mov dx, [move + 10]
        xms 0Ah
        same bl, 0ABh
        xms 0Dh
        mov [back + 4], dx
        mov [back + 14], cs
        mov si, back
        xms 0Bh
        same dword [buffer], "data"
        xms 0Ah
        same ax, 1

        dos 3567h
        holds 10, "EMMXXXX0"
        ems 4600h, 0
        same al, 40h
        ems 4100h, 0
        mov es, bx
        mov bx, 3
        ems 4300h, 0
        ems 4400h, 8Ah
        mov bx, 2
        ems 4400h, 0
        mov word [es:10], "ab"
        ems 4403h, 0                    ; one page in two places
        mov word [es:0C00Ch], "cd"
        same dword [es:10], "abcd"
        ems 4700h, 0
        mov bx, 0
        ems 4400h, 0
        mov dword [es:10], "else"
        mov byte [es:0C00Ah], "A"
        ems 4500h, 86h
        ems 4800h, 0
        same dword [es:10], "Abcd"
        mov [region + 5], dx
        mov [region + 16], cs
        mov si, region
        ems 5700h, 0
        same dword [buffer], "else"
        text si, 1, 0, 0, 20h           ; a segment outside the frame
        ems 4F00h, 8Bh
        ems 4500h, 0
        ems 4500h, 83h
        ret

driver: dd 0
data:   db "data"
move:   dw 4, 0,  0, data, 0,  0, 2000h, 1
back:   dw 4, 0,  0, 2000h, 1,  0, buffer, 0
region: dd 4
        db 1
        dw 0, 10, 0
        db 0
        dw 0, buffer, 0
