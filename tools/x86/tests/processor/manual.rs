//! What is new in the 386, and what no recording shows, by its manual.

use crate::{Bench, CODE, bytes, finish, load, machine};
use vhw_x86::{Bus, Cpu, Eflags, Exit, Register, Segment, Size, disassemble};

fn run(code: &str) -> Cpu<Bench> {
    let mut cpu = machine();
    load(&mut cpu, code);
    assert_eq!(finish(&mut cpu), Exit::Halted);
    cpu
}

fn whole(cpu: &Cpu<Bench>, register: Register) -> u32 {
    cpu.registers.get(register.sized(Size::Dword))
}

/// The vector whose handler it has halted in, and the IP that it would return to.
fn interruption(cpu: &mut Cpu<Bench>) -> Option<(u16, u32)> {
    let saved = cpu.bus.read(cpu.registers.get(Register::SP), Size::Word);
    (cpu.registers.selector(Segment::Cs) != CODE).then(|| (cpu.registers.ip - 1, saved))
}

#[test]
fn an_address_of_32_bits_has_a_scaled_index_and_any_segment() {
    // mov ax,0x300; mov gs,ax; mov ecx,5; mov dword [gs:eax+ecx*8+2],0x11223344; lea esi,[ecx*4-21]
    let mut cpu = run("b80003 8ee8 66b905000000 656667c744c80244332211 66678d348debffffff");
    assert_eq!(cpu.bus.read(0x3000 + 0x300 + 42, Size::Dword), 0x1122_3344);
    assert_eq!(whole(&cpu, Register::SI), u32::MAX);
}

#[test]
fn esp_and_ebp_address_the_stack_segment() {
    // mov ax,0x700; mov ds,ax; push dword 0x12345678; mov ebx,[esp]; lfs dx,[esp]
    let cpu = run("b80007 8ed8 666878563412 66678b1c24 670fb41424");
    assert_eq!(whole(&cpu, Register::BX), 0x1234_5678);
    assert_eq!(
        [whole(&cpu, Register::DX), cpu.registers.selector(Segment::Fs).into()],
        [0x5678, 0x1234]
    );
}

#[test]
fn a_bit_number_reaches_below_its_operand() {
    // mov ax,-17; bts [0x2004],ax
    assert_eq!(run("b8efff 0fab060420").bus.read(0x2000, Size::Dword), 0x8000);
}

#[test]
fn faults_return_to_the_first_prefix_and_leave_the_stack_alone() {
    for (code, vector) in [
        ("2ef7f1", 0),          // div cx, which is 0
        ("d400", 0),            // aam 0
        ("62060600", 5),        // bound ax,[6], where the lower bound is 50h
        ("0fa2", 6),            // cpuid
        ("0fc8", 6),            // bswap
        ("8ec8", 6),            // mov cs,ax
        ("f001c0", 6),          // lock add ax,ax
        ("8dc0", 6),            // lea ax,ax
        ("8b46ff", 12),         // mov ax,[bp-1]
        ("8f06ffff", 13),       // pop word [0xFFFF]
        ("678a0500000100", 13), // mov al,[dword 0x10000]
        ("66e800000100", 13),   // call dword 0x10006
        (&"2e".repeat(15), 13), // sixteen bytes, with the HLT
    ] {
        let mut cpu = run(&format!("90 {code}"));
        assert_eq!(interruption(&mut cpu), Some((vector, 1)), "{code}");
        assert_eq!(cpu.registers.get(Register::SP), 0x8000 - 6, "{code}");
    }
}

#[test]
fn a_string_that_faults_keeps_its_progress() {
    // mov di,0xFFFB; mov cx,9; rep stosw
    let mut cpu = run("bffbff b90900 f3ab");
    assert_eq!(interruption(&mut cpu), Some((13, 6)));
    assert_eq!([Register::DI, Register::CX].map(|it| cpu.registers.get(it)), [0xFFFF, 7]);
}

#[test]
fn an_instruction_cannot_cross_the_end_of_its_segment() {
    // mov byte [cs:0xFFFF],0xB0, which takes a byte; jmp 0xFFFF
    assert_eq!(interruption(&mut run("2ec606ffffb0 e9f6ff")), Some((13, 0xFFFF)));
}

#[test]
fn without_a_stack_it_shuts_down() {
    let mut cpu = machine();
    load(&mut cpu, "bc0100 50"); // mov sp,1; push ax
    assert_eq!(finish(&mut cpu), Exit::Shutdown);
}

#[test]
fn the_trap_comes_after_the_next_instruction_but_not_between_ss_and_sp() {
    // push 0x100; popf, and then: nop | mov ss,ax; nop | int 0x21
    assert_eq!(interruption(&mut run("680001 9d 90 90")), Some((1, 5)));
    assert_eq!(interruption(&mut run("680001 9d 8ed0 90 90")), Some((1, 7)));
    assert_eq!(interruption(&mut run("680001 9d cd21")), Some((0x21, 6)));
    let mut cpu = run("b90500 680001 9d f3ac"); // mov cx,5; …; rep lodsb
    assert_eq!((interruption(&mut cpu), cpu.registers.get(Register::CX)), (Some((1, 7)), 4));
}

