//! Statements as instructions.

use super::frame::{Frame, is_slot};
use super::grammar::{Noun, an, plural, sentence};
use super::{SEE_THE_FILE, Wording};
use crate::program::{
    Alternate, Arithmetic, Arm, Body, Chance, Expr, ExprKind, Heading, Manner, Placed, Places, Put,
    RoutineId, RoutineSort, Statement, StatementKind, Target, Type,
};
use crate::text::wording::{joined, spoken};

/// A procedure that takes more letters than this to spell out is left to the scenario file.
const LONGEST: usize = 600;

/// Instructions in order, each without its capital or its full stop.
#[derive(Default)]
pub(super) struct Deeds {
    pub said: Vec<String>,
    /// Whether something was left out because it could not be worded.
    pub partial: bool,
}

impl Deeds {
    /// As one part of a sentence.
    pub fn run_on(&self) -> String {
        let long = self.said.iter().any(|deed| deed.contains([',', '.']));
        let mut words = String::new();
        for deed in &self.said {
            words = match words.is_empty() {
                true => deed.clone(),
                false if words.ends_with('.') => format!("{words} {}", sentence(deed)),
                false if long || self.said.len() > 2 => format!("{words}; {deed}"),
                false => format!("{words}, and {deed}"),
            };
        }
        words
    }

    /// As sentences, the first of them after an opening such as `at the end of each turn`.
    pub fn after(&self, opening: &str) -> String {
        let mut said = self.said.clone();
        match said.first_mut() {
            Some(first) if !opening.is_empty() => *first = format!("{opening}, {}", lowered(first)),
            None if self.partial && !opening.is_empty() => {
                return sentence(&format!("{opening}, a special rule applies: {SEE_THE_FILE}"));
            }
            _ => {}
        }
        said.extend(self.partial.then(|| SEE_THE_FILE.to_owned()));
        said.iter().map(|deed| sentence(deed)).collect::<Vec<String>>().join(" ")
    }
}

/// Prose that now stands in the middle of a sentence.
pub(super) fn lowered(words: &str) -> String {
    let (first, rest) = words.split_at(words.find(' ').unwrap_or(0));
    let is_prose = words.ends_with('.') && !first.chars().skip(1).any(|it| !it.is_lowercase());
    if is_prose { first.to_lowercase() + rest } else { words.to_owned() }
}

impl<'a> Wording<'a> {
    pub(super) fn body(&self, body: &Body, frame: &Frame<'a>) -> Deeds {
        let mut deeds = Deeds::default();
        match body {
            Body::Block(block) => self.block(block, &mut frame.clone(), &mut deeds),
            Body::Value(value) => deeds.partial = self.doing(value, frame, &mut deeds).is_none(),
            _ => deeds.partial = true,
        }
        deeds
    }

    fn block(&self, block: &[Statement], frame: &mut Frame<'a>, deeds: &mut Deeds) {
        if self.has_own_prose(block, frame) {
            return self.gather(block, frame, &mut deeds.said);
        }
        for statement in block {
            deeds.partial |= self.statement(statement, frame, deeds).is_none();
        }
    }

    /// A block as part of a sentence, which is empty if the block has nothing to tell.
    fn inner(&self, block: &[Statement], frame: &Frame<'a>, outer: &mut Deeds) -> String {
        let mut deeds = Deeds::default();
        self.block(block, &mut frame.clone(), &mut deeds);
        outer.partial |= deeds.partial;
        lowered(&deeds.run_on())
    }

