//! Headless Chromium, driven by its DevTools protocol over a pair of pipes.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
];

/// Chromium listens on descriptor 3 and answers on 4, which a shell can arrange without `unsafe`.
const LAUNCH: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >&2"#;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    /// What the page has reported since it was opened.
    events: Vec<Value>,
    page: String,
    folder: TempDir,
}

fn find() -> Option<PathBuf> {
    env::var_os("CHROMIUM").filter(|named| !named.is_empty()).map(PathBuf::from).or_else(|| {
        let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH")?));
        let within = |name| folders.iter().map(move |folder| folder.join(name));
        ["chromium", "chromium-browser"].into_iter().flat_map(within).find(|path| path.is_file())
    })
}

impl Browser {
    /// With no browser to be found, says that the test is skipped.
    pub fn start(test: &str) -> Option<Self> {
        let Some(chromium) = find() else {
            let why = "there is no `chromium` on PATH, and CHROMIUM names none";
            let required = env::var_os("SCENARIO_REQUIRE_BROWSER").is_some_and(|set| set == "1");
            assert!(!required, "SCENARIO_REQUIRE_BROWSER is set, but {why}");
            // `eprintln!` would be captured, and never shown for a test that passes.
            std::io::stderr().write_all(format!("\nSKIPPED {test}: {why}\n").as_bytes()).unwrap();
            return None;
        };
        let folder = TempDir::new().unwrap();
        // A new folder belongs to whoever is running the test.
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        let mut process = Command::new("/bin/sh")
            .args(["-c", LAUNCH])
            .arg(chromium)
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(folder.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let (answers, (sender, messages)) = (process.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            let mut answers = BufReader::new(answers).split(0).map_while(Result::ok);
            answers.try_for_each(|bytes| sender.send(serde_json::from_slice(&bytes).unwrap()).ok())
        });
        let (events, page) = (Vec::new(), String::new());
        let mut browser = Self { process, messages, session: None, calls: 0, events, page, folder };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    fn send(&mut self, mut message: Value) {
        self.calls += 1;
        message["id"] = self.calls.into();
        // If the browser has gone, that is found when its answer does not come.
        let _ = self.process.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes());
    }

    fn receive(&mut self) -> Value {
        self.messages.recv_timeout(PATIENCE).unwrap_or_else(|why| {
            let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
            panic!("no answer from the browser: {why}\n{log}")
        })
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = json!({"method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.send(message);
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// A narrow screen is a phone's, and takes touches.
    pub fn open(&mut self, file: &Path, width: u32, height: u32) {
        let phone = width < 500;
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": phone});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call("Emulation.setTouchEmulationEnabled", json!({"enabled": phone}));
        self.events.clear();
        self.page = format!("file://{}", file.display());
        self.call("Page.navigate", json!({"url": self.page}));
        self.wait_until("location.protocol == 'file:' && document.readyState == 'complete'");
    }

    /// The value of a JavaScript expression in the page.
    pub fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true});
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].take()
    }

    pub fn wait_until(&mut self, condition: &str) {
        const PAUSE: Duration = Duration::from_millis(20);
        for _ in 0..PATIENCE.as_millis() / PAUSE.as_millis() {
            if self.eval(condition) == true {
                return;
            }
            std::thread::sleep(PAUSE);
        }
        panic!("it never came true that {condition}");
    }

    /// What can be read in an element.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector('{selector}').innerText"));
        text.as_str().unwrap().to_owned()
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    fn middle_of(&mut self, selector: &str) -> [f64; 2] {
        let middle = self.eval(&format!(
            "{{ const found = document.querySelector('{selector}');
               found.scrollIntoView({{block: 'nearest'}});
               const box = found.getBoundingClientRect();
               [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        serde_json::from_value(middle).unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        let [x, y] = self.middle_of(selector);
        for kind in ["mousePressed", "mouseReleased"] {
            let click = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", click);
        }
    }

    /// Puts a finger on an element, and flicks it so many pixels right and down.
    /// The touches carry their own times, so that the flick is as quick on a busy machine.
    pub fn touch(&mut self, selector: &str, [right, down]: [f64; 2]) {
        const SECONDS: f64 = 0.03;
        let [x, y] = self.middle_of(selector);
        let start = self.eval("Date.now() / 1000").as_f64().unwrap();
        let path = [("touchStart", 0.0), ("touchMove", 0.5), ("touchMove", 1.0), ("touchEnd", 1.0)];
        for (kind, share) in path {
            let finger = json!({"x": x + right * share, "y": y + down * share});
            let fingers = Vec::from_iter((kind != "touchEnd").then_some(finger));
            let time = start + SECONDS * share;
            let touch = json!({"type": kind, "touchPoints": fingers, "timestamp": time});
            self.call("Input.dispatchTouchEvent", touch);
        }
    }

    /// Everything on the console, every dialog, and every request for anything but the page.
    pub fn complaints(&mut self) -> Vec<String> {
        self.eval("0");
        let is_complaint = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Network.requestWillBeSent" => {
                let url = event["params"]["request"]["url"].as_str().unwrap();
                url != self.page && !url.starts_with("data:")
            }
            method => [
                "Runtime.consoleAPICalled",
                "Runtime.exceptionThrown",
                "Log.entryAdded",
                "Network.webSocketCreated",
                "Page.javascriptDialogOpening",
            ]
            .contains(&method),
        };
        self.events.iter().filter(is_complaint).map(Value::to_string).collect()
    }
}

impl Drop for Browser {
    /// Asked to close, it ends its other processes too, and leaves its folder free to be removed.
    fn drop(&mut self) {
        self.send(json!({"method": "Browser.close"}));
        while self.messages.recv_timeout(Duration::from_secs(5)).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
