//! The pieces of one game, and what to call them.

use crate::program::{BlueprintId, PlayerId, Program};
use crate::text::wording::possessive;

/// Pieces are numbered from 0 in the order that they are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceId(pub u32);

impl PieceId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub blueprint: BlueprintId,
    pub owner: Option<PlayerId>,
    /// Whether it has ever had another owner.
    pub changed_hands: bool,
}

/// Every piece so far, by [`PieceId`].
#[derive(Clone, Debug, Default)]
pub struct Cast(pub Vec<Member>);

impl Cast {
    /// A piece's title, with its owner and a number where they are needed to tell it from others.
    /// Once one of a title has changed hands, owners no longer tell them apart, and numbers do.
    pub fn label(&self, program: &Program, piece: PieceId) -> String {
        crate::effort::spend(8 * self.0.len());
        let member = self.0[piece.index()];
        let title = &program.blueprints[member.blueprint].title;
        let namesakes = || {
            let all = self.0.iter().enumerate();
            all.filter(|(_, other)| program.blueprints[other.blueprint].title == *title)
        };
        let by_owner = !namesakes().any(|(_, other)| other.changed_hands);
        let (mut number, mut alike, mut elsewhere) = (0, 0, false);
        for (index, other) in namesakes() {
            let apart = by_owner && other.owner != member.owner;
            elsewhere |= apart;
            alike += usize::from(!apart);
            if index == piece.index() {
                number = alike;
            }
        }
        let whose = member
            .owner
            .filter(|_| elsewhere)
            .map(|owner| possessive(&program.sides[owner].name) + " ");
        let number = (alike > 1).then(|| format!(" {number}"));
        format!("{}{title}{}", whose.unwrap_or_default(), number.unwrap_or_default())
    }
}
