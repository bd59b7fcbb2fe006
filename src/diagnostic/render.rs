//! Messages as a person reads them.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::{Diagnostic, Label, Message, Severity, Sources};
use crate::text::terminal::{Ink, Tint, harmless, harmless_char};

/// The most characters shown before, within and after the marked part of a line.
const CONTEXT: usize = 100;
/// The most characters shown of one line of a message, which may quote a user's text.
const LONGEST_MESSAGE: usize = 1000;

impl Severity {
    /// `error`, `warning` or `note`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }

    fn tint(self) -> Tint {
        match self {
            Severity::Error => Tint::Red,
            Severity::Warning => Tint::Yellow,
            Severity::Note => Tint::Cyan,
        }
    }
}

impl Diagnostic {
    pub fn render(&self, sources: &Sources, ink: Ink) -> String {
        self.told(sources).text(ink)
    }
}

impl Message {
    /// As the command line shows it: the message, each line that it points at, and the help.
    pub fn text(&self, ink: Ink) -> String {
        let (tint, severity) = (self.severity.tint(), self.severity.name());
        let Some(code) = self.code else {
            return format!("{}: {}\n", ink.paint(tint, severity), harmless(&self.message));
        };
        let kind = ink.paint(tint, format!("{severity}[{code}]"));
        let mut text = format!("{kind}: {}\n", ink.paint(Tint::Bold, lines(&self.message, "  ")));
        text.extend(self.excerpts.iter().map(|excerpt| snippet(excerpt, ink)));
        if let Some(help) = self.help.as_ref().filter(|help| !help.is_empty()) {
            text += &format!("  {} {}\n", ink.paint(Tint::Cyan, "help:"), lines(help, "        "));
        }
        text
    }

    /// One after another, with a blank line after each that is more than a remark.
    pub fn listed<'a>(messages: impl IntoIterator<Item = &'a Message>, ink: Ink) -> String {
        messages.into_iter().map(|it| it.text(ink) + it.code.map_or("", |_| "\n")).collect()
    }
}

fn lines(text: &str, indent: &str) -> String {
    let lines: Vec<String> = text.lines().map(|line| head(line, LONGEST_MESSAGE)).collect();
    lines.join(&format!("\n{indent}"))
}

/// The start of a text, made harmless. Tabs stay, for miette lines the caret up with them.
fn head(text: &str, most: usize) -> String {
    let cut = text.chars().nth(most).map(|_| '…');
    text.chars().take(most).map(shown).chain(cut).collect()
}

fn tail(text: &str, most: usize) -> String {
    match text.char_indices().rev().nth(most) {
        Some((at, last_cut)) => format!("…{}", head(&text[at + last_cut.len_utf8()..], most)),
        None => head(text, most),
    }
}

fn shown(c: char) -> char {
    if c == '\t' { c } else { harmless_char(c) }
}

fn snippet(excerpt: &Excerpt, ink: Ink) -> String {
    let Excerpt { path, line, column, .. } = excerpt;
    let mut theme = match ink {
        Ink::Plain => GraphicalTheme::unicode_nocolor(),
        Ink::Colour => GraphicalTheme::unicode(),
    };
    theme.characters.vbar_break = '│';
    let mut drawn = String::new();
    let handler = GraphicalReportHandler::new_themed(theme).with_context_lines(0);
    // Writing to a string cannot fail, and an excerpt holds whatever is read from it.
    let _ = handler.render_report(&mut drawn, excerpt);

    // Only the inside of miette's frame is kept: its heading counts columns in bytes.
    let inside = drawn.lines().skip_while(|row| !row.contains('╭')).skip(1);
    let rows = inside.take_while(|row| !row.trim_start().starts_with('╰'));
    let margin = " ".repeat(line.to_string().len() + 2);
    let heading = format!("{margin}┌─ {}:{line}:{column}\n", harmless(path));
    rows.fold(heading, |text, row| text + row.trim_end() + "\n")
}

/// The first line of a span, cut to fit a screen.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Excerpt {
    text: String,
    path: String,
    line: usize,
    column: usize,
    marked: Range<usize>,
    label: Option<String>,
}

