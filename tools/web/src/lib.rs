//! The browser as a host. Make [`main`] the `main` of a binary for `wasm32-unknown-unknown`, and
//! `tools/web/build` makes a site of it.
//!
//! This half reads like any blocking host. The page's half, in `page/`, gives it one job in a
//! worker of its own, and sets its stack aside whenever an answer takes time.
#![cfg(target_family = "wasm")]

mod controls;
mod disk;
mod imports;
mod page;
mod play;
mod screen;
mod socket;
mod stacks;
mod traces;
mod works;

use anyhow::{Result, anyhow};
use page::{Job, Listing, Request};
use std::process::ExitCode;
use vhw::{Failure, Program};

/// Does with a program what the page asks.
pub fn main(program: &Program) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| {
        Request::Failed { message: &format!("the program {panic}") }.send();
    }));
    vhw_runner::machine::coroutine::install(stacks::spawn);
    if let Err(error) = work(program) {
        Request::Failed { message: &format!("{error:#}") }.send();
    }
    ExitCode::SUCCESS
}

fn work(program: &Program) -> Result<()> {
    let error = |failure: Failure| anyhow!(failure.message);
    match (Request::Job { listing: Listing::of(program) }).ask()? {
        Job::Play(play) => play::play(program, play),
        Job::Describe { name } => traces::describe(&name),
        Job::Verify { name } => traces::verify(program, &name),
        Job::Record { name } => traces::record(program, &name),
        Job::Watch { name, frame } => traces::watch(program, &name, frame),
        Job::Works => works::list(program).map_err(error),
        Job::Pack { name } => works::pack(program, &name).map_err(error),
        Job::Add => works::add(program).map_err(error),
    }
}
