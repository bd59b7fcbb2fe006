//! Pieces and named points on the map.

use super::SWATCH;
use super::features::Piece;
use super::painter::{Painter, is_small};
use crate::drawing::{Colour, Drawing, Label, Path, Pen, Texture};
use crate::geometry::{Area, Layer, Point, Shape};
use crate::program::KindId;
use crate::text::wording::{capitalised, possessive};

impl Painter<'_> {
    pub fn piece(&mut self, piece: &Piece) {
        let program = self.author.program;
        let blueprint = &program.blueprints[piece.member.blueprint];
        let owner = piece.member.owner.filter(|_| blueprint.kind == KindId::UNIT);
        let title = |piece: &Piece| match (
            program.blueprints[piece.member.blueprint].kind,
            piece.member.owner,
        ) {
            (KindId::UNIT, Some(owner)) => {
                format!("{} units", possessive(&self.author.side(owner)))
            }
            _ => program.blueprints[piece.member.blueprint].title.clone(),
        };
        let (name, is_terrain) =
            (title(piece), matches!(blueprint.layer, Layer::Terrain | Layer::Impassable));
        let mut names: Vec<String> = Vec::new();
        for other in self.features.pieces.iter().filter(|it| is_small(&it.shape)).map(title) {
            names.extend((!names.contains(&other)).then_some(other));
        }
        let letter = initial(&name, &names);
        let dark = owner.map_or(!piece.typical, |owner| owner.index() % 2 == 0);
        let (fill, ink) =
            if dark { (Colour::INK, Colour::PAPER) } else { (Colour::PAPER, Colour::INK) };
        let token = |drawing: &mut Drawing, at: Point| {
            drawing.paint(Path::circle(at, 5.0), Some(fill), Some(Pen::new(Colour::INK, 0.7)));
            drawing.write(Label {
                bold: true,
                colour: ink,
                ..Label::centred(&letter, at, 7.5 - letter.chars().count() as f64)
            });
        };
        let ground = |drawing: &mut Drawing, rings: &[Vec<Point>]| match is_terrain {
            _ if piece.typical => {
                let pen = Pen::new(Colour::INK, 0.7).dashed(2.0, 2.0);
                drawing.paint(Path::rings(rings), Some(Texture::of(blueprint).fill), Some(pen));
            }
            true => drawing.terrain(rings, Texture::of(blueprint), 3.5),
            false => drawing.paint(
                Path::rings(rings),
                Some(Colour(0xfdf3cf)),
                Some(Pen::new(Colour::INK, 1.1)),
            ),
        };
        let (at, is_token) = (
            self.view.at(piece.shape.centre()),
            owner.is_some() || (is_small(&piece.shape) && !is_terrain),
        );
        if is_token {
            // One that is only an example gives way to the others.
            let size = Point::new(10.5, 10.5);
            let aside = (0..16)
                .map(|it| at + Point::bearing(f64::from(it) * 45.0) * f64::from(11 + it / 8 * 5));
            let free = [at]
                .into_iter()
                .chain(aside)
                .find(|&it| self.is_free(it, size) && self.is_on_board(it, Point::default()));
            let at = free.filter(|_| piece.typical).unwrap_or(at);
            token(&mut self.drawing, at);
            self.taken.push((at, size));
        } else {
            ground(&mut self.drawing, &self.view.rings(&piece.shape.clone().into()));
        }
        let note = if piece.typical { "Where they might be." } else { "" };
        let alike = || {
            self.features
                .pieces
                .iter()
                .filter(|it| title(it) == name && it.typical == piece.typical)
        };
        let note = if alike().count() == 1 { note.replace("they", "it") } else { note.to_owned() };
        if !self.keys.iter().any(|key| key.name == name && key.note.is_empty() == note.is_empty()) {
            let places = alike().map(|it| match it.shape.outline().0.len() {
                4 if !is_small(&it.shape) => self.extent(it.shape.bounds()),
                _ => self.coordinates(it.shape.centre()),
            });
            let places = places.collect::<Vec<String>>().join("; ");
            let position = if piece.typical {
                String::new()
            } else {
                format!("Measuring from the south-west corner: {places}.")
            };
            self.key(name.clone(), note, position, |swatch, rings| {
                if is_token { token(swatch, SWATCH * 0.5) } else { ground(swatch, rings) }
            });
        }
    }

    pub fn spots(&mut self) {
        let cross = |drawing: &mut Drawing, at: Point| {
            let pen = Pen::new(Colour::PAPER, 0.8);
            drawing.paint(Path::diamond(at, 4.5), Some(Colour::INK), Some(pen));
        };
        for (name, point, typical) in &self.features.spots {
            let at = self.view.at(*point);
            cross(&mut self.drawing, at);
            self.taken.push((at, Point::new(9.0, 9.0)));
            if self.features.spots.len() > 1 {
                self.name(name, &Area::from(Shape::point(*point)).around(50.0 / self.view.scale));
            }
            let (note, position) = match typical {
                true => ("Where it might be.".to_owned(), String::new()),
                false => (
                    String::new(),
                    format!("{} of the south-west corner.", self.coordinates(*point)),
                ),
            };
            self.key(name.clone(), note, position, |swatch, _| cross(swatch, SWATCH * 0.5));
        }
    }
}

/// The first letter of a name, and a second if another name starts with the same.
fn initial(name: &str, names: &[String]) -> String {
    let letters = |name: &str| -> Vec<char> {
        name.strip_prefix("The ")
            .unwrap_or(name)
            .chars()
            .filter(|it| it.is_alphanumeric())
            .collect()
    };
    let own = letters(name);
    let rivals: Vec<Vec<char>> = names
        .iter()
        .filter(|it| *it != name)
        .map(|it| letters(it))
        .filter(|it| it.first() == own.first())
        .collect();
    let tells =
        |&(at, letter): &(usize, &char)| rivals.iter().all(|rival| rival.get(at) != Some(letter));
    let second = own.iter().enumerate().find(tells).filter(|_| !rivals.is_empty());
    capitalised(
        &own.first().into_iter().chain(second.map(|(_, letter)| letter)).collect::<String>(),
    )
}