impl Excerpt {
    pub fn new(sources: &Sources, label: &Label) -> Self {
        let source = sources.get(label.span.file);
        let (line, column) = source.line_and_column(label.span.start);
        let (before, rest) =
            source.text.split_at(source.text.floor_char_boundary(label.span.start as usize));
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at(rest.floor_char_boundary(label.span.range().len()));
        let (before, marked) = (tail(before, CONTEXT), head(marked, CONTEXT));
        Self {
            // The space gives a caret at the end of a line something to stand under.
            text: format!("{before}{marked}{} ", head(after, CONTEXT)),
            path: source.path.clone(),
            line,
            column,
            marked: before.len()..before.len() + marked.len(),
            label: (!label.text.is_empty()).then(|| head(&label.text, LONGEST_MESSAGE)),
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Excerpt {}

impl miette::Diagnostic for Excerpt {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = LabeledSpan::new_with_span(self.label.clone(), self.marked.clone());
        Some(Box::new(std::iter::once(label)))
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let whole = (0..self.text.len()).into();
        Ok(Box::new(MietteSpanContents::new(self.text.as_bytes(), whole, self.line - 1, 0, 1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::{Code, Source, Span};

    fn pointing_at(word: &str, text: &str) -> (Diagnostic, Sources) {
        let mut sources = Sources::default();
        let file = sources.add(Source::new("ambush.scn", text, false));
        let start = text.rfind(word).unwrap();
        let span = Span::new(file, start, start + word.len());
        (Diagnostic::new(Code::UnknownName, span, "no such thing"), sources)
    }

    fn rendered(word: &str, text: &str) -> String {
        let (diagnostic, sources) = pointing_at(word, text);
        diagnostic.render(&sources, Ink::Plain)
    }

    #[test]
    fn a_diagnostic_shows_its_places_and_its_help() {
        let (diagnostic, sources) = pointing_at("Shoting", "table t {\n  3: Shoting, magic\n}\n");
        let opener = Span { start: 0, end: 29, ..diagnostic.labels[0].span };
        let diagnostic = diagnostic.also(opener, "in this table").help("did you mean `shooting`?");
        insta::assert_snapshot!(diagnostic.render(&sources, Ink::Plain), @r"
        error[unknown-name]: no such thing
           ┌─ ambush.scn:2:6
         2 │   3: Shoting, magic
           │      ───────
           ┌─ ambush.scn:1:1
         1 │ table t {
           │ ────┬────
           │     ╰── in this table
          help: did you mean `shooting`?
        ");
    }

    #[test]
    fn the_caret_allows_for_wide_characters() {
        let text = rendered("rol", "unit \"Grishnákh 💀\" { rol core }");
        assert!(text.contains("ambush.scn:1:22\n"), "{text}");
        assert!(text.ends_with(&format!("│ {}───\n", " ".repeat(22))), "{text}");
    }

    #[test]
    fn the_end_of_a_file_can_be_pointed_at() {
        for text in ["", "turns", "turns\n"] {
            assert!(rendered("", text).contains('▲'), "{text:?}");
        }
    }

    #[test]
    fn a_long_line_is_cut_around_the_mistake() {
        let text = rendered("here", &format!("{0}here{0}", "é".repeat(50_000)));
        assert!(text.contains(&format!("…{0}here{0}…", "é".repeat(CONTEXT))), "{text}");
        assert!(text.contains(":1:50001") && text.len() < 1000, "{text}");
    }

    #[test]
    fn control_characters_never_reach_the_terminal() {
        let (diagnostic, sources) = pointing_at("x", "\x1b[2J\u{202e} x");
        let text = diagnostic.help("\x07").render(&sources, Ink::Plain);
        assert!(!text.contains(['\x1b', '\x07', '\u{202e}']), "{text:?}");
    }

    #[test]
    fn colour_changes_no_words() {
        let (diagnostic, sources) = pointing_at("x", "let x");
        let coloured = diagnostic.render(&sources, Ink::Colour);
        let mut parts = coloured.split('\x1b');
        let first = parts.next().unwrap().to_owned();
        let stripped = parts.fold(first, |text, part| text + part.split_once('m').unwrap().1);
        assert_ne!(coloured, stripped);
        assert_eq!(stripped, diagnostic.render(&sources, Ink::Plain));
    }
}