#[test]
fn an_interrupt_waits_for_one_instruction_after_sti_and_after_loading_ss() {
    for (code, saved) in [
        ("fb 90 90", Some(2)),      // sti; nop; nop
        ("fb 8ed0 90 90", Some(4)), // sti; mov ss,ax; nop; nop
        ("680002 9d 90", Some(4)),  // push 0x200; popf; nop
        ("fb fa 90", None),         // sti; cli; nop
    ] {
        let mut cpu = machine();
        cpu.bus.request = Some(8);
        load(&mut cpu, code);
        finish(&mut cpu);
        assert_eq!(interruption(&mut cpu), saved.map(|ip| (8, ip)), "{code}");
    }
}

#[test]
fn it_is_known_as_a_386_by_its_flags() {
    // push dword 0x24F000; popfd; pushfd; pop eax
    assert_eq!(whole(&run("666800f02400 669d 669c 6658"), Register::AX), 0x7002);
}

#[test]
fn it_stops_at_the_door_of_protected_mode() {
    // mov eax,cr0; inc ax; mov cr0,eax | smsw ax; inc ax; lmsw ax
    for code in ["0f20c0 40 0f22c0", "0f01e0 40 0f01f0"] {
        let mut cpu = machine();
        load(&mut cpu, code);
        assert_eq!((finish(&mut cpu), cpu.registers.ip), (Exit::ProtectedMode, 4));
    }
}

#[test]
fn lidt_moves_the_vector_table() {
    // mov dword [0x2000],0x0403FF; lidt [0x2000]; int 7
    assert_eq!(interruption(&mut run("66c7060020ff030400 0f011e0020 cd07")), Some((8, 16)));
}

#[test]
fn enter_copies_the_display_and_leave_undoes_it() {
    // mov bp,0x7000; mov word [bp-2],0xABCD; enter 16,2
    let code = "bd0070 c746fecdab c8100002";
    let mut cpu = run(code);
    assert_eq!(
        [0x7FFE, 0x7FFC, 0x7FFA].map(|at| cpu.bus.read(at, Size::Word)),
        [0x7000, 0xABCD, 0x7FFE]
    );
    assert_eq!([Register::BP, Register::SP].map(|it| cpu.registers.get(it)), [0x7FFE, 0x7FEA]);
    let cpu = run(&format!("{code} c9"));
    assert_eq!([Register::BP, Register::SP].map(|it| cpu.registers.get(it)), [0x7000, 0x8000]);
}

#[test]
fn code_that_changes_itself_runs_as_changed() {
    // mov cx,3; again: add dword [0x2000],0x01000000; inc byte [cs:again+8]; loop again
    assert_eq!(run("b90300 6681060020 00000001 2efe060b00 e2f0").bus.memory[0x2003], 1 + 2 + 3);
}

#[test]
fn an_unmasked_exception_leaves_the_operands_and_is_reported_once() {
    // mov word [0x2000],0x37B; fldcw [0x2000]; fld1; fldz; fdivp; fnstsw ax; fistp word [0x2000]
    let mut cpu = run("c70600207b03 d92e0020 d9e8 d9ee def9 dfe0 df1e0020");
    assert_eq!((cpu.registers.get(Register::AX), cpu.bus.coprocessor_errors), (0xB084, 1));
    assert_eq!(cpu.bus.read(0x2000, Size::Word), 0);
}

#[test]
fn with_em_set_the_coprocessor_is_not_available() {
    // mov ax,4; lmsw ax; fld1
    assert_eq!(interruption(&mut run("b80400 0f01f0 d9e8")), Some((7, 6)));
}

#[test]
fn no_bytes_make_it_panic() {
    let (mut cpu, mut seed) = (machine(), 1u64);
    for byte in &mut cpu.bus.memory {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        *byte = (seed >> 56) as u8;
    }
    let mut completed = 0;
    for start in (0..0xF_0000u32).step_by(5) {
        cpu.registers.load(Segment::Cs, (start / 16) as u16);
        cpu.registers.ip = (start % 16) as u16;
        cpu.registers.set_eflags(Eflags::empty());
        let (text, _) = disassemble(&cpu.bus.memory[start as usize..][..16], 0);
        // The bench has no memory where these could move the vector table.
        if !text.starts_with("lidt") {
            completed += u32::from(cpu.step() == Exit::Paused);
        }
    }
    assert!(completed > 100_000);
}

#[test]
fn disassembly_is_what_an_assembler_was_given() {
    for (code, text) in [
        ("656667c744c80244332211", "mov dword [gs:eax+ecx*8+0x2], 0x11223344"),
        ("f366a5", "rep movsd"),
        ("0fb607", "movzx ax, byte [bx]"),
        ("ea34127856", "jmp far 0x5678:0x1234"),
        ("d226fe00", "shl byte [0xfe], cl"),
    ] {
        assert_eq!(disassemble(&bytes(code), 0), (text.into(), bytes(code).len() as u16));
    }
}
