//! The board as a game left it, as a picture with a key.

use maud::html;

use super::Battle;
use super::datum::Datum;
use super::legend::{Group, Legend, is_terrain, terrain_by};
use super::names::Names;
use super::scene::{CLASH, Lettering, MARGIN, Painter, Part, ROOM, Sprite, badge, clash, cross};
use crate::drawing::markup::{file, picture};
use crate::drawing::{Colour, Drawing, Label, Livery, Path, Pen, Texture};
use crate::geometry::{Point, inches};
use crate::protocol::battlefield::Battlefield;
use crate::text::terminal::{Ink, harmless, wrapped};
use crate::text::wording::number;

/// The height of a row of the key.
const ROW: f64 = 20.0;
const GUTTER: f64 = 32.0;

impl Battle<'_> {
    /// An SVG file.
    pub fn map(&self) -> String {
        let program = &*self.gist.program;
        let (field, datum) = (Battlefield::after(program, self.events), self.datum());
        let names = Names::new(&field);
        let legend = Legend::new(&names, &field, Ink::Plain).measured_from(datum);
        let painter = Painter::new(&names, &legend, datum);
        let sprites = painter.scene(&field, None, &[Lettering::Names]);

        let mut surround =
            Surround { names: &names, legend: &legend, ink: Drawing::default(), y: 20.0 };
        surround.paragraph(&program.title, 26.0, true, Colour::INK);
        surround.paragraph(&self.ending(&names, &field), 15.0, false, Colour::INK);
        let width = ROOM.x + 2.0 * MARGIN;
        let corner = Point::new((width - painter.size().x) / 2.0, surround.y);
        surround.y += painter.size().y + 8.0;
        surround.signs(&field, &sprites);
        if let Some(instruction) = datum.map(Datum::instruction) {
            surround.paragraph(&instruction, 14.0, true, Colour::INK);
            surround.y += 8.0;
        }
        surround.key(&field);
        let [across, deep] = [program.board.width, program.board.depth].map(inches);
        let footer =
            format!("The board is {across} x {deep}. To repeat this game: {}", self.command);
        surround.paragraph(&footer, 12.0, false, Colour::GREY);

        let content = html! {
            rect width="100%" height="100%" fill=(Colour::PAPER) {}
            g transform={ "translate(" (number(corner.x)) " " (number(corner.y)) ")" } {
                @for Sprite { part, piece, figure, transform } in &sprites {
                    "\n"
                    g class=[matches!(part, Part::Tag(_)).then_some("label")] transform=(transform) {
                        @if let Some(piece) = piece { title { (names.piece(*piece)) } }
                        (figure)
                    }
                }
            }
            "\n" (surround.ink.elements())
        };
        file(picture(Point::new(width, surround.y + 24.0), &program.title, content))
    }
}

/// The words above and below the board.
struct Surround<'a> {
    names: &'a Names<'a>,
    legend: &'a Legend<'a>,
    ink: Drawing,
    /// How far down it is filled.
    y: f64,
}

