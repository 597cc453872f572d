//! Instructions as real chips carried them out.

use crate::{bytes, finish, load, machine};
use serde_json::Value;
use vhw_x86::{Eflags, Exit, Register, Segment, Size};

const GENERAL: [(&str, Register); 8] = [
    ("ax", Register::AX),
    ("bx", Register::BX),
    ("cx", Register::CX),
    ("dx", Register::DX),
    ("sp", Register::SP),
    ("bp", Register::BP),
    ("si", Register::SI),
    ("di", Register::DI),
];
const SEGMENTS: [(&str, Segment); 4] =
    [("cs", Segment::Cs), ("ss", Segment::Ss), ("ds", Segment::Ds), ("es", Segment::Es)];
/// The operand in memory is at DS:EBX.
const OPERAND: usize = 0x2000;

fn number(value: &Value) -> u32 {
    value.as_u64().unwrap() as u32
}

fn memory(state: &Value) -> impl Iterator<Item = (usize, u8)> {
    let pairs = state["ram"].as_array().unwrap().iter();
    pairs.map(|pair| (number(&pair[0]) as usize, number(&pair[1]) as u8))
}

#[test]
#[ignore = "VECTORS must name a file of SingleStepTests' cases"]
fn every_vector_of_an_80286_passes() {
    let cases = std::fs::read_to_string(std::env::var("VECTORS").unwrap()).unwrap();
    let (mut cpu, mut failures) = (machine(), Vec::new());
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (before, after) = (&case["initial"], &case["final"]);
        let given = |name: &str| number(&before["regs"][name]);
        GENERAL.iter().for_each(|&(name, register)| cpu.registers.set(register, given(name)));
        SEGMENTS.iter().for_each(|&(name, it)| cpu.registers.load(it, given(name) as u16));
        cpu.registers.ip = given("ip") as u16;
        cpu.registers.set_eflags(Eflags::from_bits_truncate(given("flags") & 0xFFF));
        memory(before).for_each(|(address, byte)| cpu.bus.memory[address] = byte);
        assert_eq!(finish(&mut cpu), Exit::Halted);

        let wanted = |name: &str| after["regs"].get(name).map_or(given(name), number);
        let (registers, mask) = (&cpu.registers, number(&case["flags_mask"]));
        let mut expected: std::collections::BTreeMap<_, _> = memory(before).collect();
        expected.extend(memory(after));
        let passes = GENERAL.iter().all(|&(name, it)| registers.get(it) == wanted(name))
            && SEGMENTS.iter().all(|&(name, it)| registers.selector(it) == wanted(name) as u16)
            && u32::from(registers.ip) == wanted("ip")
            && (registers.eflags().image() ^ wanted("flags")) & mask == 0
            && expected.iter().all(|(&address, &byte)| cpu.bus.memory[address] == byte);
        if !passes {
            failures.push(format!("{} {}", case["form"], case["name"]));
        }
    }
    assert!(failures.is_empty() && !cases.is_empty(), "{} fail: {failures:#?}", failures.len());
    println!("{} vectors pass", cases.lines().count());
}

/// The name, the code, and the hexadecimal numbers before and after it.
fn cases(table: &str) -> impl Iterator<Item = (&str, &str, Vec<u128>, Vec<u128>)> {
    let numbers = |field: &str| {
        field.split_whitespace().map(|word| u128::from_str_radix(word, 16).unwrap()).collect()
    };
    table.lines().filter(|line| !line.starts_with('#')).map(move |line| {
        let fields: Vec<&str> = line.split('|').collect();
        (fields[0].trim(), fields[1], numbers(fields[2]), numbers(fields[3]))
    })
}

#[test]
fn doubleword_arithmetic_agrees_with_a_real_processor() {
    let registers = [Register::AX, Register::CX, Register::DX].map(|it| it.sized(Size::Dword));
    let mut cpu = machine();
    for (name, code, given, wanted) in cases(include_str!("integer.txt")) {
        load(&mut cpu, code);
        cpu.registers.set(Register::BX, OPERAND as u32);
        registers.iter().zip(&given).for_each(|(&it, &value)| cpu.registers.set(it, value as u32));
        cpu.registers.set_eflags(Eflags::from_bits_truncate(given[3] as u32));
        finish(&mut cpu);
        let mut found = registers.map(|it| cpu.registers.get(it).into()).to_vec();
        found.extend([u128::from(cpu.registers.eflags().bits()) & wanted[4], wanted[4]]);
        assert_eq!(found, wanted, "{name} of {given:x?}");
    }
}

#[test]
fn the_coprocessor_agrees_with_a_real_one() {
    // fninit; fldcw [3000h]; fld tword [3020h]; fld tword [3010h]; the instruction; fnsave [4000h]
    let around = |code| format!("dbe3 d92e0030 db2e2030 db2e1030 {code} dd360040");
    let (mut cpu, mut failures) = (machine(), Vec::new());
    for (name, code, given, wanted) in cases(include_str!("coprocessor.txt")) {
        load(&mut cpu, &around(code));
        cpu.registers.set(Register::BX, OPERAND as u32);
        for (address, value) in [0x3000, 0x3010, 0x3020, OPERAND].into_iter().zip(&given) {
            cpu.bus.put(address, &value.to_le_bytes());
        }
        finish(&mut cpu);
        let value = |address: usize, length| {
            let bytes = cpu.bus.memory[address..][..length].iter().rev();
            bytes.fold(0, |value, &byte| value << 8 | u128::from(byte))
        };
        let (status, tags) = (value(0x4002, 2), value(0x4004, 2));
        let stacked = |i: usize| {
            let is_empty = tags >> (2 * (((status >> 11) as usize + i) % 8)) & 3 == 3;
            if is_empty { 0 } else { value(0x400E + 10 * i, 10) }
        };
        let found = [stacked(0), stacked(1), value(OPERAND, 10), status & wanted[4], wanted[4]];
        // Real chips get transcendental functions right only to a unit in the last place.
        let slack = u128::from(wanted[4] != 0xFFFF);
        if (0..2).any(|i| found[i].abs_diff(wanted[i]) > slack) || found[2..] != wanted[2..] {
            failures.push(format!("{name} of {given:x?} gives {found:x?}, not {wanted:x?}"));
        }
        assert_eq!(vhw_x86::disassemble(&bytes(code), 0).0, name);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