    fn statement(
        &self,
        statement: &Statement,
        frame: &mut Frame<'a>,
        deeds: &mut Deeds,
    ) -> Option<()> {
        use StatementKind as S;
        if let S::Assign(target, value) = &statement.kind
            && self.learn(target, value, frame)
        {
            return Some(());
        }
        let noun = |part: &Expr| self.noun(part, frame);
        let led = |lead: String, body: String| {
            if body.is_empty() { body } else { format!("{lead}, {body}") }
        };
        let said = match &statement.kind {
            S::Prose(_) | S::Say(_) | S::Expect(_) => String::new(),
            S::Simulated(block) => {
                let before = deeds.said.len();
                self.gather(block, frame, &mut deeds.said);
                let acts = block.iter().any(|it| !matches!(it.kind, S::Say(_)));
                return (deeds.said.len() > before || !acts).then_some(());
            }
            S::Do(value) => return self.doing(value, frame, deeds),
            S::Assign(target, value) => {
                self.gather_from(value, frame, &mut deeds.said);
                self.assignment(target, value, frame)?
            }
            S::If(condition, then, otherwise) => {
                if let Some(holds) = self.known_truth(condition, frame) {
                    self.block(if holds { then } else { otherwise }, frame, deeds);
                    return Some(());
                }
                let (then, otherwise) =
                    (self.inner(then, frame, deeds), self.inner(otherwise, frame, deeds));
                let lead = format!("if {}", self.clause(condition, !then.is_empty(), frame)?);
                match then.is_empty() || otherwise.is_empty() {
                    true => led(lead, then + otherwise.as_str()),
                    false => {
                        format!("{lead}, {}; otherwise, {otherwise}", then.trim_end_matches('.'))
                    }
                }
            }
            S::For(slot, list, body) => {
                let everyone = list.ty == Type::Player.list();
                let (lead, frame) = match self.things(list, false, frame) {
                    Some(things) if everyone && things.bare() == "player" => {
                        let body =
                            self.inner(body, &frame.with(*slot, Noun::one("that player")), deeds);
                        deeds.said.extend(match body.strip_prefix("that player ") {
                            Some(rest) => Some(format!(
                                "each player {}",
                                rest.replace("that player's", "their")
                            )),
                            None => (!body.is_empty()).then(|| format!("for each player, {body}")),
                        });
                        return Some(());
                    }
                    Some(things) => (format!("for {}", things.each()), frame.clone()),
                    None => match &list.kind {
                        ExprKind::List(two) if everyone && two.len() == 2 => (
                            format!("starting with {}, for each player in turn", noun(&two[0])?),
                            frame.clone(),
                        ),
                        _ => (format!("for each of {} in turn", noun(list)?), frame.clone()),
                    },
                };
                let local = &frame.locals[slot.index()];
                let item = Noun::one(format!("that {}", self.plain_name("", &local.ty)).trim_end());
                led(lead, self.inner(body, &frame.with(*slot, item), deeds))
            }
            S::Repeat(times, body) => {
                led(format!("{} times", noun(times)?), self.inner(body, frame, deeds))
            }
            S::While(condition, body) => {
                let lead = format!("for as long as {}", self.clause(condition, true, frame)?);
                led(lead, self.inner(body, frame, deeds))
            }
            S::Stop | S::Return(None) => "go no further".to_owned(),
            S::Pass => "pass".to_owned(),
            S::Return(Some(value)) => format!("the result is {}", noun(value)?),
            S::Alternate(alternate) => self.alternate(alternate, frame, deeds)?,
            S::Chooses { player, arms, .. } => {
                let arms = arms.iter().map(|arm| self.arm(arm, frame, deeds));
                let arms: Vec<String> = arms.collect::<Option<_>>()?;
                noun(player)?.acts(&format!(
                    "choose {}",
                    joined(arms.iter().filter(|it| !it.is_empty()), "or")
                ))
            }
            S::Places(places) => self.places(places, frame)?,
            S::Moves { player, piece, up_to, .. } => {
                noun(player)?.acts(&format!("move {} up to {}", noun(piece)?, noun(up_to)?))
            }
            S::Put(put) => self.put(put, frame)?,
            S::Push { piece, by, heading } => {
                let way = match heading {
                    Heading::Toward(place) => format!("toward {}", noun(place)?),
                    Heading::Away(place) => format!("away from {}", noun(place)?),
                    Heading::Ahead => "ahead".to_owned(),
                };
                let far = noun(by)?.text;
                format!(
                    "move {} {} straight {way}",
                    noun(piece)?,
                    far.trim_start_matches("a roll of ")
                )
            }
            S::Scores { player, amount, .. } => {
                noun(player)?.acts(&format!("score {}", self.points(amount, frame)?))
            }
        };
        deeds.said.extend((!said.is_empty()).then_some(said));
        Some(())
    }

    /// An expression that is there for what it does.
    fn doing(&self, value: &Expr, frame: &Frame<'a>, deeds: &mut Deeds) -> Option<()> {
        let said = match &value.kind {
            ExprKind::Call(id, arguments) => return self.call(*id, arguments, frame, deeds),
            ExprKind::Usual(..) => "carry on as usual".to_owned(),
            ExprKind::Choose(_) => self.chooses(value, frame)?,
            _ => format!("take {}", self.noun(value, frame)?),
        };
        deeds.said.push(said);
        Some(())
    }

