//! Chromium, driven through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Long enough for a loaded machine. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(120);
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-smooth-scrolling --remote-debugging-pipe";

pub const DESKTOP: [u32; 2] = [1440, 900];
pub const PHONE: [u32; 2] = [375, 740];

/// One tab. Any request, dialog, exception or line on the console fails the test.
pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Value,
    sent: u64,
    has_loaded: bool,
    _profile: TempDir,
}

impl Browser {
    pub fn open(page: &Path) -> Self {
        let (profile, mut command) = (TempDir::new().unwrap(), Command::new("sh"));
        // The pipe is descriptors 3 and 4.
        command.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 0</dev/null 1>&2"#, "sh"]).args(FLAGS.split(' '));
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        // As root, it does not start with its sandbox.
        command.args((profile.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let ((sender, messages), pipe) = (channel(), BufReader::new(process.stdout.take().unwrap()));
        let parsed = pipe.split(0).map_while(Result::ok).flat_map(|bytes| serde_json::from_slice(&bytes));
        std::thread::spawn(move || parsed.for_each(|message| _ = sender.send(message)));

        let mut browser =
            Self { process, messages, session: Value::Null, sent: 0, has_loaded: false, _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        browser.session = attached["sessionId"].clone();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let features = json!([{ "name": "prefers-reduced-motion", "value": "reduce" }]);
        browser.call("Emulation.setEmulatedMedia", json!({ "features": features }));
        browser.resize(DESKTOP);
        browser.go_to(page);
        browser
    }

    pub fn go_to(&mut self, page: &Path) {
        self.has_loaded = false;
        self.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        while !self.has_loaded {
            self.receive();
        }
    }

    pub fn resize(&mut self, [width, height]: [u32; 2]) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// The value of an expression, once the page has been laid out. `find(selector, text)` gives the first element
    /// that shows and holds the text.
    #[track_caller]
    pub fn eval(&mut self, code: &str) -> Value {
        let expression = format!(
            "new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() => {{
                const find = (selector, text = '') => [...document.querySelectorAll(selector)]
                    .find(it => it.checkVisibility() && it.textContent.includes(text));
                return {code};
            }})"
        );
        let call = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", call);
        assert!(reply["exceptionDetails"].is_null(), "{code}: {}", reply["result"]);
        reply["result"]["value"].take()
    }

    #[track_caller]
    pub fn text(&mut self, selector: &str) -> String {
        self.eval(&format!("find({selector:?}).innerText")).as_str().unwrap().into()
    }

    /// Moves the mouse to a place in an element, from 0 to 1 each way, and gives that place in the window.
    #[track_caller]
    pub fn point(&mut self, selector: &str, text: &str, [x, y]: [f64; 2]) -> Value {
        let place = self.eval(&format!(
            "(it => {{
                it.scrollIntoView({{ block: 'nearest' }});
                const box = it.getBoundingClientRect();
                return [box.left + box.width * {x}, box.top + box.height * {y}];
            }})(find({selector:?}, {text:?}))"
        ));
        self.call("Input.dispatchMouseEvent", json!({ "type": "mouseMoved", "x": place[0], "y": place[1] }));
        place
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str, text: &str) {
        self.click_at(selector, text, [0.5; 2]);
    }

    #[track_caller]
    pub fn click_at(&mut self, selector: &str, text: &str, at: [f64; 2]) {
        let place = self.point(selector, text, at);
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, key: &str) {
        let codes = [
            ("Tab", 9),
            ("Enter", 13),
            ("Escape", 27),
            ("End", 35),
            ("Home", 36),
            ("ArrowLeft", 37),
            ("ArrowRight", 39),
        ];
        let code = codes.iter().find(|(name, _)| *name == key).unwrap().1;
        for (kind, text) in [("keyDown", if key == "Enter" { "\r" } else { "" }), ("keyUp", "")] {
            let event = json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Presses Tab until such an element has the focus.
    #[track_caller]
    pub fn tab_to(&mut self, selector: &str) {
        let is_reached = (0..60).any(|_| {
            self.press("Tab");
            self.eval(&format!("document.activeElement.matches({selector:?})")) == true
        });
        assert!(is_reached, "the keyboard does not reach {selector}");
    }

    #[track_caller]
    pub fn assert_fits_a_phone(&mut self) {
        self.resize(PHONE);
        assert_eq!(self.eval("document.documentElement.scrollWidth <= innerWidth"), true, "it scrolls sideways");
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters).expect("these tests need chromium");
        loop {
            let mut message = self.receive();
            if message["id"] == self.sent {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
        }
    }

    fn send(&mut self, method: &str, parameters: Value) -> std::io::Result<()> {
        self.sent += 1;
        let mut message = json!({ "id": self.sent, "method": method, "params": parameters });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes())
    }

    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).expect("chromium should be on PATH, and answer");
        let parameters = &message["params"];
        match message["method"].as_str().unwrap_or_default() {
            "Page.loadEventFired" => self.has_loaded = true,
            "Network.requestWillBeSent" => {
                let address = parameters["request"]["url"].as_str().unwrap();
                let is_the_page = !self.has_loaded && parameters["type"] == "Document";
                assert!(address.starts_with("data:") || is_the_page, "the page asked for {address}");
            }
            "Runtime.exceptionThrown"
            | "Runtime.consoleAPICalled"
            | "Log.entryAdded"
            | "Page.javascriptDialogOpening" => {
                panic!("the page said {message}")
            }
            _ => {}
        }
        message
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It leaves when its pipe is closed, and takes its own processes along.
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
