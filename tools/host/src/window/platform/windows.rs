//! Windows. Holding a title bar blocks the thread that reads the window's messages, so the window
//! has a thread of its own. We read those messages ahead of minifb, which drops Alt and short
//! clicks, and paint without it, as it would keep a pointer to pixels that we free.
#![allow(unsafe_code)]

use super::toolkit;
use crate::window::event::{Event, Size};
use anyhow::Result;
use std::cell::{Cell, RefCell};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use vhw::Key;
use vhw_runner::controls::Stroke;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::*;
use windows_sys::Win32::UI::WindowsAndMessaging::*;

/// Windows ends the process this long after its console is closed.
const CONSOLE_GRACE: Duration = Duration::from_secs(5);
/// Our own message, which ends the window's thread.
const DISMISS: u32 = WM_APP;
const MODIFIERS: [(VIRTUAL_KEY, Key); 4] = [
    (VK_LSHIFT, Key::LeftShift),
    (VK_RSHIFT, Key::RightShift),
    (VK_LCONTROL, Key::LeftCtrl),
    (VK_RCONTROL, Key::RightCtrl),
];

#[derive(Clone, Default)]
struct Queue(Arc<Mutex<Vec<Event>>>);

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Vec<Event>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

thread_local! {
    static QUEUE: RefCell<Queue> = RefCell::default();
    static TOOLKIT_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static DISMISSED: Cell<bool> = const { Cell::new(false) };
}

/// Asks for real pixels, and for time to save when the console is closed.
pub fn prepare() {
    extern "system" fn console_closing(event: u32) -> i32 {
        if event >= CTRL_CLOSE_EVENT {
            crate::console::interrupt();
            std::thread::sleep(CONSOLE_GRACE);
        }
        0
    }
    // Handlers are called last first, and that of Ctrl-C would let the process end at once.
    crate::console::catch_interrupt();
    // SAFETY: the handler has the declared type, and lasts as long as the process.
    unsafe {
        SetProcessDPIAware();
        SetConsoleCtrlHandler(Some(console_closing), 1);
    }
}

/// A window's handle, which any thread may use. Calls on one that is gone fail harmlessly.
#[derive(Clone, Copy)]
struct Handle(usize);

impl Handle {
    fn get(self) -> HWND {
        self.0 as HWND
    }
}

pub struct Native {
    handle: Handle,
    queue: Queue,
    /// Where it was before it filled the screen, and its style there.
    windowed: Option<(RECT, i32)>,
}

impl Native {
    /// `size` is given the screen's.
    pub fn open(title: &str, size: impl FnOnce(Size) -> Size) -> Result<Native> {
        let (title, size) = (title.to_owned(), size(extent(monitor(std::ptr::null_mut()))));
        let (queue, (opened, answer)) = (Queue::default(), channel());
        let own_queue = queue.clone();
        std::thread::spawn(move || match toolkit::create(&title, size) {
            Err(error) => _ = opened.send(Err(error)),
            Ok(mut toolkit) => {
                QUEUE.set(own_queue);
                let window = toolkit.get_window_handle();
                // SAFETY: the window is this thread's, and both procedures have the declared type.
                unsafe {
                    let former =
                        SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
                    TOOLKIT_PROCEDURE.set(std::mem::transmute::<isize, WNDPROC>(former));
                    let mut inside = RECT::default();
                    GetClientRect(window, &mut inside);
                    tell([Event::Resized(extent(inside))]);
                    tell((GetFocus() == window).then(focus_gained).into_iter().flatten());
                }
                _ = opened.send(Ok(Handle(window as usize)));
                while !DISMISSED.get() {
                    // SAFETY: it has no arguments.
                    unsafe { WaitMessage() };
                    toolkit.update();
                }
            }
        });
        Ok(Native { handle: answer.recv()??, queue, windowed: None })
    }

    /// The size of the monitor that it is on.
    pub fn screen(&self) -> Size {
        extent(monitor(self.handle.get()))
    }

