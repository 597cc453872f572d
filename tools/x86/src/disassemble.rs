//! Instructions as text, much as NASM would take them.

use crate::decode::decode;
use crate::fpu;
use crate::instruction::{Address, Instruction, Kind, Operand, Operation, Repeat};
use crate::registers::{NO_REGISTER, Register, Segment, Size};

const CONDITIONS: [&str; 16] =
    ["o", "no", "c", "nc", "z", "nz", "na", "a", "s", "ns", "pe", "po", "l", "nl", "ng", "g"];

/// The text and the length of the instruction at the start of `code`, which lies at offset `ip`.
///
/// ```
/// let text = |code| vhw_x86::disassemble(code, 0x100).0;
/// assert_eq!(text(&[0x26, 0x88, 0x45, 0xFE]), "mov [es:di-0x2], al");
/// assert_eq!(text(&[0x75, 0xFE]), "jnz 0x100");
/// ```
pub fn disassemble(code: &[u8], ip: u16) -> (String, u16) {
    let code = code.iter().take(16).rev().fold(0, |code, &byte| code << 8 | u128::from(byte));
    let instruction = decode(code);
    let length = u16::from(instruction.length);
    if instruction.operation == Operation::Esc {
        let modrm = instruction.second_immediate as u8;
        return (fpu::text(instruction.opcode, modrm, &address(&instruction.address)), length);
    }
    let present = instruction.operands.iter().filter(|operand| operand.kind != Kind::None);
    let mut operands: Vec<String> =
        present.map(|&it| operand(&instruction, it, ip.wrapping_add(length))).collect();
    if let (Operation::Jmpf | Operation::Callf, [offset, segment]) =
        (instruction.operation, &operands[..])
    {
        operands = vec![format!("{segment}:{offset}")];
    }
    (format!("{} {}", mnemonic(&instruction), operands.join(", ")).trim_end().into(), length)
}

pub(crate) fn name(of: impl std::fmt::Debug) -> String {
    format!("{of:?}").to_lowercase()
}

fn mnemonic(i: &Instruction) -> String {
    use Operation::*;
    let (plain, is_wide) = (name(i.operation), i.size == Size::Dword);
    let condition = CONDITIONS[usize::from(i.opcode & 15)];
    match i.operation {
        Jcc => format!("j{condition}"),
        Setcc => format!("set{condition}"),
        Jmpf => "jmp far".into(),
        Callf => "call far".into(),
        Jcxz if i.address.size() == Size::Dword => "jecxz".into(),
        Cbw if is_wide => "cwde".into(),
        Cwd if is_wide => "cdq".into(),
        Pusha | Popa | Pushf | Popf | Iret if is_wide => plain + "d",
        Movs | Cmps | Stos | Lods | Scas | Ins | Outs => {
            let repeat = match i.repeat {
                Repeat::Once => "",
                Repeat::WhileNotEqual => "repne ",
                Repeat::WhileEqual if matches!(i.operation, Cmps | Scas) => "repe ",
                Repeat::WhileEqual => "rep ",
            };
            let source = Some(i.address.segment).filter(|&segment| segment != Segment::Ds);
            let source = source.map_or(String::new(), |segment| name(segment) + " ");
            format!("{source}{repeat}{plain}{}", &name(i.size)[..1])
        }
        _ => plain,
    }
}

fn register(Register { number, size }: Register) -> String {
    let word = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"][usize::from(number)];
    match size {
        Size::Byte => ["al", "cl", "dl", "bl", "ah", "ch", "dh", "bh"][usize::from(number)].into(),
        Size::Word => word.into(),
        Size::Dword => format!("e{word}"),
    }
}

fn operand(i: &Instruction, operand: Operand, next: u16) -> String {
    use Operation::*;
    let is_shift = matches!(i.operation, Rol | Ror | Rcl | Rcr | Shl | Shr | Sar);
    let is_size_plain = matches!(i.operation, Jmpf | Callf | Sgdt | Sidt | Lgdt | Lidt)
        || !is_shift
            && i.operands.iter().any(|it| it.kind == Kind::Register && it.size == operand.size);
    match operand.kind {
        Kind::None => String::new(),
        Kind::Register => register(operand.register()),
        Kind::Memory if is_size_plain => address(&i.address),
        Kind::Memory => format!("{} {}", name(operand.size), address(&i.address)),
        Kind::Immediate => format!("{:#x}", i.immediate),
        Kind::SecondImmediate => format!("{:#x}", i.second_immediate),
        Kind::Relative => format!("{:#x}", next.wrapping_add(i.immediate as u16)),
        Kind::Segment => name(operand.segment()),
        Kind::Control => format!("cr{}", operand.number),
        Kind::Debug => format!("dr{}", operand.number),
        Kind::Test => format!("tr{}", operand.number),
    }
}

fn address(address: &Address) -> String {
    let size = address.size();
    let term = |number, scale: u8| {
        let factor = if scale == 0 { String::new() } else { format!("*{}", 1 << scale) };
        (number != NO_REGISTER).then(|| register(Register::new(number, size)) + &factor)
    };
    let terms = [term(address.base, 0), term(address.index, address.scale)];
    let terms = terms.into_iter().flatten().collect::<Vec<_>>().join("+");
    let displacement = match size.signed(address.displacement) {
        _ if terms.is_empty() => format!("{:#x}", address.displacement),
        0 => String::new(),
        back @ -0x80..0 => format!("-{:#x}", -back),
        _ => format!("+{:#x}", address.displacement & size.mask()),
    };
    let is_stack = [Register::SP.number, Register::BP.number].contains(&address.base);
    let usual = if is_stack { Segment::Ss } else { Segment::Ds };
    let segment =
        if address.segment == usual { String::new() } else { name(address.segment) + ":" };
    format!("[{segment}{terms}{displacement}]")
}
