//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

use vhw_runner::key_script::KeyScript;

/// As a key script and as a port script.
pub fn scripts(bytes: &[u8]) {
    let text = vhw::text::decode(bytes);
    if let Ok(mut keys) = KeyScript::parse("keys", &text) {
        while let Some(frame) = keys.next_frame() {
            assert!(keys.take(frame).count() > 0);
        }
    }
    _ = crate::script::parse::parse("ports", &text);
}
