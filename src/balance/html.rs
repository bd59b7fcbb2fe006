//! The balance report as one page, which needs no script and no other file.

use super::Balance;
use super::outline::{Bar, Block, Section};
use crate::drawing::{Colour, escaped};
use crate::text::terminal::Ink;

/// By side. They stay apart for the commonest kinds of colour blindness.
const COLOURS: [u32; 8] =
    [0xc8372d, 0x1f66b5, 0x1b8a62, 0xb0509a, 0x3ba7d1, 0xd98e04, 0x6b4c2a, 0x5a48a8];
const NOBODY: Colour = Colour(0x8a8a8a);

pub fn colour_of(side: usize) -> Colour {
    Colour(COLOURS[side % COLOURS.len()])
}

impl Balance<'_> {
    pub fn html(&self) -> String {
        let mut variants = String::new();
        if self.is_varied() {
            for variant in self.playable() {
                let own = variant.sections().into_iter();
                let (label, own) =
                    (escaped(&variant.label()), own.map(section).collect::<String>());
                variants += &format!("<details>\n<summary>{label}</summary>\n{own}</details>\n");
            }
            variants.insert_str(0, "<h2>Each variant in full</h2>\n");
        }
        let title = escaped(&self.first().program.title);
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}: is it fair?</title>\n<style>\n{}</style>\n</head>\n<body>\n\
             <h1>{title}: is it fair?</h1>\n<p class=\"remark\">{}</p>\n{}{variants}</body>\n</html>\n",
            include_str!("page.css"),
            escaped(&self.introduction()),
            self.sections().into_iter().map(section).collect::<String>(),
        )
    }
}

fn section(section: Section) -> String {
    let blocks: String = section.blocks.iter().map(|each| block(each) + "\n").collect();
    format!("<section>\n<h2>{}</h2>\n{blocks}</section>\n", escaped(&section.title))
}

fn block(block: &Block) -> String {
    match block {
        Block::Finding(finding) => format!("<p>{}</p>", escaped(finding)),
        Block::Remark(remark) => format!("<p class=\"remark\">{}</p>", escaped(remark)),
        Block::Subheading(title) => format!("<h3>{}</h3>", escaped(title)),
        Block::Shares(bars) => chart(bars, true),
        Block::Spread(bars) => chart(bars, false),
        Block::Table(rows) => table(rows),
        Block::Fault(fault, sources) => {
            let lines: Vec<String> =
                fault.render(sources, Ink::Plain).lines().map(escaped).collect();
            format!("<pre>{}</pre>", lines.join("\n"))
        }
        Block::Command(command) => format!("<p><code>{}</code></p>", escaped(command)),
        Block::Maps(maps) => {
            let figures = maps.iter().map(|(caption, drawing)| {
                let (svg, caption) = (drawing.svg(caption), escaped(caption));
                format!("<figure>\n{svg}<figcaption>{caption}</figcaption>\n</figure>\n")
            });
            format!("<div class=\"maps\">\n{}</div>", figures.collect::<String>())
        }
    }
}

/// The words are outside the drawings, so that they wrap and stay legible on a phone.
fn chart(bars: &[Bar], with_intervals: bool) -> String {
    let rows = bars.iter().map(|bar| {
        let along = |share: f64| format!("{:.2}%", share * 100.0);
        let (colour, length) = (bar.side.map_or(NOBODY, colour_of), along(bar.share.rate));
        let mut marks =
            format!("<rect y=\"3\" width=\"{length}\" height=\"16\" fill=\"{colour}\"/>");
        let mut figures = format!("<b>{}</b>", escaped(&bar.share.percent()));
        if with_intervals {
            let (low, high) = bar.share.interval();
            let (low, high) = (along(low), along(high));
            marks += &format!(
                "<line class=\"half\" x1=\"50%\" x2=\"50%\" y2=\"22\"/>\
                 <line x1=\"{low}\" x2=\"{high}\" y1=\"11\" y2=\"11\"/>\
                 <line x1=\"{low}\" x2=\"{low}\" y1=\"6\" y2=\"16\"/>\
                 <line x1=\"{high}\" x2=\"{high}\" y1=\"6\" y2=\"16\"/>"
            );
            figures += &format!(" <small>{}</small>", bar.share.range());
        }
        let label = escaped(&bar.label);
        format!(
            "<div><span>{label}</span><svg height=\"22\" aria-hidden=\"true\">{marks}</svg>\
             <span>{figures}</span></div>\n"
        )
    });
    format!("<div class=\"chart\">\n{}</div>", rows.collect::<String>())
}

fn table(rows: &[Vec<String>]) -> String {
    let rows = rows.iter().enumerate().map(|(row, cells)| {
        let tag = if row == 0 { "th" } else { "td" };
        let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    });
    format!("<div class=\"wide\"><table>\n{}</table></div>", rows.collect::<String>())
}
