//! `vhw serve`.

use anyhow::Result;
use vhw_host::Command;
use vhw_serve::{Options, Server};

const ABOUT: &str = "Run a server of rooms, in which two players meet by a code";

pub const COMMAND: Command =
    Command { name: "serve", arguments: "", about: ABOUT, program: None, run };

fn run(words: &[String]) -> Result<u8> {
    let server = Server::bind(&vhw_host::parse::<Options>("vhw serve", ABOUT, words))?;
    let address = server.address()?;
    eprintln!("serve: listening on {address}");
    if address.ip().is_loopback() {
        let port = address.port();
        eprintln!("serve: for this computer only; --listen 0.0.0.0:{port} opens it to the network");
    }
    match server.run()? {}
}
