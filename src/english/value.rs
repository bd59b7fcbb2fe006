//! Values as nouns: players, pieces, places and what is said of them.

use super::Wording;
use super::frame::Frame;
use super::grammar::{Noun, an, looks_plural};
use crate::geometry::Point;
use crate::program::{
    Body, Builtin, Chance, Combine, Expr, ExprKind, Fold, PlayerId, Routine, RoutineId,
    RoutineSort, TextPart, Type, VariableId, VariableSort,
};
use crate::text::wording::{capitalised, joined, spoken};

/// A definition that takes more letters than this to spell out goes by its name.
pub(super) const LONGEST: usize = 170;

impl<'a> Wording<'a> {
    /// `Red`, or `the attacker`.
    pub fn player(&self, player: PlayerId) -> String {
        self.side(player).text
    }

    pub(super) fn side(&self, player: PlayerId) -> Noun {
        let name = &self.program.sides[player].name;
        let is_role = name.len() > 6 && ["er", "or"].iter().any(|ending| name.ends_with(ending));
        match is_role || looks_plural(name) {
            _ if self.bare_names => Noun { text: name.clone(), plural: looks_plural(name) },
            true => Noun::the(name),
            false => Noun::one(capitalised(&spoken(name))),
        }
    }

    pub(super) fn noun(&self, expr: &Expr, frame: &Frame<'a>) -> Option<Noun> {
        use ExprKind as E;
        let expr = self.bare(expr, frame);
        let noun = |part: &Expr| self.noun(part, frame);
        if let Some(known) = self.known_noun(expr, frame) {
            return Some(known);
        }
        Some(match &expr.kind {
            E::Nothing => Noun::one("nobody"),
            E::Local(slot) => self.local(*slot, frame)?,
            E::Text(_) => Noun::one(self.text(expr, frame)),
            E::Variable(id, owner) => self.variable(*id, owner.as_deref(), frame)?,
            E::Usual(..) => Noun::one("the usual"),
            E::List(items) => {
                let items: Vec<Noun> = items.iter().map(noun).collect::<Option<_>>()?;
                match &items[..] {
                    [] => Noun::one("none"),
                    [only] => only.clone(),
                    _ => Noun::many(joined(items.iter().map(|item| &item.text), "and")),
                }
            }
            E::If(condition, then, otherwise) => {
                let (then, condition) = (noun(then)?, self.clause(condition, true, frame)?);
                let or = if matches!(otherwise.kind, E::If(..)) { "" } else { "or else " };
                Noun::one(format!("{then} if {condition}, {or}{}", noun(otherwise)?))
            }
            _ if expr.ty.item().is_some() => self.things(expr, true, frame)?.definite(),
            E::Call(id, arguments) => self.result(*id, arguments, frame)?,
            E::Point(x, y) => {
                let (x, y) = (noun(x)?, noun(y)?);
                Noun::one(format!("the point {x} from the west edge and {y} from the south"))
            }
            E::Around { reach, place } => {
                Noun::one(format!("the ground within {} of {}", noun(reach)?, noun(place)?))
            }
            E::Combine(how, a, b) => Noun::one(match how {
                Combine::Either => format!("{} or {}", noun(a)?, noun(b)?),
                _ => format!("the ground {}", self.whereabouts(expr, frame)?),
            }),
            E::Union(list) => match &list.kind {
                E::List(items) => {
                    let items = items.iter().map(|item| Some(noun(item)?.text));
                    Noun::one(joined(items.collect::<Option<Vec<String>>>()?, "or"))
                }
                _ => Noun::one(self.things(list, false, frame)?.after("any")),
            },
            E::Nearest { list, place } => {
                let things = self.things(list, false, frame)?;
                Noun::one(format!("{} nearest to {}", things.definite(), noun(place)?))
            }
            E::Fold(Fold::First | Fold::Last | Fold::Best, ..) => self.pick(expr, frame)?,
            E::New(kind, owner) => Noun::one(match owner {
                Some(owner) => format!("{} for {}", an(&self.kind(*kind)), noun(owner)?),
                None => an(&self.kind(*kind)),
            }),
            E::Chance(chance, ..) => Noun::one(self.chance(chance, frame)?),
            E::Choose(choice) => {
                let chooser = noun(&choice.player)?.possessive();
                Noun::one(format!("{chooser} choice of {}", self.options(choice, frame)?))
            }
            E::Ask { player, question, .. } => {
                noun(player)?.own(&format!("answer to “{}”", self.text(question, frame)))
            }
            _ => Noun::one(self.amount(expr, frame)?),
        })
    }