    pub fn canvas(&self, size: Size) -> Canvas {
        Canvas {
            handle: self.handle,
            queue: self.queue.clone(),
            size,
            pixels: vec![0; size.0 * size.1],
        }
    }

    pub fn events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.queue.lock())
    }

    pub fn set_title(&mut self, title: &str) {
        let title: Vec<u16> = title.encode_utf16().chain([0]).collect();
        // SAFETY: the text ends in a zero, and outlasts the call.
        unsafe { SetWindowTextW(self.handle.get(), title.as_ptr()) };
    }

    pub fn resize(&mut self, (width, height): Size) {
        let mut outside = RECT { left: 0, top: 0, right: width as i32, bottom: height as i32 };
        // SAFETY: the rectangle outlasts the call.
        unsafe {
            AdjustWindowRect(&mut outside, GetWindowLongW(self.handle.get(), GWL_STYLE) as u32, 0)
        };
        self.place(outside, SWP_NOMOVE);
    }

    pub fn move_to(&mut self, left: i32, top: i32) {
        self.place(RECT { left, top, right: left, bottom: top }, SWP_NOSIZE);
    }

    fn place(&self, to: RECT, flags: SET_WINDOW_POS_FLAGS) {
        let (width, height) = (to.right - to.left, to.bottom - to.top);
        // SAFETY: it takes no pointer but handles.
        unsafe { SetWindowPos(self.handle.get(), HWND_TOP, to.left, to.top, width, height, flags) };
    }

    pub fn set_full_screen(&mut self, full: bool) {
        let (window, mut present) = (self.handle.get(), RECT::default());
        // SAFETY: the rectangle outlasts the call.
        let style = unsafe {
            GetWindowRect(window, &mut present);
            GetWindowLongW(window, GWL_STYLE)
        };
        let bare = (monitor(window), style & !(WS_OVERLAPPEDWINDOW as i32) | WS_POPUP as i32);
        let former = std::mem::replace(&mut self.windowed, full.then_some((present, style)));
        if let Some((to, style)) = if full { Some(bare) } else { former } {
            // SAFETY: it takes no pointer but a handle.
            unsafe { SetWindowLongW(window, GWL_STYLE, style) };
            self.place(to, SWP_FRAMECHANGED);
        }
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        // SAFETY: the message carries no pointer.
        unsafe { PostMessageW(self.handle.get(), DISMISS, 0, 0) };
    }
}

fn extent(it: RECT) -> Size {
    ((it.right - it.left).max(0) as usize, (it.bottom - it.top).max(0) as usize)
}

/// The monitor that a window is on, or else the main one.
fn monitor(window: HWND) -> RECT {
    let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
    // SAFETY: the structure states its size, and outlasts the call.
    unsafe { GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY), &mut info) };
    info.rcMonitor
}

fn tell(events: impl IntoIterator<Item = Event>) {
    QUEUE.with_borrow(|queue| queue.lock().extend(events));
}

fn focus_gained() -> Vec<Event> {
    // SAFETY: it accepts any number.
    let held =
        MODIFIERS.into_iter().filter(|&(code, _)| unsafe { GetAsyncKeyState(code.into()) } < 0);
    [Event::Focus(true)]
        .into_iter()
        .chain(held.map(|(_, key)| Event::Key(Stroke::plain(key, true))))
        .collect()
}

