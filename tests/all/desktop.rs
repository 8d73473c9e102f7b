//! Runs `sketch run` under an X server and a window manager of its own, and works it as a user would.

mod screens;

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, PropMode};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// Only a failing test waits this long.
const GIVE_UP: Duration = Duration::from_secs(30);

const TOOLS: [&str; 4] = ["Xvfb", "openbox", "xdotool", "setxkbmap"];
pub const MONITOR: (u16, u16) = (1280, 800);

/// No keys or clicks of its own. Binding its keys again after a change of layout takes the focus away, and can end it.
const OPENBOX_SETTINGS: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
    <keyboard><rebindOnMappingNotify>no</rebindOnMappingNotify></keyboard><mouse/>
</openbox_config>"#;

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
    processes: [Process; 3],
    _home: tempfile::TempDir,
}

impl Desktop {
    /// With the toolbar hidden, so that the canvas has the whole window.
    pub fn run(folder: &Path, arguments: &str) -> Option<Self> {
        Self::start(folder, arguments, "off", 96)
    }

    pub fn run_with_toolbar(folder: &Path, arguments: &str) -> Option<Self> {
        Self::start(folder, arguments, "on", 96)
    }

    /// Like `run`, on a monitor with so many dots to the inch. An ordinary one has 96.
    pub fn run_dense(folder: &Path, arguments: &str, dpi: u32) -> Option<Self> {
        Self::start(folder, arguments, "off", dpi)
    }

    /// `None` where a tool is missing, which is a failure if `CI` is set.
    fn start(folder: &Path, arguments: &str, toolbar: &str, dpi: u32) -> Option<Self> {
        let is_installed = |tool| Command::new(tool).arg("--help").output().is_ok();
        if !TOOLS.into_iter().all(is_installed) {
            assert!(std::env::var_os("CI").is_none(), "the window tests need {TOOLS:?}");
            // Unlike `eprintln!`, this is not hidden by the test harness.
            sketch::runtime::report(format_args!("SKIPPED a window test: install {TOOLS:?} to run it"));
            return None;
        }
        let options = format!("-displayfd 1 -screen 0 {}x{}x24 -nolisten tcp -noreset", MONITOR.0, MONITOR.1);
        let server = Command::new("Xvfb").args(options.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.unwrap());
        let display = format!(":{}", Lines::of(server.0.stdout.take().unwrap()).next());
        let connection = x11rb::connect(Some(&display)).unwrap().0;
        let (root, resources) = (connection.setup().roots[0].root, format!("Xft.dpi:\t{dpi}\n"));
        let (name, kind) = (AtomEnum::RESOURCE_MANAGER, AtomEnum::STRING);
        connection
            .change_property8(PropMode::REPLACE, root, name, kind, resources.as_bytes())
            .unwrap()
            .check()
            .unwrap();

        // A home of its own keeps the user's settings out.
        let home = tempfile::tempdir().unwrap();
        let settings = home.path().join("rc.xml");
        std::fs::write(&settings, OPENBOX_SETTINGS).unwrap();
        let mut manager = Command::new("openbox");
        manager.arg("--config-file").arg(settings);
        manager.args(["--sm-disable", "--startup", "echo ready"]).env("DISPLAY", &display);
        manager.envs(["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, home.path())));
        let mut manager = Process(manager.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        Lines::of(manager.0.stdout.take().unwrap()).find("ready");

        let mut command = crate::cli::command(folder, arguments);
        // Every window has to open although the desktop's input method is dead.
        command.env("XMODIFIERS", "@im=not-running").env("SKETCH_TOOLBAR", toolbar);
        command.env("DISPLAY", &display).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut program = Process(command.spawn().unwrap());
        Some(Self {
            printed: Lines::of(program.0.stdout.take().unwrap()),
            reported: Lines::of(program.0.stderr.take().unwrap()),
            connection,
            display,
            processes: [program, manager, server],
            _home: home,
        })
    }

    fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn root(&self) -> u32 {
        self.connection.setup().roots[0].root
    }

    /// The window that has the keyboard, which is the only one.
    pub fn window(&self) -> Option<u32> {
        let active =
            self.connection.get_property(false, self.root(), self.atom("_NET_ACTIVE_WINDOW"), AtomEnum::ANY, 0, 1);
        active.ok()?.reply().ok()?.value32()?.next().filter(|&window| window != 0)
    }

    fn await_window(&self) -> u32 {
        await_that("the window", || self.window(), |_| true)
    }

    /// As a drag of its corner would.
    pub fn resize(&self, width: u16, height: u16) {
        let window = self.await_window();
        self.xdotool(&format!("windowmove {window} 0 0 windowsize {window} {width} {height}"));
        self.await_size(|size| size == (width, height));
    }

    /// As the button in its title bar would.
    pub fn maximise(&self) {
        let [across, down] = ["HORZ", "VERT"].map(|way| self.atom(&format!("_NET_WM_STATE_MAXIMIZED_{way}")));
        let message =
            ClientMessageEvent::new(32, self.await_window(), self.atom("_NET_WM_STATE"), [1, across, down, 2, 0]);
        self.connection
            .send_event(false, self.root(), EventMask::SUBSTRUCTURE_REDIRECT, message)
            .unwrap()
            .check()
            .unwrap();
    }

    pub fn set_layout(&self, layout: &str) {
        // The server gives xdotool's keyboard a layout of its own at its first key. Key 248 means nothing.
        self.xdotool("key 248");
        assert!(Command::new("setxkbmap").arg(layout).env("DISPLAY", &self.display).status().unwrap().success());
    }

    /// The inside of the window.
    pub fn screenshot(&self) -> image::RgbImage {
        let (width, height) = self.await_size(|_| true);
        let request = self.connection.get_image(ImageFormat::Z_PIXMAP, self.await_window(), 0, 0, width, height, !0);
        let data = request.unwrap().reply().unwrap().data;
        let levels = data.chunks(4).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect();
        image::RgbImage::from_raw(width.into(), height.into(), levels).unwrap()
    }

    pub fn xdotool(&self, arguments: &str) {
        let arguments = arguments.replace("mousemove", &format!("mousemove --window {}", self.await_window()));
        let status = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success());
    }

    /// Does what the close button does, and returns whether the program then ended well.
    pub fn close(&mut self) -> bool {
        let (atom, window) = (|name| self.atom(name), self.await_window());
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
