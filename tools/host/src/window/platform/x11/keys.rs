//! Keys by their codes, and characters by the keyboard extension's map of the present layout.

use crate::window::event::Event;
use anyhow::{Context, Result};
use vhw::Key;
use vhw_runner::controls::Stroke;
use x11rb::connection::RequestConnection;
use x11rb::protocol::xkb::{self, BoolCtrl, ConnectionExt as _, MapPart, PerClientFlag};
use x11rb::protocol::xproto::{ConnectionExt as _, KeyButMask};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

const KEYBOARD: u16 = 0x100;
/// A key code is this much more than the scan code, as far as F12.
const FIRST_CODE: u8 = 8;
const MODIFIERS: [Key; 6] =
    [Key::LeftShift, Key::RightShift, Key::LeftCtrl, Key::RightCtrl, Key::LeftAlt, Key::RightAlt];
/// Keys whose codes differ between servers, or that people swap.
const NAMED: [(Keysym, Key); 21] = [
    (Keysym::Left, Key::Left),
    (Keysym::Right, Key::Right),
    (Keysym::Up, Key::Up),
    (Keysym::Down, Key::Down),
    (Keysym::Home, Key::Home),
    (Keysym::End, Key::End),
    (Keysym::Page_Up, Key::PageUp),
    (Keysym::Page_Down, Key::PageDown),
    (Keysym::Insert, Key::Insert),
    (Keysym::Delete, Key::Delete),
    (Keysym::Pause, Key::Pause),
    (Keysym::Print, Key::PrintScreen),
    (Keysym::Control_L, Key::LeftCtrl),
    (Keysym::Control_R, Key::RightCtrl),
    (Keysym::Alt_L, Key::LeftAlt),
    (Keysym::Alt_R, Key::RightAlt),
    (Keysym::Caps_Lock, Key::CapsLock),
    (Keysym::Escape, Key::Esc),
    (Keysym::BackSpace, Key::Backspace),
    (Keysym::KP_Enter, Key::KpEnter),
    (Keysym::KP_Divide, Key::KpSlash),
];
/// The scan code of the key that European keyboards have beside the left Shift.
const EXTRA_KEY: u8 = 0x56;

/// Without this, a held key would seem to come up before each repeat.
pub fn prepare(x: &RustConnection) -> Result<()> {
    x.xkb_use_extension(1, 0)?.reply()?;
    let (flag, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, BoolCtrl::default());
    x.xkb_per_client_flags(KEYBOARD, flag, flag, none, none, none)?.reply()?;
    Ok(())
}

/// The news of the focus, and a press for each modifier that is already down.
pub fn focus_gained(x: &RustConnection) -> Result<Vec<Event>> {
    let keys = x.query_keymap()?.reply()?.keys;
    let mut events = vec![Event::Focus(true)];
    for code in
        (FIRST_CODE..=u8::MAX).filter(|code| keys[usize::from(code / 8)] >> (code % 8) & 1 == 1)
    {
        let is_modifier =
            |event: &Event| matches!(event, Event::Key(key) if MODIFIERS.contains(&key.place));
        events.extend(stroke(x, code, KeyButMask::default(), true)?.filter(is_modifier));
    }
    Ok(events)
}

pub fn stroke(
    x: &RustConnection,
    code: u8,
    state: KeyButMask,
    down: bool,
) -> Result<Option<Event>> {
    let [plain, typed] = symbols(x, code, state.into())?;
    let named = NAMED.iter().find(|(symbol, _)| *symbol == plain).map(|&(_, key)| key);
    let place = named.or(match code.saturating_sub(FIRST_CODE) {
        EXTRA_KEY => Some(Key::Backslash),
        scan_code @ ..0x80 => Key::from_code(scan_code),
        _ => None,
    });
    Ok(place.map(|place| Event::Key(Stroke { place, character: typed.key_char(), down })))
}

/// A key's symbols without modifiers and with those of `state`, in the layout that `state` names.
/// They are asked for each time, so no change of layout can be missed.
fn symbols(x: &RustConnection, code: u8, state: u16) -> Result<[Keysym; 2]> {
    let request = xkb::GetMapRequest {
        device_spec: KEYBOARD,
        full: MapPart::KEY_TYPES,
        partial: MapPart::KEY_SYMS,
        first_key_sym: code,
        n_key_syms: 1,
        ..Default::default()
    };
    let map = x.send_trait_request_with_reply(request)?.reply()?.map;
    let (types, keys) = map.types_rtrn.zip(map.syms_rtrn).context("the server has no key map")?;
    let symbols = || {
        let key = keys.first()?;
        let group = usize::from((state >> 13 & 3).checked_rem((key.group_info & 15).into())?);
        let kind = types.get(usize::from(key.kt_index[group]))?;
        let modifiers = state & u16::from(kind.mods_mask) & !u16::from(KeyButMask::CONTROL);
        let entry = kind.map.iter().find(|it| it.active && u16::from(it.mods_mask) == modifiers);
        let levels = key.syms.get(group * usize::from(key.width)..)?;
        Some([*levels.first()?, *levels.get(entry.map_or(0, |entry| entry.level.into()))?])
    };
    Ok(symbols().unwrap_or_default().map(Keysym::new))
}