    /// Places keep their names, unless they are only arguments.
    fn known_noun(&self, expr: &Expr, frame: &Frame<'a>) -> Option<Noun> {
        match (&expr.ty, &expr.kind) {
            (Type::Player, _) => {
                Some(self.side(PlayerId::new(self.known_amount(expr, frame)? as usize)))
            }
            (Type::Point | Type::Place, ExprKind::Point(x, y)) => {
                let at = Point::new(self.known_amount(x, frame)?, self.known_amount(y, frame)?);
                let board = self.program.board;
                let corner = board.corner_name(at).map(|name| name.replace('_', "-") + " corner");
                let centre = || (at.distance(board.centre()) < 1.0).then(|| "centre".to_owned());
                Some(Noun::the(&corner.or_else(centre)?))
            }
            (Type::Truth, _) => {
                Some(Noun::one(if self.known_truth(expr, frame)? { "yes" } else { "no" }))
            }
            (ty, _) if ty.item().unwrap_or(ty).is_place() => None,
            (Type::List(item), _) if **item == Type::Player => None,
            (Type::List(item), _) if **item == Type::Phase => {
                Some(Noun::many(self.shown(expr, frame)?.replace(" and ", ", ")))
            }
            _ => self.shown(expr, frame).map(|shown| Noun::one(dice_in_words(&shown))),
        }
    }

    /// Prose or a text, with each insertion filled in, or worded if only play can know it.
    pub(super) fn text(&self, text: &Expr, frame: &Frame<'a>) -> String {
        let ExprKind::Text(parts) = &text.kind else { return self.insertion(text, frame) };
        let mut words = String::new();
        for part in parts {
            match part {
                TextPart::Words(written) => match written.strip_prefix("'s") {
                    Some(rest) if words.to_lowercase().rsplit(' ').next() == Some("you") => {
                        words += &format!("r{rest}");
                    }
                    _ => words += written,
                },
                TextPart::Value(value) => {
                    let inserted = self.insertion(value, frame);
                    let is_noun = matches!(value.ty, Type::Player) || value.ty.is_place();
                    let opens = words.is_empty() || words.ends_with(". ");
                    let before = words.to_lowercase();
                    let has_article =
                        matches!(before.rsplit(' ').nth(1), Some("the" | "each" | "a"));
                    words += &match inserted.strip_prefix("the ") {
                        Some(bare) if has_article => bare.to_owned(),
                        _ if opens && is_noun => capitalised(&inserted),
                        _ => inserted,
                    };
                }
            }
        }
        words
    }

    fn insertion(&self, value: &Expr, frame: &Frame<'a>) -> String {
        let worded = match value.ty {
            Type::List(_) => self.shown(value, frame),
            Type::Truth => self.clause(value, true, frame).map(|it| format!("whether {it}")),
            _ => None,
        };
        let worded = worded.or_else(|| Some(self.noun(value, frame)?.text));
        worded.unwrap_or_else(|| "[see the scenario file]".to_owned())
    }

    pub(super) fn variable(
        &self,
        id: VariableId,
        owner: Option<&Expr>,
        frame: &Frame<'a>,
    ) -> Option<Noun> {
        let (variable, roots) = (&self.program.variables[id], &self.program.roots);
        Some(match (owner, &variable.sort) {
            (Some(owner), VariableSort::Stat(_)) => self.noun(owner, frame)?.own(self.stat(id)),
            (Some(owner), _) => self.noun(owner, frame)?.own(&spoken(&variable.name)),
            _ if id == roots.active => Noun::one("the player whose turn it is"),
            _ if id == roots.phases => Noun::one("the order of this turn's phases"),
            _ => Noun::the(&self.plain_name(&variable.name, &variable.ty)),
        })
    }

