//! The jobs on what players make: listing, packing and adding.

use crate::disk::PageDisk;
use crate::page::{self, Request};
use vhw::{Failure, Program};
use vhw_packs::{Pack, bench, catalogue, works_of};

pub fn list(program: &Program) -> Result<(), Failure> {
    Request::File.send_with(catalogue(program, PageDisk, page::latin).as_bytes());
    Ok(())
}

pub fn pack(program: &Program, name: &str) -> Result<(), Failure> {
    let zip = vhw_packs::pack(&mut bench(program, PageDisk), works_of(program)?, name)?;
    Request::File.send_with(&zip);
    Ok(())
}

/// Says nothing if the zip is not for this program.
pub fn add(program: &Program) -> Result<(), Failure> {
    if let Some(pack) = Pack::find(&page::attachment(), &[program])? {
        for (_, line) in pack.add(&mut bench(program, PageDisk))? {
            Request::Say { text: &format!("{}: {line}", program.title) }.send();
        }
    }
    Ok(())
}
