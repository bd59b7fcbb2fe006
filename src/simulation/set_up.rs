//! Playing the set-up a few times, to see what is on the board and what is always there.

use crate::bots::{Autoplay, Bot, Recorder};
use crate::diagnostic::{Diagnostic, Span};
use crate::engine::{Agenda, Ending, Engine, Orders};
use crate::geometry::{Area, Edge, NoRoom, Point, Shape};
use crate::program::{BlueprintId, Formula, Moment, Period, PlayerId, limits};
use crate::protocol::battlefield::Battlefield;
use crate::protocol::{Answer, Answerer, Ask, Choice, Event, Member, Move, Placement, Roll};

/// What is the same in so many set-ups is taken as fixed.
const SET_UPS: u64 = 10;

/// One set-up, as it was left.
pub struct SetUp {
    /// What each of the places that were asked about covers.
    pub places: Vec<Vec<Area>>,
    pub pieces: Vec<(Member, Shape)>,
    /// Where a player was allowed to place each piece, in order.
    pub allowed: Vec<(Member, Area)>,
    /// By side.
    pub edges: Vec<Option<Edge>>,
    /// Whether any step gave a player an edge.
    pub edges_given: bool,
    pub fault: Option<Diagnostic>,
    steps: i64,
}

/// A few set-ups, which between them take about the steps that one game may. The first is by
/// sensible bots, and the rest by wayward ones, which find what else could happen. Those that stop
/// at a fault are left out, unless all do.
pub fn set_ups(engine: &Engine, places: &[Formula]) -> Vec<SetUp> {
    let program = engine.program();
    let set_ups = (1..=SET_UPS).scan(limits::STEPS, |steps, seed| {
        let bots = vec![if seed == 1 { Bot::Standard } else { Bot::Random }; program.sides.len()];
        let autoplay = (*steps > 0).then(|| Autoplay::new(program, seed, &bots, &[]))?;
        let set_up = SetUp::play(engine, autoplay, places);
        *steps -= set_up.steps;
        Some(set_up)
    });
    let (sound, faulty): (Vec<_>, _) = set_ups.partition(|set_up| set_up.fault.is_none());
    if sound.is_empty() { faulty } else { sound }
}

impl SetUp {
    fn play(engine: &Engine, answerer: Autoplay, places: &[Formula]) -> SetUp {
        let agenda = Agenda::Until(Moment::end_of(Period::Setup, Span::default()));
        let doors = (Watched { answerer, placements: Vec::new() }, Recorder(Vec::new()));
        let (played, places) =
            engine.survey(&Orders { agenda, ..Orders::default() }, doors, places);
        let events = played.listener.0;
        let field = Battlefield::after(engine.program(), &events);
        let free = field.pieces().iter().filter(|piece| piece.host.is_none());
        let member = |(body, area): (usize, Area)| Some((field.pieces().get(body)?.member, area));
        let mut steps = events.iter().skip_while(|event| !matches!(event, Event::Step(_)));
        SetUp {
            places,
            pieces: free.filter_map(|it| Some((it.member, it.standing()?.clone()))).collect(),
            allowed: played.answerer.placements.into_iter().filter_map(member).collect(),
            edges_given: steps.any(|event| matches!(event, Event::Edge { .. })),
            edges: field.edges,
            steps: played.steps,
            fault: if let Ending::Fault(fault) = played.ending { Some(fault) } else { None },
        }
    }

    /// Whether a piece like this stands here, whoever owns it and whichever way it faces.
    pub fn has(&self, blueprint: BlueprintId, shape: &Shape) -> bool {
        self.pieces
            .iter()
            .any(|(it, other)| it.blueprint == blueprint && other.bounds() == shape.bounds())
    }

    /// Where the first piece that passes a test was allowed to go.
    pub fn first_allowed(
        &self,
        test: impl Fn(BlueprintId, Option<PlayerId>) -> bool,
    ) -> Option<&Area> {
        self.allowed.iter().find(|(it, _)| test(it.blueprint, it.owner)).map(|(_, area)| area)
    }
}

/// Passes every question on, and notes where each piece may be placed.
struct Watched {
    answerer: Autoplay,
    placements: Vec<(usize, Area)>,
}

impl Answerer for Watched {
    fn roll(&mut self, roll: &Roll<'_>, faces: &mut Vec<u32>) -> Answer<()> {
        self.answerer.roll(roll, faces)
    }

    fn choose(&mut self, choice: &Choice<'_>, chosen: &mut Vec<usize>) -> Answer<()> {
        self.answerer.choose(choice, chosen)
    }

    fn place(&mut self, placement: &Placement<'_>) -> Answer<Result<Vec<Point>, NoRoom>> {
        let (placing, spots) = (placement.placing, self.answerer.place(placement)?);
        if spots.is_ok() && placing.touching.is_none() {
            self.placements.extend(placing.bodies.iter().map(|&body| (body, placing.area.clone())));
        }
        Ok(spots)
    }

    fn steer(&mut self, question: &Move<'_>) -> Answer<Point> {
        self.answerer.steer(question)
    }

    fn ask(&mut self, question: &Ask<'_>) -> Answer<f64> {
        self.answerer.ask(question)
    }
}
