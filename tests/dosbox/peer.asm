; The DOS end of null-modem.ports. It writes all that it sees on COM1 to SEEN.BIN.
        org 100h

DATA    equ 3F8h
FCR     equ 3FAh
LCR     equ 3FBh
MCR     equ 3FCh
LSR     equ 3FDh
MSR     equ 3FEh

%macro put 2
        mov dx, %1
        mov al, %2
        out dx, al
%endmacro

%macro await 1                  ; waits for a bit of the line status
        mov dx, LSR
%%poll: in al, dx
        test al, %1
        jz %%poll
%endmacro

        cld
        mov di, seen
        put LCR, 80h
        put DATA, 3             ; 38400 baud
        put DATA + 1, 0
        put LCR, 03h            ; 8N1
        put FCR, 07h
        put DATA, 'R'           ; ready

        mov si, lines           ; each byte says that the far end has set its lines
next:   call receive
        mov dx, MSR
        in al, dx
        and al, 30h
        stosb
        lodsb
        mov dx, MCR
        out dx, al
        call send
        cmp si, lines + 4
        jne next

        mov cx, 256             ; every byte value in
take:   call receive
        stosb
        loop take

        mov cx, 256             ; and out, from FFh down
give:   mov al, cl
        dec al
        call send
        loop give

        await 10h               ; a break in, and one out
        and al, 10h
        stosb
        put LCR, 43h
        call pause
        put LCR, 03h
        call pause

        mov ah, 3Ch             ; create, write, close
        xor cx, cx
        mov dx, name
        int 21h
        mov bx, ax
        mov ah, 40h
        mov dx, seen
        mov cx, di
        sub cx, dx
        int 21h
        mov ah, 3Eh
        int 21h
        ret

receive:
        await 01h
        mov dx, DATA
        in al, dx
        ret

send:   push ax
        await 20h
        pop ax
        mov dx, DATA
        out dx, al
        ret

pause:  hlt                     ; at least one timer tick
        hlt
        ret

lines:  db 2, 3, 0, 1
name:   db "SEEN.BIN", 0
seen:
