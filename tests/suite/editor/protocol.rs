//! Whole conversations, as editors of every age and temper might hold them.

use std::io::Write;

use serde_json::{Value, json};

use super::client::{Editor, covered, edited};
use crate::harness::Command;

const A: &str = "file:///club/a.scn";
const USER: &str = "scenario \"Whole\"\nuse \"part.scn\"\nvar wide = gap\n";

fn framed(body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
}

fn request(id: i32, method: &str, params: Value) -> Vec<u8> {
    framed(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string())
}

fn news(method: &str, params: Value) -> Vec<u8> {
    framed(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string())
}

fn initialize(id: i32) -> Vec<u8> {
    request(id, "initialize", json!({ "processId": null, "rootUri": null, "capabilities": {} }))
}

fn shutdown(id: i32) -> Vec<u8> {
    request(id, "shutdown", Value::Null)
}

fn exit() -> Vec<u8> {
    news("exit", Value::Null)
}

fn open(uri: &str, text: &str) -> Vec<u8> {
    let item = json!({ "uri": uri, "languageId": "scenario", "version": 1, "text": text });
    news("textDocument/didOpen", json!({ "textDocument": item }))
}

fn ask(id: i32, method: &str, uri: &str, (line, character): (i64, i64)) -> Vec<u8> {
    let at = json!({ "line": line, "character": character });
    let params = json!({ "textDocument": { "uri": uri }, "position": at });
    request(id, &format!("textDocument/{method}"), params)
}

struct Talk {
    status: Option<i32>,
    said: Vec<Value>,
}

impl Talk {
    fn of(input: &[Vec<u8>]) -> Self {
        let mut server = Command::new("lsp --stdio --clientProcessId=1").spawn();
        let (mut stdin, input) = (server.stdin.take().unwrap(), input.concat());
        std::thread::spawn(move || stdin.write_all(&input));
        let done = server.wait_with_output().unwrap();
        let (mut rest, mut said) = (str::from_utf8(&done.stdout).unwrap(), Vec::<Value>::new());
        while let Some((header, after)) = rest.split_once("\r\n\r\n") {
            let length = header.strip_prefix("Content-Length: ").unwrap().parse().unwrap();
            said.push(serde_json::from_str(&after[..length]).unwrap());
            rest = &after[length..];
        }
        assert!(rest.is_empty() && said.iter().all(|each| each["jsonrpc"] == "2.0"));
        Self { status: done.status.code(), said }
    }

    /// Between a proper start and a proper end, whose replies are left out.
    fn amid(input: &[Vec<u8>]) -> Self {
        let start = [initialize(0), news("initialized", json!({}))];
        let mut talk = Self::of(&[&start, input, &[shutdown(99), exit()]].concat());
        assert_eq!((talk.status, &talk.said.pop().unwrap()["id"]), (Some(0), &json!(99)));
        talk.said.remove(0);
        talk
    }

    /// Each reply's id, and its error's code or null.
    fn codes(&self) -> Value {
        let replies = self.said.iter().filter(|each| each.get("id").is_some());
        replies.map(|each| json!([each["id"], each["error"]["code"]])).collect()
    }

    fn result(&self, id: i32) -> &Value {
        self.said.iter().find(|each| each["id"] == id).unwrap().get("result").unwrap()
    }
}

#[test]
fn requests_out_of_turn_are_refused_and_notifications_dropped() {
    let hover = |id| ask(id, "hover", A, (0, 5));
    let talk = Talk::of(&[
        hover(1),
        shutdown(2),
        open(A, "var gap = 1\n"),
        request(3, "initialize", Value::Null),
        initialize(4),
        hover(5),
        initialize(6),
        shutdown(7),
        open(A, "turns many\n"),
        hover(8),
        shutdown(9),
        exit(),
        hover(10),
    ]);
    let before = [json!([1, -32002]), json!([2, -32002]), json!([3, -32602]), json!([4, null])];
    let after = [json!([7, null]), json!([8, -32600]), json!([9, -32600])];
    assert_eq!(
        talk.codes(),
        json!([&before[..], &[json!([5, null]), json!([6, -32600])], &after].concat())
    );
    assert_eq!((talk.result(5), talk.said.len(), talk.status), (&Value::Null, 9, Some(0)));
}

