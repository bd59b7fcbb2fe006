//! Drawings of the board, as plain lines and words that SVG and PDF can both show.

mod hatch;
mod path;
mod terrain;
mod view;

use std::fmt::Write;

use crate::geometry::Point;
use crate::text::terminal::harmless;
use crate::text::wording::number;
pub use hatch::Hatch;
pub use path::{Path, Segment};
pub use terrain::Texture;
pub use view::View;

/// Faces with the same widths, so that a label fills the same room everywhere.
pub const FONTS: &str = "Arimo, Arial, Helvetica, 'Liberation Sans', sans-serif";

/// A user's words as the text of an element or of an attribute, in SVG or HTML.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in harmless(text).chars() {
        match letter {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            '\'' => safe += "&#39;",
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(letter),
        }
    }
    safe
}

/// Marks in the order that they are painted. On a drawing, y runs down the page.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub enum Mark {
    /// A ring inside another is a hole.
    Path {
        path: Path,
        fill: Option<Colour>,
        pen: Option<Pen>,
    },
    Label(Label),
}

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    pub const INK: Colour = Colour(0x1a1a1a);
    pub const GREY: Colour = Colour(0x666666);
    pub const PAPER: Colour = Colour(0xffffff);
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// Its ends and corners are round, so a dash of no length is a dot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: Colour,
    pub width: f64,
    /// The length of each dash, and of each gap.
    pub dash: Option<(f64, f64)>,
}

impl Pen {
    pub const fn new(colour: Colour, width: f64) -> Pen {
        Pen { colour, width, dash: None }
    }

    pub const fn dashed(self, dash: f64, gap: f64) -> Pen {
        Pen { dash: Some((dash, gap)), ..self }
    }
}

/// One line of text.
#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    /// On the baseline.
    pub at: Point,
    pub size: f64,
    pub anchor: Anchor,
    pub bold: bool,
    pub colour: Colour,
    /// Whether it reads up the page.
    pub upward: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
}

impl Label {
    /// Black text that starts at a point.
    pub fn new(text: impl Into<String>, at: Point, size: f64) -> Label {
        let (anchor, colour) = (Anchor::Start, Colour::INK);
        Label { text: text.into(), at, size, anchor, bold: false, colour, upward: false }
    }

    /// Black text with its middle on a point.
    pub fn centred(text: impl Into<String>, at: Point, size: f64) -> Label {
        let baseline = at + Point::new(0.0, 0.35 * size);
        Label { anchor: Anchor::Middle, ..Label::new(text, baseline, size) }
    }

    /// About how wide it is, erring on the wide side.
    pub fn width(&self) -> f64 {
        let ems = self.text.chars().map(|letter| match letter {
            'i' | 'j' | 'l' | '\'' | ' ' | '.' | ',' | ':' | 'I' | 'f' | 't' => 0.29,
            'r' | '"' | '-' | '(' | ')' => 0.36,
            'm' | 'w' | 'M' | 'W' | '%' => 0.9,
            '\u{2e80}'.. => 1.0,
            _ if letter.is_uppercase() => 0.73,
            _ => 0.57,
        });
        ems.sum::<f64>() * self.size * if self.bold { 1.08 } else { 1.0 }
    }
}

impl Drawing {
    pub fn new(width: f64, height: f64) -> Drawing {
        Drawing { width, height, marks: Vec::new() }
    }

    pub fn paint(&mut self, path: Path, fill: Option<Colour>, pen: Option<Pen>) {
        if !path.0.is_empty() {
            self.marks.push(Mark::Path { path, fill, pen });
        }
    }

    pub fn fill(&mut self, path: Path, colour: Colour) {
        self.paint(path, Some(colour), None);
    }

    pub fn stroke(&mut self, path: Path, pen: Pen) {
        self.paint(path, None, Some(pen));
    }

    pub fn write(&mut self, label: Label) {
        self.marks.push(Mark::Label(label));
    }

    /// Adds another drawing, at some scale, with its top left corner at a point.
    pub fn place(&mut self, other: &Drawing, corner: Point, scale: f64) {
        let moved = |point: Point| corner + point * scale;
        let scaled = |pen: Pen| {
            let dash = pen.dash.map(|(dash, gap)| (dash * scale, gap * scale));
            Pen { width: pen.width * scale, dash, ..pen }
        };
        self.marks.extend(other.marks.iter().map(|mark| match mark {
            Mark::Path { path, fill, pen } => {
                Mark::Path { path: path.mapped(moved), fill: *fill, pen: pen.map(scaled) }
            }
            Mark::Label(label) => Mark::Label(Label {
                at: moved(label.at),
                size: label.size * scale,
                ..label.clone()
            }),
        }));
    }

    /// An `<svg>` element, which serves as a file or as part of a page.
    pub fn svg(&self, title: &str) -> String {
        let (width, height, title) = (number(self.width), number(self.height), escaped(title));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" font-family=\"{FONTS}\" fill-rule=\"evenodd\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            Colour::PAPER
        );
        svg.extend(self.marks.iter().map(|mark| format!("{mark}\n")));
        svg + "</svg>\n"
    }
}

/// As an SVG element.
impl std::fmt::Display for Mark {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Mark::Path { path, fill, pen } => {
                let fill = fill.map_or("none".to_owned(), |colour| colour.to_string());
                write!(f, "<path d=\"{path}\" fill=\"{fill}\"")?;
                if let Some(Pen { colour, width, dash }) = *pen {
                    write!(f, " stroke=\"{colour}\" stroke-width=\"{}\"", number(width))?;
                    if let Some((dash, gap)) = dash {
                        write!(f, " stroke-dasharray=\"{} {}\"", number(dash), number(gap))?;
                    }
                }
                f.write_str("/>")
            }
            Mark::Label(label) => {
                let [x, y, size] = [label.at.x, label.at.y, label.size].map(number);
                let colour = label.colour;
                write!(f, "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{colour}\"")?;
                if label.anchor == Anchor::Middle {
                    f.write_str(" text-anchor=\"middle\"")?;
                }
                if label.bold {
                    f.write_str(" font-weight=\"bold\"")?;
                }
                if label.upward {
                    write!(f, " transform=\"rotate(-90 {x} {y})\"")?;
                }
                f.write_char('>')?;
                write!(f, "{}</text>", escaped(&label.text))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_words() {
        let mut drawing = Drawing::new(10.0, 10.0);
        drawing.write(Label::new("<b> & \"á\"\u{7}", Point::default(), 8.0));
        let svg = drawing.svg("</title>");
        assert!(svg.contains(">&lt;b&gt; &amp; &quot;á&quot;\u{fffd}</text>"), "{svg}");
        assert!(svg.contains("<title>&lt;/title&gt;</title>"), "{svg}");
    }
}