/// `details` has the scan code, and whether it came after E0h.
fn stroke(code: VIRTUAL_KEY, details: LPARAM, down: bool) -> Option<Event> {
    let (scan_code, extended) = ((details >> 16) as u8, details >> 24 & 1 == 1);
    let place = match (code, scan_code) {
        (VK_PAUSE, _) => Key::Pause,
        (VK_NUMLOCK, _) => Key::NumLock,
        (VK_OEM_102, _) => Key::Backslash,
        (VK_SHIFT, _) => Key::from_code(scan_code)?,
        _ => Key::from_code(scan_code | u8::from(extended) << 7)?,
    };
    /// Leaves a dead key pending as it is.
    const KEEP_STATE: u32 = 4;
    let (mut state, mut text) = ([0; 256], [0; 4]);
    // SAFETY: the arrays have the sizes that these calls are documented, or told, to fill.
    let length = unsafe {
        GetKeyboardState(state.as_mut_ptr());
        // Ctrl and Alt choose a character only together, as AltGr.
        let [control, alt] = [VK_CONTROL, VK_MENU].map(usize::from);
        state[control] &= state[alt];
        state[alt] = state[control];
        ToUnicode(code.into(), scan_code.into(), state.as_ptr(), text.as_mut_ptr(), 4, KEEP_STATE)
    };
    let character = char::from_u32(text[0].into()).filter(|_| length == 1);
    Some(Event::Key(Stroke { place, character, down }))
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
) -> LRESULT {
    let (x, y) = (long as i16, (long >> 16) as i16);
    let click = |bit, down| {
        tell([Event::Pointer(x.into(), y.into()), Event::Button(bit, down)]);
        // SAFETY: the window is this thread's.
        unsafe { if down { _ = SetCapture(window) } else { _ = ReleaseCapture() } }
    };
    match message {
        WM_SYSKEYDOWN if word == usize::from(VK_F4) => tell([Event::Closed]),
        WM_KEYDOWN | WM_SYSKEYDOWN => tell(stroke(word as u16, long, true)),
        WM_KEYUP | WM_SYSKEYUP => tell(stroke(word as u16, long, false)),
        WM_MOUSEMOVE => tell([Event::Pointer(x.into(), y.into())]),
        WM_LBUTTONDOWN | WM_LBUTTONUP => click(0, message == WM_LBUTTONDOWN),
        WM_RBUTTONDOWN | WM_RBUTTONUP => click(1, message == WM_RBUTTONDOWN),
        WM_MBUTTONDOWN | WM_MBUTTONUP => click(2, message == WM_MBUTTONDOWN),
        WM_SETFOCUS => tell(focus_gained()),
        WM_KILLFOCUS => tell([Event::Focus(false)]),
        WM_SIZE if word == SIZE_MINIMIZED as usize => tell([Event::Minimised(true)]),
        WM_SIZE => {
            tell([Event::Minimised(false), Event::Resized((x as u16 as usize, y as u16 as usize))])
        }
        WM_PAINT => tell([Event::Exposed]),
        WM_CLOSE => {
            tell([Event::Closed]);
            return 0;
        }
        DISMISS => DISMISSED.set(true),
        _ => {}
    }
    // SAFETY: this is the procedure that the window had, with the arguments that it would get.
    unsafe { CallWindowProcW(TOOLKIT_PROCEDURE.get(), window, message, word, long) }
}

pub struct Canvas {
    handle: Handle,
    queue: Queue,
    size: Size,
    pixels: Vec<u32>,
}

impl Canvas {
    pub fn pixels(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// Whether the window has news for the main thread.
    pub fn has_events(&self) -> bool {
        !self.queue.lock().is_empty()
    }

    pub fn present(&mut self) {
        let (width, height) = (self.size.0 as u32, self.size.1 as u32);
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: width as i32,
            biHeight: -(height as i32),
            biPlanes: 1,
            biBitCount: 32,
            ..Default::default()
        };
        let (format, pixels) =
            (BITMAPINFO { bmiHeader: header, ..Default::default() }, self.pixels.as_ptr().cast());
        // SAFETY: there are as many pixels as the format says, and they are read before this returns.
        unsafe {
            let context = GetDC(self.handle.get());
            SetDIBitsToDevice(
                context,
                0,
                0,
                width,
                height,
                0,
                0,
                0,
                height,
                pixels,
                &format,
                DIB_RGB_COLORS,
            );
            ReleaseDC(self.handle.get(), context);
        }
    }
}
