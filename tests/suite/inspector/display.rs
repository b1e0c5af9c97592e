//! The real program, in a real window.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::window::PATIENCE;
use crate::support::{Binary, Project, assert_mentions, repository};

const SCREEN: (usize, usize) = (1280, 720);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// `batchlab run scene.lua` on an Xvfb of its own, which keeps its screen in a file.
struct Desktop {
    _batchlab: Process,
    _server: Process,
    lines: Receiver<String>,
    screen: PathBuf,
}

impl Desktop {
    fn new(project: &Project) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            &format!("{}x{}x24", SCREEN.0, SCREEN.1),
            "-fbdir",
        ]);
        let server = server.arg(project.folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("these tests need Xvfb"));
        let display = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();

        let mut batchlab = Command::new(env!("CARGO_BIN_EXE_batchlab"));
        batchlab
            .args(["run", "--lang", "en"])
            .arg(project.path("scene.lua"))
            .env("DISPLAY", format!(":{display}"))
            .env_remove("WAYLAND_DISPLAY");
        let mut batchlab = Process(batchlab.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        let (sender, lines) = channel();
        relay(batchlab.0.stdout.take().unwrap(), sender.clone());
        relay(batchlab.0.stderr.take().unwrap(), sender);
        Self { _batchlab: batchlab, _server: server, lines, screen: project.path("Xvfb_screen0") }
    }

    #[track_caller]
    fn hear(&self, wanted: impl Fn(&str) -> bool) {
        let mut heard = Vec::new();
        while !heard.last().is_some_and(|line: &String| wanted(line)) {
            heard.push(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("it only said {heard:?}")));
        }
    }

    /// Waits until the pixels of an area, given as left, top, right and bottom, pass a test.
    #[track_caller]
    fn see(&self, [left, top, right, bottom]: [usize; 4], wanted: impl Fn(&[[u8; 3]]) -> bool) -> Vec<[u8; 3]> {
        let start = Instant::now();
        loop {
            // The file ends with the pixels, each as blue, green, red and one unused byte.
            let file = std::fs::read(&self.screen).unwrap();
            let screen = &file[file.len() - SCREEN.0 * SCREEN.1 * 4..];
            let places = (top..bottom).flat_map(|y| (left..right).map(move |x| (y * SCREEN.0 + x) * 4));
            let pixels: Vec<_> = places.map(|at| [screen[at + 2], screen[at + 1], screen[at]]).collect();
            if wanted(&pixels) {
                return pixels;
            }
            assert!(start.elapsed() < PATIENCE, "the window never showed it");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn relay(pipe: impl Read + Send + 'static, sender: Sender<String>) {
    std::thread::spawn(move || {
        BufReader::new(pipe).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
}

/// The lower and the upper part of the scene, and the count in the top bar.
const BOARD: [usize; 4] = [480, 330, 820, 470];
const SKY: [usize; 4] = [400, 105, 900, 150];
const COUNT: [usize; 4] = [200, 5, 400, 45];

fn is_bright(pixels: &[[u8; 3]]) -> bool {
    pixels.iter().filter(|pixel| pixel[0] > 200).count() > pixels.len() / 3
}

fn has_error_color(pixels: &[[u8; 3]]) -> bool {
    pixels.iter().filter(|&&pixel| pixel == [0xff, 0x80, 0x66]).count() > 100
}

fn inventory() -> String {
    std::fs::read_to_string(repository().join("scripts/gallery/01-inventory.lua")).unwrap()
}

#[test]
fn changing_a_z_order_changes_the_picture_and_the_count() {
    let project = Project::new(inventory());
    let desktop = Desktop::new(&project);
    desktop.hear(|line| line.ends_with(" 32 draw calls"));
    let (board, count) =
        (desktop.see(BOARD, is_bright), desktop.see(COUNT, |pixels| pixels.iter().any(|pixel| pixel[0] > 200)));

    let _project = project.with("scene.lua", inventory().replace("local COUNT_Z = 0", "local COUNT_Z = -1"));
    desktop.hear(|line| line.ends_with(" draw calls") && !line.ends_with(" 32 draw calls"));
    desktop.see(BOARD, |pixels| is_bright(pixels) && pixels != board);
    desktop.see(COUNT, |pixels| pixels != count);
}

#[test]
fn an_error_shows_over_the_last_good_frame_until_it_is_mended() {
    let project = Project::new(inventory());
    let desktop = Desktop::new(&project);
    desktop.hear(|line| line.ends_with(" 32 draw calls"));
    desktop.see(BOARD, is_bright);

    let project = project.with("scene.lua", inventory().replace("return scene", "scene:oops()"));
    desktop.hear(|line| line.contains("scene.lua:") && line.contains("oops"));
    desktop.see(SKY, has_error_color);
    desktop.see(BOARD, is_bright);

    let _project = project.with("scene.lua", inventory().replace("local COUNT_Z = 0", "local COUNT_Z = 1"));
    desktop.hear(|line| line.ends_with(" 4 draw calls"));
    desktop.see(SKY, |pixels| !has_error_color(pixels));
}

#[test]
fn with_no_display_or_no_such_scene_it_says_so() {
    let project = Project::new(inventory());
    for (arguments, cause) in
        [(&["run", "scene.lua"][..], "no display"), (&[], "no display"), (&["run", "typo.lua"], "typo.lua")]
    {
        let output = project.batchlab(arguments);
        assert_eq!(output.status.code(), Some(2));
        assert_mentions(String::from_utf8_lossy(&output.stderr), &[cause]);
    }
}
