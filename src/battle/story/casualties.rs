//! A unit's end, told once.

use super::Story;
use crate::protocol::PieceId;

impl Story<'_> {
    /// After "The knights ran down the archers", a word is enough.
    pub(super) fn destroy(&mut self, piece: PieceId, culprit: Option<PieceId>) {
        let said = self.gathered.said && !self.gathered.losses.has(piece);
        let at =
            self.passage.lines.last().filter(|_| said).and_then(|line| self.object(line, piece));
        match (at, self.passage.lines.last_mut()) {
            (Some(at), Some(line)) => line.insert_str(at, " (destroyed)"),
            _ => self.gathered.losses.destroy(self.field.piece(piece), culprit),
        }
    }

    /// Where a piece's name ends, if a line names it after its first word.
    fn object(&self, line: &str, piece: PieceId) -> Option<usize> {
        let name = self.names.piece(piece);
        let start = line.rfind(&format!(" {name}"))? + 1;
        let end = start + name.len();
        let mut others = self.field.pieces().iter().map(|other| self.names.piece(other.id));
        let is_another =
            others.any(|other| other != name && other.contains(name) && line.contains(other));
        (!is_another && line[end..].starts_with([' ', '.', '!'])).then_some(end)
    }
}