    fn call(
        &self,
        id: RoutineId,
        arguments: &[Option<Expr>],
        frame: &Frame<'a>,
        deeds: &mut Deeds,
    ) -> Option<()> {
        let routine = &self.program.routines[id];
        if routine.sort == RoutineSort::DiceTable {
            let roll = self.result(id, arguments, frame)?.text;
            let about = match arguments.first().filter(|_| !routine.written_parameters().is_empty())
            {
                Some(Some(subject)) => format!(" for {}", self.noun(subject, frame)?),
                _ => String::new(),
            };
            deeds.said.push(format!("{}{about}", roll.trim_start_matches("a ")));
            return Some(());
        }
        let is_own = !self.program.in_library(routine.span) && routine.sort != RoutineSort::Phase;
        if (is_own || self.with_prose.contains(&id))
            && let Some(mut inner) = self.enter(id, arguments, frame)
        {
            let mut spelled = Deeds::default();
            match &routine.body {
                Body::Block(block) if !is_own => self.gather(block, &mut inner, &mut spelled.said),
                body => spelled = self.body(body, &inner),
            }
            let has_prose = self.with_prose.contains(&id) && !spelled.said.is_empty();
            if has_prose || (is_own && !spelled.partial && spelled.run_on().len() <= LONGEST) {
                deeds.partial |= spelled.partial;
                deeds.said.extend(spelled.said);
                return Some(());
            }
        }
        if is_own {
            deeds.said.push(format!("carry out “{}”", spoken(&routine.name)));
            return None;
        }
        let (subject, verb) = self.deed(id, &self.nouns(arguments, frame)?);
        deeds.said.push(subject.map_or(verb.clone(), |subject| subject.acts(&verb)));
        Some(())
    }

    pub(super) fn target(&self, target: &Target, frame: &Frame<'a>) -> Option<Noun> {
        match target {
            Target::Local(slot) => self.local(*slot, frame),
            Target::Variable(id, owner) => self.variable(*id, owner.as_deref(), frame),
        }
    }

    fn chooses(&self, value: &Expr, frame: &Frame<'a>) -> Option<String> {
        let ExprKind::Choose(choice) = &value.kind else { return None };
        let (chooser, options) = (self.noun(&choice.player, frame)?, self.options(choice, frame)?);
        let may = if choice.optional { "may " } else { "" };
        let secretly = if choice.secret { " in secret" } else { "" };
        Some(chooser.acts(&format!("{may}choose {options}{secretly}")))
    }

    fn assignment(&self, target: &Target, value: &Expr, frame: &Frame<'a>) -> Option<String> {
        let (name, value) = (self.target(target, frame)?, self.bare(value, frame));
        let noun = |part: &Expr| self.noun(part, frame);
        let is_target = |part: &Expr| match (target, &part.kind) {
            (Target::Local(slot), _) => is_slot(part, *slot),
            (Target::Variable(id, _), ExprKind::Variable(other, _)) => {
                id == other && noun(part).as_ref() == Some(&name)
            }
            _ => false,
        };
        let first =
            matches!(target, Target::Variable(id, _) if *id == self.program.roots.first_player);
        Some(match (&value.kind, target) {
            (ExprKind::Truth(holds), Target::Variable(id, owner)) => {
                let owner = owner.as_deref().map_or(Some(None), |owner| noun(owner).map(Some))?;
                format!("note that {}", self.flag(*id, owner, *holds))
            }
            _ if value.ty == Type::Truth => {
                format!("note whether {}", self.clause(value, true, frame)?)
            }
            (ExprKind::Arithmetic(Arithmetic::Add, a, b) | ExprKind::Join(a, b), _)
                if is_target(a) =>
            {
                format!("add {} to {name}", noun(b)?)
            }
            (
                ExprKind::Arithmetic(Arithmetic::Subtract, a, b)
                | ExprKind::Without(a, b)
                | ExprKind::Take(a, b),
                _,
            ) if is_target(a) => {
                format!("take {} from {name}", noun(b)?)
            }
            (ExprKind::List(items), _) if items.is_empty() => String::new(),
            (ExprKind::Nothing, _) => format!("forget {name}"),
            (ExprKind::Choose(_), _) if first => {
                format!("{} to go first", self.chooses(value, frame)?)
            }
            (ExprKind::Choose(choice), _) => {
                let chooser = noun(&choice.player)?;
                let own =
                    name.text.strip_prefix(&chooser.possessive()).filter(|_| !chooser.is_you());
                let name = own.map_or(name.text.clone(), |rest| format!("their{rest}"));
                format!("{} as {name}", self.chooses(value, frame)?)
            }
            (ExprKind::Chance(chance, ..), _)
                if name.text == "the winner"
                    && matches!(**chance, Chance::RollOff { bonus: None }) =>
            {
                "roll off".to_owned()
            }
            _ if first => noun(value)?.does("go first"),
            (ExprKind::Chance(..), _) if value.ty.is_amount() => {
                let roll = noun(value)?.text;
                match roll.strip_prefix("a roll of ") {
                    Some(dice) if name.text.starts_with("the roll") => format!("roll {dice}"),
                    Some(dice) => format!("roll {dice} for {name}"),
                    None => name.does(&format!("be {roll}")),
                }
            }
            _ => name.does(&format!("be {}", noun(value)?)),
        })
    }

