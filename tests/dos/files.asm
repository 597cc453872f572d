; Handles, folders, searches and FCBs. The drive has "a long name.text", of four bytes.
%include "check.inc"
        text dx, "sub"
        ok 3900h
        refused 3900h, 5
        ok 3B00h
        mov si, buffer
        mov dl, 0
        ok 4700h
        holds buffer, "SUB", 0

        text dx, "truncated.text"
        xor cx, cx
        ok 3C00h
        same ax, 5
        mov bx, ax
        text dx, "0123456789"
        mov cx, 10
        ok 4000h
        mov cx, -1
        mov dx, -4
        ok 4202h
        same ax, 6
        xor cx, cx                      ; writing nothing cuts the file off
        ok 4000h
        ok 4500h                        ; a duplicate shares the position
        xchg ax, bx
        push ax
        mov dx, 2
        ok 4200h
        ok 3E00h
        refused 3E00h, 6
        pop bx
        mov dx, buffer
        mov cx, 100
        ok 3F00h
        same ax, 4
        ok 3E00h
        holds buffer, "2345"

        text dx, "c:/SUB/../sub/TRUNCATE.TEX"
        ok 3D00h
        mov bx, ax
        mov cx, 1
        refused 4000h, 5
        ok 3E00h
        xor cx, cx
        refused 5B00h, 80
        text di, "\KEPT.TXT"
        ok 5600h
        refused 3D00h, 2
        text dx, "\NOWHERE\X"
        refused 3D00h, 3

        mov dx, buffer
        dos 1A00h
        text dx, "*.*"
        xor cx, cx
        refused 4E00h, 18
        mov cx, 10h
        ok 4E00h
        holds buffer + 1Eh, ".", 0
        ok 4F00h
        holds buffer + 1Eh, "..", 0
        refused 4F00h, 18
        text dx, ".."
        ok 3B00h
        text dx, "sub"
        ok 3A00h
        text dx, "a*.te?"
        xor cx, cx
        ok 4E00h
        holds buffer + 1Ah, 4, 0, 0, 0, "ALONGN~1.TEX", 0

        text dx, "gone"                 ; a deleted file cannot grow, or give its room back twice
        ok 3C00h
        mov bx, ax
        ok 4100h
        refused 4000h, 5
        ok 3E00h

        text dx, "nul.txt"
        ok 3D01h
        mov bx, ax
        ok 4400h
        and dl, 84h
        same dl, 84h
        ok 3E00h

        text si, " kept.txt rest"
        mov di, fcb
        dos 2901h
        same al, 0
        same byte [si], " "
        holds fcb + 1, "KEPT    TXT"
        mov dx, fcb
        dos 0F00h
        same al, 0
        same dword [fcb + 10h], 6
        mov word [fcb + 0Eh], 4
        dos 1400h
        same al, 0
        dos 1400h
        same al, 3                      ; a partial record is padded
        holds buffer, "45", 0, 0
        dos 1400h
        same al, 1
        mov dword [fcb + 21h], 1
        mov word [buffer + 2], "ab"
        dos 2200h
        same al, 0
        dos 1000h
        same al, 0
        ret

fcb:    times 37 db 0
