//! A game as JSON. People script against these names: add to them, and rename none.

use serde_json::{Map, Value, json};

use super::Battle;
use super::names::Names;
use crate::english::Gist;
use crate::geometry::{INCH, Layer, Shape};
use crate::program::{PlayerId, RoutineId, RoutineSort, RuleId, RuleSort, TagId};
use crate::protocol::battlefield::{Battlefield, Piece};
use crate::protocol::{Event, Notice, Outcome, PieceId};

impl Battle<'_> {
    pub fn json(&self) -> Value {
        let program = &*self.gist.program;
        let field = Battlefield::after(program, self.events);
        let names = Names::new(&field);
        let side = |side: PlayerId| {
            let army = program.sides[side].army.as_ref().map(|army| &army.title);
            let edge = field.edges[side.index()].map(|edge| edge.name());
            json!({ "name": names.player(side), "edge": edge, "army": army })
        };
        let neutrals =
            (0..program.sides.len()).map(PlayerId::new).filter(|&side| program.sides[side].neutral);
        let mut so_far = Battlefield::after(program, &[]);
        let events = self.events.iter().filter_map(|event| {
            let record = names.event_json(event, &so_far);
            so_far.apply(event);
            record
        });
        json!({
            "format": 1,
            "scenario": program.title,
            "seed": self.seed,
            "command": self.command,
            "board": { "width": inches(program.board.width), "depth": inches(program.board.depth) },
            "players": program.players().map(side).collect::<Value>(),
            "neutrals": neutrals.map(side).collect::<Value>(),
            "pieces": field.pieces().iter().map(|piece| names.piece_json(piece)).collect::<Value>(),
            "events": events.collect::<Value>(),
            "result": self.outcome().map(|outcome| names.result_json(self.gist, outcome, self.events)),
            "fault": self.fault.map(|fault| fault.json(&program.sources)),
        })
    }
}

