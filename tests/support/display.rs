//! A private X server, with real key presses and screenshots.

use super::{Done, Scratch, eventually};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use vhw_host::Picture;

/// A child process that does not outlive its test.
pub struct Running(Option<Child>);

impl Running {
    pub fn start(command: &mut Command) -> Running {
        Running(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    pub fn id(&self) -> u32 {
        self.0.as_ref().unwrap().id()
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.as_mut().unwrap().try_wait().unwrap().is_some()
    }

    pub fn wait(mut self) -> Done {
        eventually("the process ends", || self.has_ended().then_some(()));
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }

    /// Asks it to end, as Ctrl-C does, and waits.
    pub fn interrupt(self) -> Done {
        Command::new("sh").args(["-c", &format!("kill {}", self.id())]).status().unwrap();
        self.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            _ = (child.kill(), child.wait());
        }
    }
}

pub struct Display {
    server: Option<Running>,
    name: String,
    files: Scratch,
}

impl Display {
    /// `None` on a machine without Xvfb and xdotool, unless `VHW_NEED_TOOLS` is set.
    pub fn start() -> Option<Display> {
        Display::start_with(&[])
    }

    /// With more options for the server.
    pub fn start_with(more: &[&str]) -> Option<Display> {
        Display::untouched(more).inspect(|display| _ = display.xdotool("mousemove 1399 999"))
    }

    /// A server that has had no client yet.
    pub fn untouched(more: &[&str]) -> Option<Display> {
        if ["Xvfb", "xdotool"].iter().any(|tool| Command::new(tool).arg("-help").output().is_err())
        {
            assert!(std::env::var_os("VHW_NEED_TOOLS").is_none(), "Xvfb and xdotool are needed");
            eprintln!("passed over: this test needs Xvfb and xdotool");
            return None;
        }
        let (files, mut name) = (Scratch::new(), ":".to_owned());
        let options = "-displayfd 1 -screen 0 1400x1000x24 -nolisten tcp -noreset -nocursor -fbdir";
        let mut server = Running::start(
            Command::new("Xvfb").args(options.split(' ')).arg(files.path("")).args(more),
        );
        BufReader::new(server.0.as_mut()?.stdout.as_mut()?).read_line(&mut name).unwrap();
        Some(Display { server: Some(server), name: name.trim().into(), files })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs a program on this display, and returns what it printed if it succeeded.
    pub fn tool(&self, program: &str, words: &str) -> Option<String> {
        let output = Command::new(program)
            .args(words.split(' '))
            .env("DISPLAY", &self.name)
            .output()
            .unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap().trim().to_owned())
    }

    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        self.tool("xdotool", words).expect("xdotool succeeds")
    }

    /// Starts a command, and gives the focus to its window, whose id is returned.
    pub fn open(&self, mut command: Command) -> (Running, String) {
        let running = Running::start(command.env("DISPLAY", &self.name));
        (running, self.focus())
    }

    /// Waits for the one window, moves it to the top left corner, and gives it the focus.
    pub fn focus(&self) -> String {
        eventually("a window opens", || {
            let id = self.tool("xdotool", "search --onlyvisible --name .")?;
            self.tool("xdotool", &format!("windowmove {id} 0 0 windowfocus --sync {id}"))
                .map(|_| id)
        })
    }

    /// The top left corner of the screen.
    pub fn screenshot(&self, width: usize, height: usize) -> Picture {
        let dump = self.files.read("Xvfb_screen0");
        let field =
            |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        // An XWD file: the header's size, then 12 bytes for each colour, then rows of this length.
        let (start, stride) = (field(0) + 12 * field(19), field(12));
        let rows = dump[start..].chunks(stride).take(height);
        let pixels = rows
            .flat_map(|row| &row.as_chunks().0[..width])
            .map(|&pixel| u32::from_le_bytes(pixel) & 0xFF_FFFF);
        Picture { width, height, pixels: pixels.collect() }
    }

    /// Waits until the top left corner of the screen is this picture.
    #[track_caller]
    pub fn wait_for(&self, picture: &Picture) {
        eventually("the window shows the picture", || {
            (self.screenshot(picture.width, picture.height) == *picture).then_some(())
        });
    }
}

impl Drop for Display {
    /// A server that is asked to end removes its socket and lock file.
    fn drop(&mut self) {
        self.server.take().map(Running::interrupt);
    }
}

/// A picture at a whole scale, centred on black.
pub fn scaled(picture: &Picture, scale: usize, width: usize, height: usize) -> Picture {
    let (left, top) = ((width - picture.width * scale) / 2, (height - picture.height * scale) / 2);
    let colour = |x: usize, y: usize| {
        picture.pixel(x.checked_sub(left)? / scale, y.checked_sub(top)? / scale)
    };
    Picture {
        width,
        height,
        pixels: (0..width * height).map(|at| colour(at % width, at / width).unwrap_or(0)).collect(),
    }
}