    fn alternate(
        &self,
        alternate: &Alternate,
        frame: &Frame<'a>,
        deeds: &mut Deeds,
    ) -> Option<String> {
        let mut inner = frame.with(alternate.player, Noun::you());
        let mut lead = match &alternate.first {
            Some(first) => format!("take turns, starting with {}", self.noun(first, frame)?),
            None => "roll off for each go".to_owned(),
        };
        match (&alternate.times, &alternate.picks) {
            (Some(times), _) => lead += &format!(", for {} goes in all", self.noun(times, frame)?),
            (None, None) => lead += ", until everyone passes",
            (None, Some(_)) => {}
        }
        let mut go = Deeds::default();
        if let Some(picks) = &alternate.picks {
            let mut pick = format!("pick {}", self.one_of(&picks.list, &inner)?);
            if !picks.order.is_empty() {
                let order = picks
                    .order
                    .iter()
                    .map(|tag| tag.map_or("the rest".to_owned(), |tag| self.tag(tag)));
                pick += &format!(" (in this order: {})", order.collect::<Vec<String>>().join(", "));
            }
            go.said.push(pick);
            inner = inner.with(picks.item, Noun::one("it"));
        }
        self.block(&alternate.body, &mut inner, &mut go);
        deeds.partial |= go.partial;
        Some(if go.said.is_empty() {
            lead
        } else {
            format!("{lead}. On your go, {}", lowered(&go.run_on()))
        })
    }

    fn arm(&self, arm: &Arm, frame: &Frame<'a>, deeds: &mut Deeds) -> Option<String> {
        if arm.when.as_ref().is_some_and(|when| self.known_truth(when, frame) == Some(false)) {
            return Some(String::new());
        }
        let only = self.proviso(arm.when.as_ref(), frame)?.map(|when| format!("only if {when}"));
        let effect = Some(self.inner(&arm.body, frame, deeds)).filter(|it| !it.is_empty());
        let notes: Vec<String> = only.into_iter().chain(effect).collect();
        let label = format!("“{}”", self.text(&arm.label, frame));
        Some(if notes.is_empty() {
            label
        } else {
            format!("{label} ({})", notes.join(": ").trim_end_matches('.'))
        })
    }

    fn places(&self, places: &Places, frame: &Frame<'a>) -> Option<String> {
        let noun = |part: &Expr| self.noun(part, frame);
        let pieces = match &places.placed {
            Placed::Existing(pieces) => noun(pieces)?.text,
            Placed::New { kind, count: Some(count), .. }
                if self.known_amount(count, frame) != Some(1.0) =>
            {
                match noun(count)?.text.trim_start_matches("a roll of ") {
                    long if long.contains(' ') => {
                        format!("as many {} as {long}", plural(&self.kind(*kind)))
                    }
                    short => format!("{short} {}", plural(&self.kind(*kind))),
                }
            }
            Placed::New { kind, .. } => an(&self.kind(*kind)),
        };
        let mut verb = match places.entering {
            true => format!("bring {pieces} on from {}", noun(&places.area)?),
            false => match self.whereabouts(&places.area, frame)? {
                there if there.starts_with("anywhere") || there.starts_with("more") => {
                    format!("place {pieces} {there}")
                }
                there => format!("place {pieces} wholly {there}"),
            },
        };
        if let Some((gap, over)) = &places.apart {
            verb +=
                &format!(", {} {} apart", if *over { "more than" } else { "at least" }, noun(gap)?);
        }
        Some(noun(&places.player)?.acts(&verb))
    }

    fn put(&self, put: &Put, frame: &Frame<'a>) -> Option<String> {
        let (piece, place) = (self.noun(&put.piece, frame)?, self.noun(&put.place, frame)?);
        Some(match put.manner {
            Manner::At => format!("put {piece} at {place}"),
            Manner::AtOrNearest => format!("put {piece} at {place}, or as near as it fits"),
            Manner::Against => format!("put {piece} in contact with {place}"),
            Manner::Over => format!("lay {piece} over {place}"),
            Manner::In => format!("put {piece} as near as it fits to the middle of {place}"),
        })
    }
}
