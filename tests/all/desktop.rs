//! Runs `sketch run` on an X server of its own, and works it as a user would.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, MapState};
use x11rb::rust_connection::RustConnection;

/// Only a failing test waits this long.
const GIVE_UP: Duration = Duration::from_secs(30);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Lines(Receiver<String>);

impl Lines {
    fn of(stream: impl Read + Send + 'static) -> Self {
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self(lines)
    }

    #[track_caller]
    pub fn next(&self) -> String {
        self.0.recv_timeout(GIVE_UP).expect("no line came")
    }

    /// Skips to the next line that has `text` in it.
    #[track_caller]
    pub fn find(&self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let line = self.next();
            if line.contains(text) {
                return line;
            }
            assert!(start.elapsed() < GIVE_UP, "no line has {text:?}; the last was {line:?}");
        }
    }
}

/// Places are counted from the top left corner of the sketch's window.
pub struct Desktop {
    pub printed: Lines,
    pub reported: Lines,
    display: String,
    connection: RustConnection,
    processes: [Process; 2],
}

impl Desktop {
    /// `None` where Xvfb or xdotool is missing, which is a failure if `CI` is set.
    pub fn run(folder: &Path, arguments: &str) -> Option<Self> {
        let options = "-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split(' ');
        let server = Command::new("xdotool").output().and_then(|_| {
            Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(Process)
        });
        let Ok(mut server) = server else {
            assert!(std::env::var_os("CI").is_none(), "the window tests need Xvfb and xdotool");
            // Unlike `eprintln!`, this is not hidden by the test harness.
            sketch::runtime::report("SKIPPED a window test: install Xvfb and xdotool to run it");
            return None;
        };
        let display = format!(":{}", Lines::of(server.0.stdout.take().unwrap()).next());
        let mut command = crate::cli::command(folder, arguments);
        // Every window has to open although the desktop's input method is dead.
        command.env("XMODIFIERS", "@im=not-running");
        command.env("DISPLAY", &display).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut program = Process(command.spawn().unwrap());
        Some(Self {
            printed: Lines::of(program.0.stdout.take().unwrap()),
            reported: Lines::of(program.0.stderr.take().unwrap()),
            connection: x11rb::connect(Some(&display)).unwrap().0,
            display,
            processes: [program, server],
        })
    }

    fn window(&self) -> Option<u32> {
        let root = self.connection.setup().roots[0].root;
        let is_shown = |&window: &u32| {
            let attributes = self.connection.get_window_attributes(window).unwrap().reply();
            attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
        };
        self.connection.query_tree(root).unwrap().reply().unwrap().children.into_iter().rfind(is_shown)
    }

    pub fn xdotool(&self, arguments: &str) {
        let arguments = arguments.replace("mousemove", &format!("mousemove --window {}", self.window().unwrap()));
        let status = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success());
    }

    /// Does what the close button does, and returns whether the program then ended well.
    pub fn close(&mut self) -> bool {
        let atom = |name: &str| self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = self.window().unwrap();
        let message = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        self.connection.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
        let start = Instant::now();
        loop {
            if let Some(status) = self.processes[0].0.try_wait().unwrap() {
                return status.success();
            }
            assert!(start.elapsed() < GIVE_UP, "the program outlives its window");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Waits until the window's width and height are as `wanted`, and returns them.
    #[track_caller]
    pub fn await_size(&self, wanted: impl Fn((u16, u16)) -> bool) -> (u16, u16) {
        let size = || self.connection.get_geometry(self.window()?).ok()?.reply().ok().map(|it| (it.width, it.height));
        await_that("the window's size", size, wanted)
    }

    fn pixel(&self, x: i16, y: i16) -> Option<[u8; 3]> {
        let image =
            self.connection.get_image(ImageFormat::Z_PIXMAP, self.window()?, x, y, 1, 1, !0).ok()?.reply().ok()?;
        Some([image.data[2], image.data[1], image.data[0]])
    }

    /// Waits until the red, green and blue at a place are as `wanted`.
    #[track_caller]
    pub fn await_pixel(&self, x: i16, y: i16, wanted: impl Fn([u8; 3]) -> bool) {
        await_that(&format!("the pixel at {x}, {y}"), || self.pixel(x, y), wanted);
    }
}

#[track_caller]
fn await_that<T: Copy + std::fmt::Debug>(what: &str, look: impl Fn() -> Option<T>, wanted: impl Fn(T) -> bool) -> T {
    let start = Instant::now();
    loop {
        if let Some(seen) = look().filter(|seen| wanted(*seen)) {
            return seen;
        }
        assert!(start.elapsed() < GIVE_UP, "{what} stays {:?}", look());
        std::thread::sleep(Duration::from_millis(5));
    }
}
