//! macOS. Only the main thread may paint, so a canvas leaves that to the next look at the events.
#![allow(unsafe_code)]

use super::toolkit;
use crate::window::event::{Event, Size};
use anyhow::Result;
use minifb::{InputCallback, MouseButton, MouseMode};
use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use vhw::Key;
use vhw_runner::controls::Stroke;

/// Painting faster than the display would wait for it, and slow a 70 Hz game to 60.
const PAINT_TIME: Duration = Duration::from_micros(16_667);
/// Each button, and Quartz's number for its going down.
const BUTTONS: [(MouseButton, u32); 3] =
    [(MouseButton::Left, 1), (MouseButton::Right, 3), (MouseButton::Middle, 25)];
/// With their virtual key codes.
const MODIFIERS: [(u16, Key); 4] = [
    (0x38, Key::LeftShift),
    (0x3C, Key::RightShift),
    (0x3B, Key::LeftCtrl),
    (0x3E, Key::RightCtrl),
];
/// The state of all this user's devices together.
const COMBINED: i32 = 0;
/// `NSWindowCollectionBehaviorFullScreenPrimary`.
const MAY_FILL_SCREEN: usize = 1 << 7;

type Id = *mut c_void;

// SAFETY: these are the functions' declared types, and the safe ones accept any number.
#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGMainDisplayID() -> u32;
    safe fn CGDisplayPixelsWide(display: u32) -> usize;
    safe fn CGDisplayPixelsHigh(display: u32) -> usize;
    safe fn CGEventSourceCounterForEventType(state: i32, kind: u32) -> u32;
    safe fn CGEventSourceKeyState(state: i32, key: u16) -> bool;
}

#[link(name = "objc")]
unsafe extern "C" {
    fn objc_getClass(name: *const c_char) -> Id;
    fn sel_registerName(name: *const c_char) -> Id;
    fn class_replaceMethod(
        class: Id,
        selector: Id,
        method: extern "C" fn(Id, Id, Id),
        types: *const c_char,
    ) -> Id;
    fn objc_msgSend();
}

#[repr(C)]
struct Points(f64, f64);

/// # Safety
/// The object must have this method, taking an `A` or nothing and returning an `R`.
unsafe fn send<A, R>(object: Id, method: &CStr, argument: A) -> R {
    // SAFETY: the runtime has this function cast to the type of the method.
    unsafe {
        let call = std::mem::transmute::<unsafe extern "C" fn(), extern "C" fn(Id, Id, A) -> R>(
            objc_msgSend,
        );
        call(object, sel_registerName(method.as_ptr()), argument)
    }
}

/// Makes Cmd-Q and the Dock's Quit end the run as Ctrl-C does. They would end the process at once.
pub fn prepare() {
    extern "C" fn terminate(_application: Id, _selector: Id, _sender: Id) {
        crate::console::interrupt();
    }
    // SAFETY: minifb links AppKit, and the method has the types that the last argument spells.
    unsafe {
        let class = objc_getClass(c"NSApplication".as_ptr());
        class_replaceMethod(
            class,
            sel_registerName(c"terminate:".as_ptr()),
            terminate,
            c"v@:@".as_ptr(),
        );
    }
}

/// minifb names keys by their places here, and gives each one's character just after it.
struct Listener(Rc<RefCell<Vec<Event>>>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // Keys that type nothing have characters in the private area.
        let character = char::from_u32(code).filter(|_| !(0xF700..0xF900).contains(&code));
        if let Some(Event::Key(stroke)) = self.0.borrow_mut().last_mut() {
            stroke.character = stroke.character.or(character);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        self.0.borrow_mut().extend(place(key).map(|place| Event::Key(Stroke::plain(place, down))));
    }
}

fn place(key: minifb::Key) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($theirs:ident=$ours:ident)*) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)*
                $(minifb::Key::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    table! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Down Left Right Up Backquote Backslash Comma LeftBracket Minus Period RightBracket Semicolon
        Slash Backspace Delete End Enter Home Insert PageDown PageUp Pause Space Tab NumLock
        CapsLock ScrollLock LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt;
        Key0=Digit0 Key1=Digit1 Key2=Digit2 Key3=Digit3 Key4=Digit4 Key5=Digit5 Key6=Digit6
        Key7=Digit7 Key8=Digit8 Key9=Digit9 NumPad0=Kp0 NumPad1=Kp1 NumPad2=Kp2 NumPad3=Kp3
        NumPad4=Kp4 NumPad5=Kp5 NumPad6=Kp6 NumPad7=Kp7 NumPad8=Kp8 NumPad9=Kp9 Apostrophe=Quote
        Equal=Equals Escape=Esc NumPadDot=KpPeriod NumPadSlash=KpSlash NumPadAsterisk=KpStar
        NumPadMinus=KpMinus NumPadPlus=KpPlus NumPadEnter=KpEnter
    }
}

/// Pixels that are waiting to be painted.
type Pending = Arc<Mutex<Option<(Size, Vec<u32>)>>>;