    /// A stat's name, with the capitals that it was declared with.
    pub fn stat(&self, id: VariableId) -> &'a str {
        let variable = &self.program.variables[id];
        let written = self.program.sources.text(variable.span);
        if written.to_lowercase() == variable.name { written } else { &variable.name }
    }

    /// Whether a definition's body says more than its name would.
    pub(super) fn spells_out(&self, routine: &Routine) -> bool {
        let has_own_name = self.program.in_library(routine.span) && !routine.private;
        routine.sort == RoutineSort::Define && !has_own_name
    }

    /// What a call gives.
    pub(super) fn result(
        &self,
        id: RoutineId,
        arguments: &[Option<Expr>],
        frame: &Frame<'a>,
    ) -> Option<Noun> {
        let routine = &self.program.routines[id];
        if let Body::Value(value) = &routine.body
            && self.spells_out(routine)
            && let Some(spelled) =
                self.enter(id, arguments, frame).and_then(|it| self.noun(value, &it))
            && spelled.text.len() <= if value.ty.is_place() { LONGEST / 3 } else { LONGEST }
        {
            return Some(spelled);
        }
        let given = arguments.iter().take(routine.written_parameters().len()).flatten();
        let given: Vec<Noun> = given.map(|it| self.noun(it, frame)).collect::<Option<_>>()?;
        if routine.sort == RoutineSort::DiceTable {
            let plus = arguments.iter().rev().nth(1)?.as_ref()?;
            let roll = format!("a roll on the {} table", self.table_name(id));
            return Some(Noun::one(match self.known_amount(plus, frame) {
                Some(0.0) => roll,
                _ => format!("{roll}, adding {}", self.noun(plus, frame)?),
            }));
        }
        self.named_result(id, &given)
    }

    /// `orders`, for both `orders` and `orders_table`.
    pub fn table_name(&self, table: RoutineId) -> String {
        let name = &self.program.routines[table].name;
        spoken(name.strip_suffix("_table").unwrap_or(name))
    }

    /// What a call gives, by the routine's name and the arguments' own.
    pub(super) fn named_result(&self, id: RoutineId, given: &[Noun]) -> Option<Noun> {
        let routine = &self.program.routines[id];
        if let Body::Builtin(builtin) = routine.body
            && let Some(phrase) = builtin_result(builtin, given)
        {
            return Some(Noun::one(phrase));
        }
        let mut name = spoken(&routine.name);
        match routine.sort {
            RoutineSort::Stat(stat) => self.stat(stat).clone_into(&mut name),
            RoutineSort::LookUp => name = format!("{} table's entry", self.table_name(id)),
            RoutineSort::Zone if routine.field && name.ends_with("ment") => name += " zone",
            _ if routine.returns == Type::Edge && routine.parameters.is_empty() => {
                name = format!("{} edge", name.trim_end_matches(" edge"));
            }
            _ => {}
        }
        let listed = |nouns: &[Noun]| joined(nouns.iter().map(|noun| &noun.text), "and");
        Some(match given {
            [] if name.contains("mans land") => Noun::one("no man's land"),
            [] => Noun::the(&name),
            [owner] if routine.field => owner.own(&name),
            [owner, rest @ ..] if routine.field => {
                owner.own(&format!("{name} for {}", listed(rest)))
            }
            _ if name.ends_with(" of") || name.ends_with(" for") => {
                Noun::one(format!("the {name} {}", listed(given)))
            }
            _ if name.starts_with("to ") => Noun::one(
                format!("the roll that {} {name} {}", given[0].does("need"), listed(&given[1..]))
                    .trim_end(),
            ),
            [who] if name.ends_with(" to") => {
                Noun::one(format!("the place that {}", who.does(&name)))
            }
            _ => Noun::one(format!("the {name} for {}", listed(given))),
        })
    }

    /// Where an area is: `within 6" of the centre`, `in your deployment zone`.
    pub(super) fn whereabouts(&self, area: &Expr, frame: &Frame<'a>) -> Option<String> {
        let (area, noun) = (self.bare(area, frame), |part: &Expr| self.noun(part, frame));
        Some(match &area.kind {
            ExprKind::Around { reach, place } => {
                format!("within {} of {}", noun(reach)?, noun(place)?)
            }
            ExprKind::Combine(Combine::Except, kept, cut) => {
                let clear = match &self.bare(cut, frame).kind {
                    ExprKind::Around { reach, place } => {
                        format!("more than {} from {}", noun(reach)?, noun(place)?)
                    }
                    _ => format!("outside {}", noun(cut)?),
                };
                match self.builtin(kept) {
                    Some((Builtin::Board, _)) => clear,
                    _ => format!("{} and {clear}", self.whereabouts(kept, frame)?),
                }
            }
            ExprKind::Combine(how, a, b) => {
                let word = if *how == Combine::Both { "and" } else { "or" };
                format!("{} {word} {}", self.whereabouts(a, frame)?, self.whereabouts(b, frame)?)
            }
            _ => match noun(area)?.text {
                place if place == "the board" => "anywhere on the board".to_owned(),
                place if area.ty == Type::Edge => format!("touching {place}"),
                place => match place.strip_prefix("the ground ") {
                    Some(rest) => rest.to_owned(),
                    None => format!("in {place}"),
                },
            },
        })
    }

    /// The built-in that an expression calls, and its first argument.
    pub(super) fn builtin<'e>(&self, expr: &'e Expr) -> Option<(Builtin, Option<&'e Expr>)> {
        let ExprKind::Call(id, arguments) = &expr.kind else { return None };
        let Body::Builtin(builtin) = self.program.routines[*id].body else { return None };
        Some((builtin, arguments.first().and_then(Option::as_ref)))
    }

    fn chance(&self, chance: &Chance, frame: &Frame<'a>) -> Option<String> {
        let noun = |part: &Expr| self.noun(part, frame);
        Some(match chance {
            Chance::Roll { dice, needing: None } => format!("a roll of {}", noun(dice)?),
            Chance::Roll { dice, needing: Some(target) } => {
                format!("the number of rolls of {} or more on {}", noun(target)?, noun(dice)?)
            }
            Chance::RollOff { bonus: None } => "the winner of a roll-off".to_owned(),
            Chance::RollOff { bonus: Some((roller, bonus)) } => {
                let bonus = self.noun(bonus, &frame.with(*roller, Noun::you()))?;
                format!("the winner of a roll-off (add {bonus})")
            }
            Chance::Random(list) => format!("{}, picked at random", self.one_of(list, frame)?),
            Chance::Draw(pile) => format!("a random draw from {}", self.target(pile, frame)?),
            Chance::Point(area) => format!("a random point {}", self.whereabouts(area, frame)?),
        })
    }
}