#[test]
fn the_status_says_whether_shutdown_came_first() {
    let cut_short = b"Content-Length: 99999999999999\r\n\r\n{".to_vec();
    for (input, status) in [
        (vec![], 1),
        (vec![exit()], 1),
        (vec![initialize(1)], 1),
        (vec![initialize(1), cut_short], 1),
        (vec![initialize(1), exit(), shutdown(2)], 1),
        (vec![initialize(1), shutdown(2)], 0),
    ] {
        assert_eq!(
            Talk::of(&input).status,
            Some(status),
            "{:?}",
            String::from_utf8(input.concat())
        );
    }
    let mut editor = Editor::start(&[]);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.wait(), Some(1));
}

#[test]
fn a_bad_message_costs_only_itself() {
    let unknown = r#"{"jsonrpc":"2.0","id":"é","method":"$/unknown"}"#;
    let under = |header: &str| format!("{header}content-length:{}\r\n\r\n{unknown}", unknown.len());
    for (message, codes) in [
        (framed("not json"), json!([[null, -32700]])),
        (framed(""), json!([[null, -32700]])),
        (framed(b"\xFF\\u"), json!([[null, -32700]])),
        (framed("[".repeat(100_000)), json!([[null, -32700]])),
        (b"Content-Length: many\r\n\r\n{}".to_vec(), json!([[null, -32700]])),
        (b"Colour: red\r\n\r\n{}".to_vec(), json!([[null, -32700]])),
        (b"Content-Length: 3\r\n\r\n{\"a\":1}".to_vec(), json!([[null, -32700]])),
        (framed("[]"), json!([[null, -32600]])),
        (framed(r#"{"jsonrpc":"2.0","id":1}"#), json!([[1, -32600]])),
        (framed(r#"{"jsonrpc":"2.0","id":1,"method":7}"#), json!([[1, -32600]])),
        (framed(r#"{"jsonrpc":"1.0","id":1,"method":"shutdown"}"#), json!([[1, -32600]])),
        (framed(r#"{"jsonrpc":"2.0","id":[],"method":"shutdown"}"#), json!([[null, -32600]])),
        (framed(r#"{"jsonrpc":"2.0","id":null,"error":{"code":1,"message":""}}"#), json!([])),
        (under("\r\n").into(), json!([["é", -32601]])),
        (under("Content-Type: a/b; charset=utf8\r\n").into(), json!([["é", -32601]])),
        (under("Content-Type: a/b; charset=latin1\r\n").into(), json!([["é", -32600]])),
        (news("$/cancelRequest", json!({ "id": 1 })), json!([])),
        (news("textDocument/didChange", json!([1])), json!([])),
        (ask(1, "hover", A, (-1, 0)), json!([[1, -32602]])),
        (request(1, "textDocument/formatting", json!({})), json!([[1, -32602]])),
        (request(1, "textDocument/completion", json!(7)), json!([[1, -32602]])),
    ] {
        let shown = String::from_utf8_lossy(&message).into_owned();
        assert_eq!(Talk::amid(&[message]).codes(), codes, "{shown:.200}");
    }
}

#[test]
fn half_an_emoji_is_one_column_and_is_never_written_over() {
    let halves: [(&[u8], i64); 7] = [
        (br"\ud83d", 1),
        (br"\uDC80", 1),
        (b"\xED\xA0\xBD", 1),
        (br"\udc80\ud83d", 2),
        (br"\ud83d\ud83d\udc80", 3),
        (br"\\\\ud83d", 7),
        (b"\xE9", 1),
    ];
    for (half, columns) in halves {
        let start = br#"{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":
            {"uri":"file:///club/a.scn","languageId":"","version":1,"text":"var gap = 1\nvar  a = \""#;
        let opening = framed([start, half, br#"{gap}\""}}}"#].concat());
        let gap = 11 + columns;
        let talk =
            Talk::amid(&[opening, ask(1, "hover", A, (1, gap)), ask(2, "formatting", A, (0, 0))]);
        assert_eq!(talk.result(1)["range"]["start"], json!({ "line": 1, "character": gap }));
        assert_eq!(talk.result(2).is_null(), columns != 7);
    }
}

#[test]
fn every_line_end_counts_and_a_position_past_one_is_at_it() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["var gap = 1", "var  wide = gap", "var deep = wide"].join(end);
        let hovers = [ask(1, "hover", A, (1, 999)), ask(2, "hover", A, (999, 0))];
        let talk = Talk::amid(&[open(A, &text), hovers.concat(), ask(3, "formatting", A, (0, 0))]);
        assert_eq!(talk.result(1)["range"]["end"], json!({ "line": 1, "character": 15 }));
        assert_eq!(talk.result(2)["contents"]["value"], "var wide: number");
        assert_eq!(
            talk.result(3)[0]["newText"],
            format!("var wide = gap{end}var deep = wide{end}")
        );
    }
}

#[test]
fn changes_apply_in_order_and_only_to_an_open_file() {
    let change = |uri: &str| {
        let [start, end] = [8, 11].map(|column| json!({ "line": 1, "character": column }));
        let part = json!({ "range": { "start": start, "end": end }, "text": "gapp" });
        let changes = json!([{ "text": "var gap = 1\r\nvar a = gap\r\n" }, part]);
        let file = json!({ "uri": uri, "version": 2 });
        news("textDocument/didChange", json!({ "textDocument": file, "contentChanges": changes }))
    };
    let talk = Talk::amid(&[open(A, ""), change(A), change("file:///club/b.scn")]);
    let last = &talk.said.last().unwrap()["params"];
    assert_eq!([&last["uri"], &last["version"]], [&json!(A), &json!(2)]);
    assert_eq!(covered("var gap = 1\nvar a = gapp\n", &last["diagnostics"][0]["range"]), "gapp");
}

#[test]
fn a_file_is_one_file_however_its_address_is_written() {
    for (part, whole) in [
        ("file:///club/part.scn", "file:/club/whole.scn"),
        ("file://localhost/club/part.scn", "FILE://LocalHost/club/whole.scn"),
        ("file:///C:/club/part.scn", "file:///c%3A/club/whole.scn"),
        ("file://C:/club/part.scn", "file:/c%3a%5Cclub%5Cwhole.scn"),
        ("file:///caf%c3%a9%20%231/p%61rt.scn", "file:///café %231/whole.scn"),
        ("file://Club/games/part.scn", "file:////club/games/whole.scn"),
        ("file:///club/./part.scn", "file:///club/old/../whole.scn"),
        ("remote://club/part.scn", "remote://club/whole.scn"),
    ] {
        let asked = [ask(1, "hover", whole, (2, 12)), ask(2, "definition", whole, (2, 12))];
        let talk = Talk::amid(&[open(part, "var gap = 1\n"), open(whole, USER), asked.concat()]);
        assert_eq!(talk.result(1)["contents"]["value"], "var gap: number", "{whole}");
        assert_eq!(talk.result(2)["uri"], part);
    }
    let (part, whole) = ("file:///c:/club/part.scn", "untitled:Untitled-1");
    let text = USER.replace("part.scn", "C:/club/part.scn");
    let asked = [ask(1, "definition", whole, (2, 12)), ask(2, "definition", whole, (2, 5))];
    let talk = Talk::amid(&[open(part, "var gap = 1\n"), open(whole, &text), asked.concat()]);
    assert_eq!([&talk.result(1)["uri"], &talk.result(2)["uri"]], [part, whole]);
}

#[test]
fn a_file_need_not_be_open_and_one_never_saved_uses_those_of_the_servers_folder() {
    let mut editor = Editor::start(&[("whole.scn", USER), ("part.scn", "var gap = 1\n")]);
    let item = json!({ "uri": "untitled:1", "languageId": "scenario", "version": 1, "text": USER });
    editor.notify("textDocument/didOpen", json!({ "textDocument": item }));
    for uri in [editor.uri("whole.scn"), "untitled:1".to_owned()] {
        let at =
            json!({ "textDocument": { "uri": uri }, "position": { "line": 2, "character": 12 } });
        let found = editor.request("textDocument/definition", at).unwrap();
        let found = found["uri"].as_str().unwrap().strip_prefix("file://").unwrap();
        assert_eq!(std::fs::read_to_string(found).unwrap(), "var gap = 1\n");
    }
}

#[test]
fn an_editor_gets_only_what_it_has_declared() {
    let text = "// How far.\nvar gap = 1\noption way: near | far\nrule \"R\" { }\nsetup { step \"S\" { gap = ‸ } }\n";
    let item = |editor: &mut Editor, text: &str, label: &str| {
        let items = editor.ask("completion", text);
        items.as_array().unwrap().iter().find(|each| each["label"] == label).unwrap().clone()
    };
    let odd = json!({ "textDocument": {
        "hover": { "contentFormat": ["html", "plaintext", "markdown"] },
        "completion": 7,
        "documentSymbol": { "hierarchicalDocumentSymbolSupport": false },
    }});
    for capabilities in [json!({}), odd] {
        let mut plain = Editor::declaring(capabilities, &[("part.scn", "turns many\n")]);
        plain.open("b.scn", USER);
        assert_eq!(plain.mistakes("b.scn")[0].get("relatedInformation"), None);
        let hover = plain.ask("hover", &text.replace('‸', "g‸ap"));
        assert_eq!(
            hover["contents"],
            json!({ "kind": "plaintext", "value": "var gap: number\n\nHow far." })
        );
        let odds = plain.ask("hover", &text.replace('‸', "roll D‸2"));
        assert_eq!(
            odds["contents"]["value"].as_str().unwrap().lines().collect::<Vec<_>>(),
            [
                "D2: 1 to 2, and 1.5 on average",
                "",
                "    Total   Exactly  At least",
                "        1     50.0%      100%",
                "        2     50.0%     50.0%",
            ]
        );
        assert_eq!(item(&mut plain, text, "gap")["documentation"], "How far.");
        assert_eq!(item(&mut plain, text, "red")["kind"], 12);
        assert_eq!(
            item(&mut plain, &format!("{}set way = ‸", text.replace('‸', "1")), "far")["kind"],
            12
        );

        let outline = plain.ask("documentSymbol", &text.replace('‸', "1"));
        let row = |each: &Value| json!([each["name"], each["kind"], each["containerName"]]);
        assert_eq!(
            outline.as_array().unwrap().iter().map(row).collect::<Value>(),
            json!([
                ["gap", 13, ""],
                ["way", 14, ""],
                ["R", 3, ""],
                ["setup", 3, ""],
                ["S", 6, "setup"]
            ])
        );
        assert_eq!(outline[0]["location"]["uri"], plain.uri("a.scn"));
        assert_eq!(plain.capabilities["codeActionProvider"], false);
        assert_eq!(plain.ask("codeAction", "use fant‸sy\n"), json!([]));
    }

    let mut rich = Editor::start(&[]);
    assert_eq!(item(&mut rich, text, "gap")["documentation"]["kind"], "markdown");
    assert_eq!(item(&mut rich, text, "red")["kind"], 21);
    assert_eq!(rich.ask("documentSymbol", &text.replace('‸', "1"))[2]["kind"], 24);
    assert_eq!(rich.ask("codeAction", "use fant‸sy\n")[0]["isPreferred"], true);
}

#[test]
fn fixes_are_given_only_when_their_kind_is_wanted() {
    let literals = json!({ "codeActionKind": { "valueSet": [] } });
    let capabilities =
        json!({ "textDocument": { "codeAction": { "codeActionLiteralSupport": literals } } });
    let mut editor = Editor::declaring(capabilities, &[]);
    editor.open("a.scn", "use fantsy\n");
    let (uri, at) = (editor.uri("a.scn"), json!({ "line": 0, "character": 0 }));
    let mut fixes = |only: &str| {
        let asked = json!({
            "textDocument": { "uri": uri },
            "range": { "start": at, "end": at },
            "context": { "diagnostics": [], "only": [only] },
        });
        editor.request("textDocument/codeAction", asked).unwrap()
    };
    assert_eq!(fixes("source.organizeImports"), json!([]));
    let fix = &fixes("quickfix")[0];
    assert_eq!(edited("use fantsy\n", &fix["edit"]["changes"][&uri]), "use fantasy\n");
    assert_eq!(fix.get("isPreferred"), None);
}