pub struct Native {
    /// Declared first, so that it is dropped before the pixels that it keeps a pointer to.
    toolkit: minifb::Window,
    painted: Vec<u32>,
    next_paint: Instant,
    pending: Pending,
    keys: Rc<RefCell<Vec<Event>>>,
    /// The last news of the size, the focus, being minimised and the pointer.
    state: [Option<Event>; 4],
    /// Whether each button is down, and how often it has gone down anywhere.
    buttons: [(bool, u32); 3],
}

fn main_screen() -> Size {
    (CGDisplayPixelsWide(CGMainDisplayID()), CGDisplayPixelsHigh(CGMainDisplayID()))
}

impl Native {
    /// `size` is given the screen's.
    pub fn open(title: &str, size: impl FnOnce(Size) -> Size) -> Result<Native> {
        let mut toolkit = toolkit::create(title, size(main_screen()))?;
        let keys = Rc::<RefCell<Vec<Event>>>::default();
        toolkit.set_input_callback(Box::new(Listener(keys.clone())));
        let buttons =
            BUTTONS.map(|(_, kind)| (false, CGEventSourceCounterForEventType(COMBINED, kind)));
        let (painted, pending, state) = Default::default();
        Ok(Native { toolkit, painted, next_paint: Instant::now(), pending, keys, state, buttons })
    }

    pub fn screen(&self) -> Size {
        main_screen()
    }

    pub fn canvas(&self, size: Size) -> Canvas {
        Canvas { size, pixels: vec![0; size.0 * size.1], pending: self.pending.clone() }
    }

    fn paint(&mut self) {
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        match pending.take_if(|_| now >= self.next_paint) {
            None => self.toolkit.update(),
            Some(((width, height), pixels)) => {
                if self.toolkit.update_with_buffer(&pixels, width, height).is_ok() {
                    self.painted = pixels;
                }
                self.next_paint = (self.next_paint + PAINT_TIME).max(now);
            }
        }
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.paint();
        let window = self.toolkit.get_window_handle();
        // SAFETY: NSWindow has both methods, which return a truth value. minifb's own `is_active`
        // changes in the same way on gaining and on losing the focus.
        let [focused, minimised] = [c"isKeyWindow", c"isMiniaturized"]
            .map(|it| unsafe { send::<(), i8>(window, it, ()) } != 0);
        let is_inside = self.toolkit.get_unscaled_mouse_pos(MouseMode::Discard).is_some();
        let pointer = self.toolkit.get_unscaled_mouse_pos(MouseMode::Pass);
        let state = [
            Some(Event::Resized(self.toolkit.get_size())),
            Some(Event::Focus(focused)),
            Some(Event::Minimised(minimised)),
            pointer
                .filter(|_| is_inside || self.buttons[0].0)
                .map(|(x, y)| Event::Pointer(x as i32, y as i32)),
        ];
        let former = std::mem::replace(&mut self.state, state);
        let mut events: Vec<Event> = state
            .into_iter()
            .zip(former)
            .filter_map(|(new, old)| new.filter(|_| new != old))
            .collect();
        if events.contains(&Event::Focus(true)) {
            let held =
                MODIFIERS.into_iter().filter(|&(code, _)| CGEventSourceKeyState(COMBINED, code));
            events.extend(held.map(|(_, key)| Event::Key(Stroke::plain(key, true))));
        }
        for (bit, (button, kind)) in BUTTONS.into_iter().enumerate() {
            let now = (
                self.toolkit.get_mouse_down(button),
                CGEventSourceCounterForEventType(COMBINED, kind),
            );
            let before = std::mem::replace(&mut self.buttons[bit], now);
            let clicked = focused && is_inside && now.1 != before.1;
            events
                .extend((clicked || now.0 && !before.0).then_some(Event::Button(bit as u8, true)));
            events.extend(
                (!now.0 && (clicked || before.0)).then_some(Event::Button(bit as u8, false)),
            );
        }
        events.append(&mut self.keys.borrow_mut());
        events.extend((!self.toolkit.is_open()).then_some(Event::Closed));
        events
    }

    pub fn set_title(&mut self, title: &str) {
        self.toolkit.set_title(title);
    }

    pub fn resize(&mut self, (width, height): Size) {
        // SAFETY: NSWindow has this method, which takes an NSSize.
        unsafe {
            send(
                self.toolkit.get_window_handle(),
                c"setContentSize:",
                Points(width as f64, height as f64),
            )
        }
    }

    pub fn move_to(&mut self, x: i32, y: i32) {
        self.toolkit.set_position(x as isize, y as isize);
    }

    pub fn set_full_screen(&mut self, _full: bool) {
        let window = self.toolkit.get_window_handle();
        // SAFETY: NSWindow has these methods, which take a set of flags and a sender.
        unsafe {
            send::<usize, ()>(window, c"setCollectionBehavior:", MAY_FILL_SCREEN);
            send::<Id, ()>(window, c"toggleFullScreen:", window);
        }
    }
}

pub struct Canvas {
    size: Size,
    pixels: Vec<u32>,
    pending: Pending,
}

impl Canvas {
    pub fn pixels(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// The main thread is needed after every frame.
    pub fn has_events(&self) -> bool {
        true
    }

    pub fn present(&mut self) {
        *self.pending.lock().unwrap_or_else(PoisonError::into_inner) =
            Some((self.size, self.pixels.clone()));
    }
}
