//! The 101 keys of the enhanced keyboard, in the US layout.

macro_rules! keys {
    ($($key:ident = $code:literal, $name:literal, $characters:expr;)*) => {
        /// A key, named for its place on a US keyboard.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Key {
            $(#[doc = concat!("`", $name, "` in key scripts.")] $key = $code,)*
        }

        impl Key {
            /// Every key, in the order of [`Key::code`].
            pub const ALL: [Key; 101] = [$(Key::$key),*];

            /// Its name in key scripts.
            pub fn name(self) -> &'static str {
                match self { $(Key::$key => $name,)* }
            }

            /// The key with this [`Key::code`].
            pub fn from_code(code: u8) -> Option<Key> {
                match code { $($code => Some(Key::$key),)* _ => None }
            }

            fn characters(self) -> Option<[char; 2]> {
                match self { $(Key::$key => $characters,)* }
            }
        }
    };
}

keys! {
    Esc = 0x01, "esc", Some(['\x1B', '\x1B']);
    Digit1 = 0x02, "1", Some(['1', '!']);
    Digit2 = 0x03, "2", Some(['2', '@']);
    Digit3 = 0x04, "3", Some(['3', '#']);
    Digit4 = 0x05, "4", Some(['4', '$']);
    Digit5 = 0x06, "5", Some(['5', '%']);
    Digit6 = 0x07, "6", Some(['6', '^']);
    Digit7 = 0x08, "7", Some(['7', '&']);
    Digit8 = 0x09, "8", Some(['8', '*']);
    Digit9 = 0x0A, "9", Some(['9', '(']);
    Digit0 = 0x0B, "0", Some(['0', ')']);
    Minus = 0x0C, "minus", Some(['-', '_']);
    Equals = 0x0D, "equals", Some(['=', '+']);
    Backspace = 0x0E, "backspace", Some(['\x08', '\x08']);
    Tab = 0x0F, "tab", Some(['\t', '\t']);
    Q = 0x10, "q", Some(['q', 'Q']);
    W = 0x11, "w", Some(['w', 'W']);
    E = 0x12, "e", Some(['e', 'E']);
    R = 0x13, "r", Some(['r', 'R']);
    T = 0x14, "t", Some(['t', 'T']);
    Y = 0x15, "y", Some(['y', 'Y']);
    U = 0x16, "u", Some(['u', 'U']);
    I = 0x17, "i", Some(['i', 'I']);
    O = 0x18, "o", Some(['o', 'O']);
    P = 0x19, "p", Some(['p', 'P']);
    LeftBracket = 0x1A, "lbracket", Some(['[', '{']);
    RightBracket = 0x1B, "rbracket", Some([']', '}']);
    Enter = 0x1C, "enter", Some(['\r', '\r']);
    LeftCtrl = 0x1D, "lctrl", None;
    A = 0x1E, "a", Some(['a', 'A']);
    S = 0x1F, "s", Some(['s', 'S']);
    D = 0x20, "d", Some(['d', 'D']);
    F = 0x21, "f", Some(['f', 'F']);
    G = 0x22, "g", Some(['g', 'G']);
    H = 0x23, "h", Some(['h', 'H']);
    J = 0x24, "j", Some(['j', 'J']);
    K = 0x25, "k", Some(['k', 'K']);
    L = 0x26, "l", Some(['l', 'L']);
    Semicolon = 0x27, "semicolon", Some([';', ':']);
    Quote = 0x28, "quote", Some(['\'', '"']);
    Backquote = 0x29, "backquote", Some(['`', '~']);
    LeftShift = 0x2A, "lshift", None;
    Backslash = 0x2B, "backslash", Some(['\\', '|']);
    Z = 0x2C, "z", Some(['z', 'Z']);
    X = 0x2D, "x", Some(['x', 'X']);
    C = 0x2E, "c", Some(['c', 'C']);
    V = 0x2F, "v", Some(['v', 'V']);
    B = 0x30, "b", Some(['b', 'B']);
    N = 0x31, "n", Some(['n', 'N']);
    M = 0x32, "m", Some(['m', 'M']);
    Comma = 0x33, "comma", Some([',', '<']);
    Period = 0x34, "period", Some(['.', '>']);
    Slash = 0x35, "slash", Some(['/', '?']);
    RightShift = 0x36, "rshift", None;
    KpStar = 0x37, "kpstar", Some(['*', '*']);
    LeftAlt = 0x38, "lalt", None;
    Space = 0x39, "space", Some([' ', ' ']);
    CapsLock = 0x3A, "capslock", None;
    F1 = 0x3B, "f1", None;
    F2 = 0x3C, "f2", None;
    F3 = 0x3D, "f3", None;
    F4 = 0x3E, "f4", None;
    F5 = 0x3F, "f5", None;
    F6 = 0x40, "f6", None;
    F7 = 0x41, "f7", None;
    F8 = 0x42, "f8", None;
    F9 = 0x43, "f9", None;
    F10 = 0x44, "f10", None;
    NumLock = 0x45, "numlock", None;
    ScrollLock = 0x46, "scrolllock", None;
    Kp7 = 0x47, "kp7", Some(['7', '7']);
    Kp8 = 0x48, "kp8", Some(['8', '8']);
    Kp9 = 0x49, "kp9", Some(['9', '9']);
    KpMinus = 0x4A, "kpminus", Some(['-', '-']);
    Kp4 = 0x4B, "kp4", Some(['4', '4']);
    Kp5 = 0x4C, "kp5", Some(['5', '5']);
    Kp6 = 0x4D, "kp6", Some(['6', '6']);
    KpPlus = 0x4E, "kpplus", Some(['+', '+']);
    Kp1 = 0x4F, "kp1", Some(['1', '1']);
    Kp2 = 0x50, "kp2", Some(['2', '2']);
    Kp3 = 0x51, "kp3", Some(['3', '3']);
    Kp0 = 0x52, "kp0", Some(['0', '0']);
    KpPeriod = 0x53, "kpperiod", Some(['.', '.']);
    F11 = 0x57, "f11", None;
    F12 = 0x58, "f12", None;
    KpEnter = 0x9C, "kpenter", Some(['\r', '\r']);
    RightCtrl = 0x9D, "rctrl", None;
    KpSlash = 0xB5, "kpslash", Some(['/', '/']);
    PrintScreen = 0xB7, "printscreen", None;
    RightAlt = 0xB8, "ralt", None;
    Pause = 0xC5, "pause", None;
    Home = 0xC7, "home", None;
    Up = 0xC8, "up", None;
    PageUp = 0xC9, "pageup", None;
    Left = 0xCB, "left", None;
    Right = 0xCD, "right", None;
    End = 0xCF, "end", None;
    Down = 0xD0, "down", None;
    PageDown = 0xD1, "pagedown", None;
    Insert = 0xD2, "insert", None;
    Delete = 0xD3, "delete", None;
}

impl Key {
    /// Its set-1 make code, plus 80h if it has the E0h prefix. Pause is C5h.
    pub const fn code(self) -> u8 {
        self as u8
    }

    /// The key with this [`Key::name`], in any letter case.
    pub fn from_name(name: &str) -> Option<Key> {
        Key::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    /// The ASCII character that it types. The keypad types its digits.
    pub fn character(self, shift: bool) -> Option<char> {
        self.characters().map(|pair| pair[usize::from(shift)])
    }

    /// The key of the main block that types `character`, and whether it needs Shift.
    pub fn typing(character: char) -> Option<(Key, bool)> {
        let mut strokes = Key::ALL.into_iter().flat_map(|key| [(key, false), (key, true)]);
        strokes.find(|&(key, shift)| key.character(shift) == Some(character))
    }
}
