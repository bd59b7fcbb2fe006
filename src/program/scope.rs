//! The names that a file sees.

use std::collections::BTreeMap;

use super::{Owner, PhaseId, PlayerId, Program, RoutineId, TagId, Type, VariableId};

/// Every key is in lower case.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub names: BTreeMap<String, Meaning>,
    /// What may follow a dot: one name can belong to several types. The latest declared is last.
    pub fields: BTreeMap<String, Vec<Meaning>>,
    /// Kinds, roles, keywords and states.
    pub tags: BTreeMap<String, TagId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Routine(RoutineId),
    Variable(VariableId),
    Player(PlayerId),
    Phase(PhaseId),
}

impl Program {
    /// The type that a field belongs to.
    pub fn field_owner(&self, field: Meaning) -> Type {
        match field {
            Meaning::Routine(routine) => self.routines[routine]
                .parameters
                .first()
                .map(|first| first.ty.clone())
                .unwrap_or_default(),
            Meaning::Variable(variable) => match self.variables[variable].owner {
                Owner::Player => Type::Player,
                Owner::Piece(kind) => Type::Piece(kind),
                Owner::Game => Type::Void,
            },
            Meaning::Player(_) | Meaning::Phase(_) => Type::Void,
        }
    }

    /// The field of this name for the narrowest type that `of` fits.
    pub fn field(&self, scope: &Scope, of: &Type, name: &str) -> Option<Meaning> {
        let fitting = scope
            .fields
            .get(name)?
            .iter()
            .filter(|&&field| self.fits(of, &self.field_owner(field)));
        fitting.copied().reduce(|best, later| {
            if self.fits(&self.field_owner(later), &self.field_owner(best)) { later } else { best }
        })
    }
}