impl Names<'_> {
    /// `models` is what it started with; `state` and `models_left` are as the game left it.
    fn piece_json(&self, piece: &Piece) -> Value {
        let (program, blueprint) = (self.program, piece.blueprint);
        let tag = |tag: &TagId| program.tags[*tag].name.to_lowercase();
        let mut record = json!({
            "id": piece.id.0,
            "name": blueprint.title,
            "kind": program.kinds[blueprint.kind].name.to_lowercase(),
            "owner": piece.owner().map(|owner| self.player(owner)),
            "role": blueprint.role.as_ref().map(tag),
            "keywords": blueprint.keywords.iter().map(tag).collect::<Value>(),
            "models": blueprint.models,
            "points": figure(blueprint.points),
            "label": self.piece(piece.id),
            "state": tag(&piece.state.tag()),
            "models_left": piece.models,
        });
        if matches!(blueprint.layer, Layer::Terrain | Layer::Impassable) {
            record["terrain"] = true.into();
            record["impassable"] = (blueprint.layer == Layer::Impassable).into();
        }
        record
    }

    /// The field is as it was before the event.
    pub fn event_json(&self, event: &Event, field: &Battlefield) -> Option<Value> {
        let program = self.program;
        let who = |player: &PlayerId| self.player(*player);
        let ids = |pieces: &[PieceId]| pieces.iter().map(|piece| piece.0).collect::<Value>();
        let call = |routine: RoutineId| program.routines[routine].name.to_lowercase();
        let title = |rule: &RuleId| &program.rules[*rule].title;
        Some(match event {
            Event::Piece { piece, .. } if piece.index() >= field.pieces().len() => return None,
            Event::Piece { piece, member } => {
                json!({ "event": "give", "piece": piece.0, "player": member.owner.as_ref().map(who) })
            }
            Event::Edge { player, edge } => {
                json!({ "event": "edge", "player": who(player), "edge": edge.name() })
            }
            Event::Step(step) => json!({ "event": "step", "title": program.steps[*step].title }),
            Event::Turn(number) => json!({ "event": "turn", "number": number }),
            Event::PlayerTurn(player) => {
                json!({ "event": "player_turn", "turn": field.turn, "player": who(player) })
            }
            Event::Phase { phase, player } => json!({
                "event": "phase",
                "turn": field.turn,
                "player": player.as_ref().map(who),
                "name": program.phases[*phase].name.to_lowercase(),
            }),
            Event::TurnOver(number) => json!({ "event": "turn_over", "number": number }),
            Event::EndOfPlayerTurn(_) | Event::EndOfTurn | Event::Finished(_) => return None,
            Event::GameOver => json!({ "event": "game_over" }),
            Event::Roll { name, player, dice, faces, needing, total } => json!({
                "event": "roll",
                "name": name,
                "player": player.as_ref().map(who),
                "dice": dice.to_string(),
                "faces": faces,
                "total": total,
                "needing": needing.map(figure),
            }),
            Event::RollOff { name, winner } => {
                json!({ "event": "roll_off", "name": name, "winner": who(winner) })
            }
            Event::Row { table, .. } if program.routines[*table].sort != RoutineSort::DiceTable => {
                return None;
            }
            Event::Row { table, row, value } => {
                json!({ "event": "row", "table": call(*table), "row": row + 1, "value": value })
            }
            Event::Choice { player, question, chosen, about, secret, revealed } => json!({
                "event": "choice",
                "player": who(player),
                "question": question,
                "chosen": if chosen.len() > 1 { json!(chosen) } else { json!(chosen.first()) },
                "piece": about.map(|piece| piece.0),
                "secret": secret,
                "revealed": revealed,
            }),
            Event::Place { piece, shape } => standing("place", *piece, shape, None),
            Event::Adjust { piece, shape } => {
                standing("place", *piece, shape, Some(("adjusted", true.into())))
            }
            Event::Move { piece, shape, distance } => {
                standing("move", *piece, shape, Some(("distance", inches(*distance))))
            }
            Event::Act { routine, pieces } => {
                json!({ "event": "act", "name": call(*routine), "pieces": ids(pieces) })
            }
            Event::Forbidden { routine, pieces, rule } => {
                json!({ "event": "forbidden", "name": call(*routine), "pieces": ids(pieces), "rule": title(rule) })
            }
            Event::Fired(rule) if matches!(program.rules[*rule].sort, RuleSort::Tactics(_)) => {
                return None;
            }
            Event::Fired(rule) => json!({ "event": "rule", "title": title(rule) }),
            Event::Engage(one, other) => json!({ "event": "engage", "pieces": [one.0, other.0] }),
            Event::Disengage(piece) => json!({ "event": "disengage", "piece": piece.0 }),
            Event::Attach { piece, host } => {
                json!({ "event": "attach", "piece": piece.0, "host": host.0 })
            }
            Event::Detach(piece) => json!({ "event": "detach", "piece": piece.0 }),
            Event::Reserve(piece) => json!({ "event": "reserve", "piece": piece.0 }),
            Event::Wound { piece, amount, models, culprit } => json!({
                "event": "wound",
                "piece": piece.0,
                "amount": figure(*amount),
                "models": models,
                "culprit": culprit.map(|culprit| culprit.0),
            }),
            Event::Destroy { piece, culprit, .. } => {
                json!({ "event": "destroy", "piece": piece.0, "culprit": culprit.map(|culprit| culprit.0) })
            }
            Event::Withdraw(piece) => json!({ "event": "withdraw", "piece": piece.0 }),
            Event::Restore(piece) => json!({ "event": "restore", "piece": piece.0 }),
            Event::Score { player, rule, amount } => json!({
                "event": "score",
                "player": who(player),
                "objective": rule.as_ref().map(title),
                "amount": self.score_json(*amount),
            }),
            Event::Say(text) => json!({ "event": "say", "text": text }),
            Event::Out(player) => json!({ "event": "out", "player": who(player) }),
            Event::Table(Notice::Arrived(piece)) => json!({ "event": "arrive", "piece": piece.0 }),
            Event::Table(Notice::Rule { rule, prose }) => {
                json!({ "event": "recall", "title": title(rule), "text": prose })
            }
            Event::Table(Notice::Action(name)) => json!({ "event": "action", "name": name }),
            Event::Table(Notice::Prose(text)) => json!({ "event": "prose", "text": text }),
            Event::Table(Notice::Instruction(text)) => {
                json!({ "event": "instruction", "text": text })
            }
            Event::Table(Notice::Reminder(text)) => json!({ "event": "reminder", "text": text }),
            Event::Table(Notice::Ruling(text)) => json!({ "event": "ruling", "text": text }),
            Event::Table(Notice::Refused(_)) | Event::Snapshot(_) | Event::Result(_) => {
                return None;
            }
        })
    }

    pub fn result_json(&self, gist: &Gist, outcome: &Outcome, events: &[Event]) -> Value {
        let by_player = |amounts: &[f64]| -> Value {
            let score =
                |player: PlayerId| (self.player(player), self.score_json(amounts[player.index()]));
            self.program.players().map(score).collect()
        };
        let rows = self.breakdown(events);
        let objectives = rows.iter().map(|row| (row.title.to_owned(), by_player(&row.amounts)));
        json!({
            "winner": outcome.winner().map(|winner| self.player(winner)),
            "reason": gist.reason(outcome),
            "stalemate": outcome.stalemate.is_some(),
            "ranking": outcome.ranking.places.iter().map(|place| place.iter().map(|&it| self.player(it)).collect()).collect::<Vec<Vec<&str>>>(),
            "turns": outcome.turns,
            "scores": by_player(&outcome.scores),
            "margin": outcome.margin.map(|row| self.program.victory.margins[row].title.as_deref().unwrap_or("draw")),
            "first_player": self.player(outcome.first_player),
            "objectives": objectives.collect::<Map<String, Value>>(),
        })
    }

    fn score_json(&self, amount: f64) -> Value {
        if self.program.scores_lengths { inches(amount) } else { figure(amount) }
    }
}

fn standing(event: &str, piece: PieceId, shape: &Shape, extra: Option<(&str, Value)>) -> Value {
    let (centre, facing, (points, radius)) = (shape.centre(), shape.facing(), shape.outline());
    let points: Value =
        points.iter().map(|point| json!([inches(point.x), inches(point.y)])).collect();
    let mut record = json!({
        "event": event,
        "piece": piece.0,
        "x": inches(centre.x),
        "y": inches(centre.y),
        "shape": { "points": points, "radius": inches(radius) },
        "facing": [figure(facing.x), figure(facing.y)],
    });
    if let Some((name, value)) = extra {
        record[name] = value;
    }
    record
}

fn inches(length: f64) -> Value {
    figure(length / INCH)
}

/// To four decimal places, and a whole number without any.
pub fn figure(value: f64) -> Value {
    let rounded = (value * 1e4).round() / 1e4;
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 {
        json!(rounded as i64)
    } else {
        json!(rounded)
    }
}
