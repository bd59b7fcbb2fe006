//! Wounds gathered by unit, so that a volley or a combat takes a sentence for each unit it harms.

use super::log::wounds;
use super::names::Names;
use crate::protocol::PieceId;
use crate::protocol::battlefield::Piece;
use crate::text::wording::counted;

#[derive(Default)]
pub struct Losses(Vec<Loss>);

struct Loss {
    piece: PieceId,
    models_before: u32,
    models_left: u32,
    wounds: f64,
    destroyed: bool,
    culprits: Vec<PieceId>,
}

impl Losses {
    /// The piece is as it was before the wound.
    pub fn wound(
        &mut self,
        piece: &Piece,
        amount: f64,
        models_left: u32,
        culprit: Option<PieceId>,
    ) {
        let loss = self.of(piece, culprit);
        loss.wounds += amount;
        loss.models_left = models_left;
    }

    pub fn destroy(&mut self, piece: &Piece, culprit: Option<PieceId>) {
        self.of(piece, culprit).destroyed = true;
    }

    pub fn has(&self, piece: PieceId) -> bool {
        self.0.iter().any(|loss| loss.piece == piece)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The sentences so far. It then starts afresh.
    pub fn take(&mut self, names: &Names) -> Vec<String> {
        self.0.drain(..).filter_map(|loss| loss.sentence(names)).collect()
    }

    fn of(&mut self, piece: &Piece, culprit: Option<PieceId>) -> &mut Loss {
        let index = self.0.iter().position(|loss| loss.piece == piece.id).unwrap_or_else(|| {
            self.0.push(Loss {
                piece: piece.id,
                models_before: piece.models,
                models_left: piece.models,
                wounds: 0.0,
                destroyed: false,
                culprits: Vec::new(),
            });
            self.0.len() - 1
        });
        let loss = &mut self.0[index];
        let new = culprit.filter(|culprit| !loss.culprits.contains(culprit));
        loss.culprits.extend(new);
        loss
    }
}

impl Loss {
    fn sentence(&self, names: &Names) -> Option<String> {
        let blame = |word: &str| match &self.culprits[..] {
            [] => String::new(),
            culprits => format!(" {word} {}", names.few(culprits)),
        };
        let (piece, left) = (names.piece(self.piece), self.models_left);
        match self.models_before.saturating_sub(left) as usize {
            _ if self.destroyed => Some(format!("{piece} destroyed{}.", blame("by"))),
            0 if self.wounds > 0.0 => {
                Some(format!("{piece} took {}{}.", wounds(self.wounds), blame("from")))
            }
            0 => None,
            fallen => Some(format!(
                "{piece} lost {}{} ({left} left).",
                counted(fallen, "model"),
                blame("to")
            )),
        }
    }
}
