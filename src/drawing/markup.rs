//! SVG and HTML. Templates escape whatever is put in them, so users' words stay words.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::{Anchor, Colour, Drawing, Label, Mark};
use crate::geometry::Point;
use crate::text::terminal::{harmless, harmless_char};
use crate::text::wording::number;

/// Faces with the same widths, so that a label fills the same room everywhere.
const FONTS: &str = "Arimo, Arial, Helvetica, 'Liberation Sans', sans-serif";

/// The text of a file, with nothing that XML cannot hold or that would reorder what is shown.
pub fn file(markup: Markup) -> String {
    let safe = |letter| match letter {
        '\n' => letter,
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => harmless_char(letter),
    };
    markup.into_string().chars().map(safe).chain(['\n']).collect()
}

/// A web page that needs no other file. Its styles are our own, and so are not escaped.
pub fn page(title: &str, head: Markup, styles: &[&'static str], body: Markup) -> String {
    file(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                (head)
                title { (title) }
                style { (PreEscaped(styles.concat())) }
            }
            body { (body) }
        }
    })
}

/// An `<svg>` element, which serves as a file or as part of a page.
pub fn picture(size: Point, title: &str, content: Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg"
            viewBox={ "0 0 " (number(size.x)) " " (number(size.y)) } role="img" font-family=(FONTS)
            fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round" {
            title { (title) }
            (content)
        }
    }
}

/// A drawing's marks as SVG elements, which can be compared with another's.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Elements(String);

impl Render for Elements {
    fn render_to(&self, buffer: &mut String) {
        buffer.push_str(&self.0);
    }
}

impl Drawing {
    pub fn elements(&self) -> Elements {
        Elements(html! { @for mark in &self.marks { (mark) } }.into_string())
    }

    pub fn svg(&self, title: &str) -> Markup {
        let content = html! {
            rect width=(number(self.width)) height=(number(self.height)) fill=(Colour::PAPER) {}
            @for mark in &self.marks { "\n" (mark) }
        };
        picture(Point::new(self.width, self.height), title, content)
    }
}

impl Render for Mark {
    fn render(&self) -> Markup {
        match self {
            Mark::Path { path, fill, pen } => {
                let fill = fill.map_or("none".to_owned(), |colour| colour.to_string());
                let dash = pen.and_then(|pen| pen.dash);
                html! {
                    path d=(path) fill=(fill) stroke=[pen.map(|pen| pen.colour)]
                        stroke-width=[pen.map(|pen| number(pen.width))]
                        stroke-dasharray=[dash.map(|(on, off)| [on, off].map(number).join(" "))] {}
                }
            }
            Mark::Label(Label { text, at, size, anchor, bold, colour, upward }) => {
                let [x, y, size] = [at.x, at.y, *size].map(number);
                html! {
                    text x=(x) y=(y) font-size=(size) fill=(colour)
                        text-anchor=[(*anchor == Anchor::Middle).then_some("middle")]
                        font-weight=[bold.then_some("bold")]
                        transform=[upward.then(|| format!("rotate(-90 {x} {y})"))] {
                        (harmless(text))
                    }
                }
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
        let svg = file(drawing.svg("</title>\u{202e}\u{ffff}"));
        assert!(svg.contains(">&lt;b&gt; &amp; &quot;á&quot;\u{fffd}</text>"), "{svg}");
        assert!(svg.contains("<title>&lt;/title&gt;\u{fffd}\u{fffd}</title>"), "{svg}");
    }
}
