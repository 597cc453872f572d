//! Games that call each other on loopback, directly and by modem.

use std::io::ErrorKind;
use std::net::TcpListener;

use crate::support::Scratch;

#[test]
fn a_second_caller_is_told_that_the_host_is_busy_and_the_guest_outlasts_the_host() {
    let scratch = Scratch::new();
    let game = "dsnake --headless --dir . --frames 3000";
    let mut host = scratch.spawn(&format!("{game} --bot --listen 0"));
    let address = host.says("waiting for a call on ");
    let keys: String = (1..50).map(|second| format!("{} tap enter\n", 60 * second)).collect();
    scratch.write("keys", keys);
    let mut guest = scratch.spawn(&format!("{game} --input keys --connect {address}"));
    host.says("connected to");
    assert!(scratch.refused(&format!("{game} --connect {address}")).contains("is busy"));
    // Long enough for the two to have agreed terms.
    std::thread::sleep(std::time::Duration::from_secs(3));
    drop(host);
    let host =
        scratch.spawn(&format!("dsnake --headless --dir . --frames 700 --bot --listen {address}"));
    guest.says("The other player has quit.");
    assert!(host.wait().out.starts_with("Match 1: "));
}

#[test]
fn a_game_without_a_link_mode_says_so() {
    let scratch = Scratch::new();
    let said = scratch.refused("link squasher --headless --frames 1");
    assert!(said.contains("squasher has no game for two; bub, columns, dsnake do"), "{said}");
    let done = scratch.run("raider --listen 0 --headless --frames 1");
    assert!(done.status == 0 && done.err.contains("raider has no game for two"), "{done:?}");
}

#[test]
fn one_player_dials_the_other_answers_and_leaving_the_terminal_starts_the_match() {
    let scratch = Scratch::new();
    let game = "bub -q --modem --headless --dir . --input";
    scratch.write("answer.keys", "5 type atm0s0=1\n40 tap enter\n");
    let mut host = scratch.spawn(&format!("{game} answer.keys --frames 1500 --bot --listen 0"));
    let address = host.says("waiting for a call on ");
    let call = format!("5 tap tab\n20 tap f1\n30 type {address}\n100 tap enter\n");
    // On a busy computer either side may lag, so each key is pressed for a while.
    let taps = |key, first| (0..8).map(move |tap| format!("{} tap {key}\n", first + 40 * tap));
    let play: String = taps("f4", 300).chain(taps("enter", 700)).collect();
    scratch.write("dial.keys", call + &play + "1150 tap esc\n");
    let said = scratch.ok(&format!("{game} dial.keys --frames 1250 --record a.vht --hashes-only"));
    assert!(said.starts_with("Match 1: You lose. You gave up."), "{said}");
    assert!(host.wait().out.starts_with("Match 1: You win."));

    let phone = TcpListener::bind(&address).unwrap();
    phone.set_nonblocking(true).unwrap();
    scratch.ok("trace verify a.vht");
    scratch.ok("terminal --headless --dir . --frames 200 --input dial.keys");
    assert_eq!(phone.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn the_uart_sees_the_modems_ri_and_dcd_and_the_line_sees_neither() {
    use std::io::{Read, Write};

    let scratch = Scratch::new();
    let await_status = |bit| format!("repeat 30\nuntil 3fe {bit} {bit}\nend\nin 3fe f0\n");
    let command = |text: &str| -> String {
        text.bytes().map(|byte| format!("until 3fd 20 20\nout 3f8 {byte:02x}\n")).collect()
    };
    let steps = [await_status("40"), command("ATM0A\r"), await_status("80")].concat();
    scratch.write("ports", format!("out 3fc 03\n{steps}out 3fc 00\nwait 100000\nin 3fe f0\n"));
    let mut script = scratch.spawn("script ports --modem --listen 0");
    let mut caller = std::net::TcpStream::connect(script.says("waiting for a call on ")).unwrap();
    caller.write_all(&[0xFF, 0x1B]).unwrap();
    let mut heard = Vec::new();
    caller.read_to_end(&mut heard).unwrap();
    assert_eq!(heard, [0xFF, 0x00, 0xFF, 0x03, 0xFF, 0x00]);
    let out = script.wait().out;
    let values: Vec<&str> = out.lines().filter(|line| line.len() == 2).collect();
    assert_eq!(values, ["70", "b0", "30"]);
}