impl Surround<'_> {
    fn paragraph(&mut self, text: &str, size: f64, bold: bool, colour: Colour) {
        let columns = (ROOM.x / size / 0.5) as usize;
        for line in wrapped(&harmless(text), columns, "", "").lines() {
            let label = Label::new(line, Point::new(MARGIN, self.y + size), size);
            self.ink.write(fitted(Label { bold, colour, ..label }, ROOM.x));
            self.y += size * 1.4;
        }
    }

    /// What each sort of terrain is, and each sign that is on the board.
    fn signs(&mut self, field: &Battlefield, sprites: &[Sprite]) {
        let mut signs = terrain_by(field, |piece| Sign::Terrain(Texture::of(piece.blueprint)));
        for (part, sign, meaning) in
            [(Part::Combat, Sign::Combat, "in combat"), (Part::Fallen, Sign::Fallen, "fell here")]
        {
            if sprites.iter().any(|sprite| sprite.part == part) {
                signs.push((sign, vec![meaning]));
            }
        }
        let mut x = MARGIN;
        for (sign, titles) in &signs {
            let impassable = matches!(sign, Sign::Terrain(texture) if texture.impassable);
            let text = titles.join(", ") + if impassable { " (impassable)" } else { "" };
            let label = fitted(Label::new(text, Point::default(), 13.0), ROOM.x - 30.0);
            if x + 30.0 + label.width() > MARGIN + ROOM.x {
                (x, self.y) = (MARGIN, self.y + ROW + 4.0);
            }
            self.ink.marks.extend(sign.drawn(Point::new(x + 12.0, self.y + ROW / 2.0)).marks);
            let at = Point::new(x + 30.0, self.y + 14.5);
            x += label.width() + 46.0;
            self.ink.write(Label { at, ..label });
        }
        self.y += if signs.is_empty() { 0.0 } else { ROW + 16.0 };
    }

    fn key(&mut self, field: &Battlefield) {
        let groups = self.legend.groups(field);
        let abreast = if matches!(groups.len(), 0..=2 | 4) { 2 } else { 3 };
        let width = (ROOM.x + GUTTER) / abreast as f64 - GUTTER;
        for row in groups.chunks(abreast) {
            for (column, group) in row.iter().enumerate() {
                self.group(field, group, MARGIN + column as f64 * (width + GUTTER), width);
            }
            let longest = row.iter().map(|group| group.pieces.len()).max().unwrap_or(0);
            self.y += (longest + 2) as f64 * ROW;
        }
    }

    fn group(&mut self, field: &Battlefield, group: &Group, left: f64, width: f64) {
        let (livery, right) = (Livery::of(group.side), left + width);
        let score = group.side.map(|side| field.scores[side.index()]);
        let score = score.filter(|_| field.scores.iter().any(|&score| score != 0.0));
        let score = score.map(|score| format!(": scored {}", self.names.score(score)));
        let heading = group.heading.clone() + score.unwrap_or_default().as_str();
        let heading = Label::new(heading, Point::new(left, self.y + 12.0), 14.0);
        self.ink.write(fitted(Label { bold: true, colour: livery.ink, ..heading }, width));
        let rule = Path::line(Point::new(left, self.y + 18.0), Point::new(right, self.y + 18.0));
        self.ink.stroke(rule, Pen::new(livery.ink, 1.0));

        let condition = |piece| Label::new(self.legend.fate(field, piece), Point::default(), 12.0);
        let widest = group.pieces.iter().map(|&piece| condition(piece).width()).fold(0.0, f64::max);
        let split = right - widest.clamp(width * 0.3, width * 0.5);
        for (row, &piece) in group.pieces.iter().enumerate() {
            let middle = Point::new(left + 8.0, self.y + 12.0 + (row + 1) as f64 * ROW);
            let mark = match is_terrain(piece) {
                true => Sign::Terrain(Texture::of(piece.blueprint)).drawn(middle),
                false => badge(self.legend.letter(piece), livery, middle, Lettering::Names),
            };
            self.ink.marks.extend(mark.marks);
            let colour = if piece.standing().is_some() { Colour::INK } else { Colour::GREY };
            let name = self.names.piece_of(group.side, piece.id);
            let name = Label::new(name, middle + Point::new(16.0, 4.5), 13.0);
            self.ink.write(fitted(Label { colour, ..name }, split - left - 28.0));
            let at = Point::new(split, middle.y + 4.5);
            self.ink.write(fitted(Label { at, colour, ..condition(piece) }, right - split));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Terrain(Texture),
    Combat,
    Fallen,
}

impl Sign {
    fn drawn(self, at: Point) -> Drawing {
        match self {
            Sign::Combat => clash(at, CLASH),
            Sign::Fallen => cross(at, Colour::INK),
            Sign::Terrain(texture) => {
                let (mut swatch, half) = (Drawing::default(), Point::new(9.0, 7.0));
                swatch.terrain(&[Path::corners(at - half, at + half)], texture, 5.0);
                swatch
            }
        }
    }
}

/// Made smaller to fit in a width and, if it would then be too small to read, cut short.
fn fitted(mut label: Label, width: f64) -> Label {
    const SMALLEST: f64 = 7.0;
    let size = label.size * (width / label.width()).min(1.0);
    label.size = size.max(SMALLEST);
    if size < SMALLEST {
        let kept = (label.text.chars().count() as f64 * size / SMALLEST) as usize;
        label.text = label.text.chars().take(kept.saturating_sub(2)).chain(['…']).collect();
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_shrinks_before_it_is_cut_short() {
        let fit = |letters| fitted(Label::new("n".repeat(letters), Point::default(), 13.0), 100.0);
        assert_eq!(fit(5).size, 13.0);
        assert!(fit(20).size < 13.0 && fit(20).text.len() == 20);
        assert!(fit(500).text.ends_with('…') && fit(500).width() <= 100.0);
    }
}
