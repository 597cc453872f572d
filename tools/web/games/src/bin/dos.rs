//! DOS, for a zip of programs that is dropped on the page.

fn main() {
    #[cfg(target_family = "wasm")]
    vhw_web::main(&vhw_dos::PROGRAM);
}
