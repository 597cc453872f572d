//! One game, with only its own data.

fn main() {
    #[cfg(target_family = "wasm")]
    vhw_web::main(&vhw_raider::PROGRAM);
}
