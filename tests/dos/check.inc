; What the test programs share. One that finds a fault prints the address after it, and exits with 1.
; Expected values are those of Microsoft's reference and of the XMS and EMS specifications.
        cpu 386
        org 100h

; Fails unless the flags meet a condition.
%macro want 1
        j%+1 %%met
        call failed
%%met:
%endmacro

%macro same 2
        cmp %1, %2
        want e
%endmacro

; Points a register at some bytes and a zero.
%macro text 2+
        jmp %%after
%%bytes: db %2, 0
%%after: mov %1, %%bytes
%endmacro

; Fails unless the bytes at an address are these.
%macro holds 2+
        mov di, %1
        jmp %%after
%%bytes: db %2
%%after: mov si, %%bytes
        mov cx, %%after - %%bytes
        repe cmpsb
        want e
%endmacro

%macro dos 1
        mov ax, %1
        int 21h
%endmacro

; A call that succeeds, and one that fails with a code.
%macro ok 1
        dos %1
        want nc
%endmacro

%macro refused 2
        dos %1
        want c
        same ax, %2
%endmacro

buffer  equ 4000h

        mov sp, 8000h
        mov bx, 800h
        dos 4A00h
        call main
        dos 4C00h

failed: pop bx
        mov cx, 4
.digit: rol bx, 4
        mov al, bl
        and al, 15
        cmp al, 10
        sbb al, 69h
        das
        mov dl, al
        mov ah, 2
        int 21h
        loop .digit
        dos 4C01h

main:
