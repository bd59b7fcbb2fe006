//! A roster's XML, turned into the JSON that New Recruit would write for it.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value};

use crate::diagnostic::Diagnostic;
use crate::roster::json::LINE;
use crate::roster::text::{self, Lines};
use crate::roster::{FORMATS, MAX_NESTING, bad, catalogue, cut_off, over_limit, too_deep};

/// Bounds the memory that a file of tiny tags can take.
const MAX_TAGS: usize = 300_000;

/// A tag that is open.
struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
    children: Vec<Value>,
}

pub(super) fn roster(source: &str) -> Result<Value, Diagnostic> {
    let mut reader = Reader::from_str(source);
    reader.config_mut().expand_empty_elements = true;
    let mut lines = Lines::new(source);
    let mut open: Vec<Element> = Vec::new();
    let mut tags = 0;
    loop {
        let line = lines.at(reader.buffer_position() as usize);
        let mut add_text = |more: &str| open.last_mut().map(|inner| inner.text.push_str(more));
        match reader.read_event() {
            Ok(Event::Start(start)) => {
                tags += 1;
                if open.is_empty() {
                    check_root(start.local_name().as_ref())?;
                } else if open.len() == MAX_NESTING {
                    return Err(too_deep(line));
                } else if tags > MAX_TAGS {
                    return Err(over_limit(format!("this file has more than {MAX_TAGS} tags")));
                }
                open.push(Element::open(&start, line).ok_or_else(|| damaged(line))?);
            }
            Ok(Event::End(_)) => match (open.pop(), open.last_mut()) {
                (Some(element), Some(parent)) => element.close_into(parent),
                (Some(root), None) => return Ok(Value::Object(root.fields)),
                (None, _) => return Err(damaged(line)),
            },
            Ok(Event::Text(text)) => _ = add_text(&text),
            Ok(Event::CData(text)) => _ = add_text(&text),
            Ok(Event::GeneralRef(name)) => {
                add_text(&unescape(&format!("&{};", &*name)).map_err(|_| damaged(line))?);
            }
            Ok(Event::Eof) => return Err(cut_off(lines.at(source.len()))),
            Ok(_) => {}
            Err(_) if !source.trim_end().ends_with("</roster>") => {
                return Err(cut_off(lines.at(source.len())));
            }
            Err(_) => return Err(damaged(line)),
        }
    }
}

fn check_root(tag: &str) -> Result<(), Diagnostic> {
    match text::tidy(tag).to_lowercase().as_str() {
        "roster" => Ok(()),
        "catalogue" | "gamesystem" | "dataindex" => Err(catalogue()),
        "html" => Err(bad("this is a web page, not a list's saved file").help(FORMATS)),
        other => Err(bad(format!("this XML is a `{other}`, not a roster")).help(FORMATS)),
    }
}

fn damaged(line: usize) -> Diagnostic {
    bad(format!("line {line}: this XML is damaged")).help("save the list again from its builder")
}

impl Element {
    fn open(start: &BytesStart, line: usize) -> Option<Self> {
        let mut fields = Map::from_iter([(LINE.to_owned(), line.into())]);
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.ok()?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
            fields.insert(attribute.key.0.to_owned(), value.into());
        }
        let tag = start.local_name().as_ref().to_owned();
        Some(Self { tag, fields, text: String::new(), children: Vec::new() })
    }

    /// Plural tags, such as `costs`, are arrays of the tags inside them.
    fn close_into(mut self, parent: &mut Element) {
        if self.tag.ends_with('s') {
            parent.fields.insert(self.tag, Value::Array(self.children));
        } else {
            self.fields.insert("$text".to_owned(), self.text.into());
            parent.children.push(Value::Object(self.fields));
        }
    }
}
