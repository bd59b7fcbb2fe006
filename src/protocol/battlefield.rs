//! The board at any point of a game, rebuilt from the events up to there.

use crate::geometry::{Edge, Shape};
use crate::program::{Blueprint, KindId, PlayerId, Program, State, number};
use crate::protocol::{Event, Member, Notice, PieceId};

#[derive(Clone)]
pub struct Battlefield<'a> {
    pub program: &'a Program,
    /// By [`PieceId`].
    pieces: Vec<Piece<'a>>,
    /// By side.
    pub edges: Vec<Option<Edge>>,
    /// By side.
    pub scores: Vec<f64>,
    /// 0 during set-up.
    pub turn: u32,
}

#[derive(Clone)]
pub struct Piece<'a> {
    pub id: PieceId,
    pub member: Member,
    pub blueprint: &'a Blueprint,
    pub state: State,
    /// Where it stands, or last stood.
    pub shape: Option<Shape>,
    pub models: u32,
    pub wounded: bool,
    pub host: Option<PieceId>,
    pub foes: Vec<PieceId>,
}

impl<'a> Battlefield<'a> {
    /// The board once these events, the first of a game, have happened.
    pub fn after(program: &'a Program, events: &[Event]) -> Self {
        let sides = program.sides.len();
        let (edges, scores) = (vec![None; sides], vec![0.0; sides]);
        let mut field = Self { program, pieces: Vec::new(), edges, scores, turn: 0 };
        events.iter().for_each(|event| field.apply(event));
        field
    }

    pub fn pieces(&self) -> &[Piece<'a>] {
        &self.pieces
    }

    pub fn piece(&self, id: PieceId) -> &Piece<'a> {
        &self.pieces[id.index()]
    }

    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Piece { piece, member } => self.enlist(piece, member),
            Event::Edge { player, edge } => self.edges[player.index()] = Some(edge),
            Event::Turn(turn) => self.turn = turn,
            Event::Score { player, amount, .. } => {
                number::add_to(&mut self.scores[player.index()], amount)
            }
            Event::Place { piece, ref shape } => {
                let piece = self.change(piece);
                (piece.state, piece.shape) = (State::OnBoard, Some(shape.clone()));
            }
            Event::Adjust { piece, ref shape } | Event::Move { piece, ref shape, .. } => {
                self.change(piece).shape = Some(shape.clone());
            }
            Event::Engage(one, other) => {
                for (piece, foe) in [(one, other), (other, one)] {
                    let foes = &mut self.change(piece).foes;
                    foes.retain(|&known| known != foe);
                    foes.push(foe);
                }
            }
            Event::Disengage(piece) => self.disengage(piece),
            Event::Attach { piece, host } => self.change(piece).host = Some(host),
            Event::Detach(piece) => self.change(piece).host = None,
            Event::Wound { piece, models, .. } => {
                let piece = self.change(piece);
                (piece.models, piece.wounded) = (models, true);
            }
            Event::Notice(Notice::Arrived(piece)) => self.change(piece).state = State::OnBoard,
            Event::Reserve(piece) => self.take_off(piece, State::InReserve),
            Event::Withdraw(piece) => self.take_off(piece, State::Withdrawn),
            Event::Destroy { piece, .. } => {
                self.take_off(piece, State::Destroyed);
                let piece = self.change(piece);
                (piece.models, piece.host) = (0, None);
            }
            Event::Restore(piece) => {
                let piece = self.change(piece);
                (piece.models, piece.wounded) = (piece.blueprint.models, false);
                if piece.state != State::OnBoard {
                    piece.state = State::Waiting;
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, id: PieceId) -> &mut Piece<'a> {
        &mut self.pieces[id.index()]
    }

    fn enlist(&mut self, id: PieceId, member: Member) {
        let blueprint = &self.program.blueprints[member.blueprint];
        match self.pieces.get_mut(id.index()) {
            Some(piece) => piece.member = member,
            None => self.pieces.push(Piece {
                id,
                member,
                blueprint,
                state: State::Waiting,
                shape: None,
                models: blueprint.models,
                wounded: false,
                host: None,
                foes: Vec::new(),
            }),
        }
    }

    fn disengage(&mut self, id: PieceId) {
        for foe in std::mem::take(&mut self.change(id).foes) {
            self.change(foe).foes.retain(|&other| other != id);
        }
    }

    fn take_off(&mut self, id: PieceId, state: State) {
        self.disengage(id);
        self.change(id).state = state;
    }
}

impl Piece<'_> {
    pub fn owner(&self) -> Option<PlayerId> {
        self.member.owner
    }

    /// Where a piece of the scenario's own was destroyed, which may matter to the score.
    pub fn grave(&self) -> Option<&Shape> {
        let own = self.blueprint.kind != KindId::UNIT;
        self.shape.as_ref().filter(|_| own && self.state == State::Destroyed)
    }

    /// Its footprint, if it is on the board.
    pub fn standing(&self) -> Option<&Shape> {
        self.shape.as_ref().filter(|_| self.state == State::OnBoard)
    }
}
