//! The sheet as one web page, which needs no other file and runs no script.

use super::{Block, Cell, GRID_TITLE, Paper, Sheet, Table, run_in};
use crate::drawing::escaped;

const STYLE: &str = include_str!("sheet.css");

impl Sheet {
    /// The paper is for when it is printed.
    pub fn html(&self, paper: Paper) -> String {
        let (title, size) =
            (escaped(&self.title), if paper == Paper::A4 { "A4" } else { "letter" });
        let mut page = format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n\
             <style>\n@page {{ size: {size}; margin: 14mm; }}\n{STYLE}</style>\n</head>\n\
             <body>\n<header>\n<h1>{title}</h1>\n"
        );
        page.extend(
            self.credit.iter().map(|it| format!("<p class=\"credit\">{}</p>\n", escaped(it))),
        );
        page.extend(self.overview.iter().map(|it| format!("<p>{}</p>\n", escaped(it))));
        page += "<dl>\n";
        for (name, fact) in &self.facts {
            page += &format!("<div><dt>{name}</dt><dd>{}</dd></div>\n", escaped(fact));
        }
        page += &format!("</dl>\n</header>\n{}<main>\n", self.figure());
        for section in &self.sections {
            page += &format!("<section>\n<h2>{}</h2>\n", section.title);
            page.extend(section.blocks.iter().map(block));
            page += "</section>\n";
        }
        page += &format!("</main>\n<section class=\"card\">\n<h2>{GRID_TITLE}</h2>\n");
        page.extend(self.grids.iter().map(table));
        page +=
            &format!("</section>\n<footer>{}</footer>\n</body>\n</html>\n", escaped(&self.footer));
        page
    }

    fn figure(&self) -> String {
        let mut figure =
            format!("<figure>\n{}<figcaption>\n<ul>\n", self.map.board.svg("Deployment map"));
        for key in &self.map.keys {
            let (swatch, name, note) =
                (key.swatch.svg(&key.name), escaped(&key.name), escaped(&key.note));
            figure += &format!("<li>{swatch}<span><b>{name}</b> {note}</span></li>\n");
        }
        figure += "</ul>\n";
        figure.extend(self.map.caption.iter().map(|it| format!("<p>{}</p>\n", escaped(it))));
        figure + "</figcaption>\n</figure>\n"
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Paragraph { number, name, text } => {
            let name = name.as_ref().map(|name| format!("<b>{}</b> ", escaped(&run_in(name))));
            let words = format!("{}{}", name.unwrap_or_default(), escaped(text));
            match number {
                Some(number) => format!("<ol start=\"{number}\"><li>{words}</li></ol>\n"),
                None => format!("<p>{words}</p>\n"),
            }
        }
        Block::Table(it) => table(it),
    }
}

fn table(table: &Table) -> String {
    let mut html = "<div class=\"table\"><table>\n".to_owned();
    html.extend(table.title.iter().map(|it| format!("<caption>{}</caption>\n", escaped(it))));
    let headings: String =
        table.headings.iter().map(|it| format!("<th>{}</th>", escaped(it))).collect();
    html += &format!("<tr>{headings}</tr>\n");
    for row in &table.rows {
        let cells = row.iter().map(|cell| match cell {
            Cell::Text(text) => format!("<td>{}</td>", escaped(text)),
            Cell::Blank => "<td></td>".to_owned(),
            Cell::Barred => "<td class=\"barred\">–</td>".to_owned(),
        });
        html += &format!("<tr>{}</tr>\n", cells.collect::<String>());
    }
    html + "</table></div>\n"
}
