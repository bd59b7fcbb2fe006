//! JSON-RPC messages under their headers. One that cannot be read costs no more than itself.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

use lsp_types::ErrorCodes as Code;
use serde_json::{Value, json};

const LONGEST_HEADER: u64 = 1 << 16;

pub type Refusal = (Code, String);
pub type Answer = Result<Value, Refusal>;

pub enum Message {
    /// Its id, method and parameters.
    Request(Value, String, Value),
    Notification(String, Value),
    Response,
    /// With its id, or null.
    Unreadable(Value, Refusal),
}

/// The editor's messages, until the end of its input.
pub fn inbox() -> Receiver<Message> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        std::iter::from_fn(|| read(&mut io::stdin().lock())).all(|each| sender.send(each).is_ok())
    });
    inbox
}

pub fn respond(id: Value, answer: Answer) {
    send(match answer {
        Ok(result) => json!({ "id": id, "result": result }),
        Err((code, why)) => json!({ "id": id, "error": { "code": code, "message": why } }),
    });
}

pub fn send(mut message: Value) {
    message["jsonrpc"] = json!("2.0");
    let (body, mut out) = (message.to_string(), io::stdout().lock());
    // If the editor is gone, the next wait for it says so.
    let _ = write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush());
}

fn read(input: &mut impl BufRead) -> Option<Message> {
    let (mut length, mut is_utf8, mut begun) = (None, true, false);
    loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        // What is left of a message with a wrong length, or with none, runs into the next header.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse::<u64>().ok();
        } else if line.starts_with("content-type:") {
            let charset = line.split(';').find_map(|part| part.trim().strip_prefix("charset="));
            is_utf8 =
                charset.is_none_or(|name| ["utf-8", "utf8"].contains(&name.trim_matches('"')));
        } else if line.is_empty() && begun {
            break;
        }
        begun |= !line.is_empty();
    }
    let garbled = |why: String| Message::Unreadable(Value::Null, (Code::ParseError, why));
    let Some(length) = length else { return Some(garbled("expected a Content-Length".to_owned())) };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    replace_lone_surrogates(&mut body);
    Some(match serde_json::from_str(&String::from_utf8_lossy(&body)) {
        Ok(message) => sorted(&message, is_utf8),
        Err(why) => garbled(why.to_string()),
    })
}

fn sorted(message: &Value, is_utf8: bool) -> Message {
    let id = message.get("id").filter(|id| id.is_number() || id.is_string()).cloned();
    let (has, params) = (|field| message.get(field).is_some(), message["params"].clone());
    let invalid = |id: Option<Value>, why: &str| {
        Message::Unreadable(id.unwrap_or_default(), (Code::InvalidRequest, why.to_owned()))
    };
    match (message["method"].as_str().filter(|_| message["jsonrpc"] == "2.0"), id) {
        (_, id) if !is_utf8 => invalid(id, "the only charset is utf-8"),
        (Some(method), Some(id)) => Message::Request(id, method.to_owned(), params),
        (Some(method), None) if !has("id") => Message::Notification(method.to_owned(), params),
        (None, _) if has("result") || has("error") => Message::Response,
        (_, id) => invalid(id, "expected a JSON-RPC 2.0 request or notification"),
    }
}

/// An editor's text may hold half an emoji, escaped or as three bytes, and Rust's may not. U+FFFD
/// is one UTF-16 unit too, so every column stays where it was.
fn replace_lone_surrogates(json: &mut [u8]) {
    let unit = |json: &[u8], at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while at < json.len() {
        match (unit(json, at), unit(json, at + 6), &json[at..]) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000), _) => at += 12,
            (Some(0xD800..0xE000), ..) => json[at..at + 6].copy_from_slice(b"\\uFFFD"),
            (.., [0xED, 0xA0..0xC0, 0x80..0xC0, ..]) => {
                json[at..at + 3].copy_from_slice("\u{FFFD}".as_bytes());
            }
            (.., [b'\\', ..]) => at += 2,
            _ => at += 1,
        }
    }
}