/// `4D6 keep highest 3` as it is said.
fn dice_in_words(shown: &str) -> String {
    shown
        .replace(" keep highest ", ", keeping the highest ")
        .replace(" keep lowest ", ", keeping the lowest ")
        .replace(" reroll ", ", rerolling any ")
}

fn builtin_result(builtin: Builtin, given: &[Noun]) -> Option<String> {
    use Builtin as B;
    Some(match (builtin, given) {
        (B::Turn, _) => "the turn number".to_owned(),
        (B::Enemy, [player]) if player.is_you() => "the enemy".to_owned(),
        (B::Enemy, [player]) if player.text == "the winner" => "the loser".to_owned(),
        (B::Enemy, [player]) if player.text.contains('\'') => format!("the enemy of {player}"),
        (B::Holder, [place]) => format!("the holder of {place}"),
        (B::Middle, [place]) => format!("the middle of {place}"),
        (B::Models, [piece]) => format!("the number of models in {piece}"),
        (B::StartingModels, [piece]) => piece.own("starting number of models").text,
        (B::Points, [piece]) => piece.own("cost").text,
        (B::OppositeEdge, [edge]) => format!("the edge opposite {edge}"),
        (B::OppositePoint, [point]) => format!("the point opposite {point}"),
        (B::X, [place]) => format!("the distance from the west edge to {place}"),
        (B::Y, [place]) => format!("the distance from the south edge to {place}"),
        (B::Distance, [from, to]) => format!("the distance from {from} to {to}"),
        (B::Line, [from, to]) => format!("the line from {from} to {to}"),
        (B::Rectangle | B::Polygon, _) => "the area shown on the map".to_owned(),
        (B::Along, [from, to, far]) => format!("the point {far} from {from} toward {to}"),
        (B::Bearing, [from, degrees, far]) => {
            format!("the point {far} from {from} on a bearing of {degrees} degrees")
        }
        _ => return None,
    })
}
