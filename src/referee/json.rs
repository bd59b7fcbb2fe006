//! The dialogue as JSON, a record to a line. Programs are built on these names: rename none.

use serde_json::{Value, json};

use super::Referee;
use super::sitting::Item;
use crate::battle::Names;
use crate::english::Wording;
use crate::protocol::battlefield::Battlefield;
use crate::protocol::{Event, Form, Notice};
use crate::text::json::value;

impl Referee {
    pub fn opening_json(&self, save: &str) -> Value {
        let program = self.program();
        let players: Vec<&str> =
            program.players().map(|player| &program.sides[player].name[..]).collect();
        json!({ "event": "start", "format": 1, "scenario": program.title, "seed": self.seed, "players": players, "save": save })
    }

    /// Each event from a position on, and then the result if there is one.
    pub fn json(&self, from: usize) -> Vec<Value> {
        let (program, events) = (self.program(), self.events());
        let names = Names::new(&Battlefield::after(program, &events));
        let (mut field, mut records) = (Battlefield::after(program, &[]), Vec::new());
        for (at, item) in self.sitting.items.iter().enumerate() {
            let Item::Event(event) = item else { continue };
            records.extend(
                (at >= from)
                    .then(|| match event {
                        Event::Piece { piece, member } if piece.index() >= field.pieces().len() => {
                            Some(json!({
                                "event": "piece",
                                "piece": piece.0,
                                "name": program.blueprints[member.blueprint].title,
                                "owner": member.owner.map(|owner| names.player(owner)),
                            }))
                        }
                        Event::Table(Notice::Rule { rule, prose }) if prose.is_empty() => {
                            let prose = Wording::new(&self.rulebook).rule(*rule);
                            names.event_record(
                                &Event::Table(Notice::Rule { rule: *rule, prose }),
                                &field,
                            ).map(value)
                        }
                        Event::Result(outcome) => Some(
                            json!({ "result": names.result_record(&self.gist(), outcome, &events) }),
                        ),
                        _ => names.event_record(event, &field).map(value),
                    })
                    .flatten(),
            );
            field.apply(event);
        }
        // A program knows that it must answer by this field, so no event may have it.
        for record in records.iter_mut().filter_map(Value::as_object_mut) {
            record.shift_remove("question");
        }
        records
    }

    pub fn question_json(&self) -> Option<Value> {
        let (query, sides) = (self.question()?, &self.program().sides);
        let (kind, options) = match &query.form {
            Form::Next => ("next", json!([])),
            Form::Roll { .. } | Form::RollOff { .. } => ("roll", json!([])),
            Form::Choice(menu) if menu.least == 0 && menu.most > 1 => {
                ("pieces", json!(menu.options))
            }
            Form::Choice(menu) => ("choice", json!(menu.options)),
            Form::Number => ("number", json!([])),
            Form::Length => ("length", json!([])),
            Form::Truth => ("truth", json!(["yes", "no"])),
        };
        let mut record = json!({
            "question": query.text,
            "kind": kind,
            "options": options,
            "player": query.player.map(|player| &sides[player].name),
            "secret": query.secret,
        });
        match &query.form {
            Form::Roll { dice, .. } => record["dice"] = json!(dice.to_string()),
            Form::RollOff { rollers, .. } => {
                record["rollers"] =
                    rollers.iter().map(|&(player, _)| &sides[player].name[..]).collect();
            }
            Form::Choice(menu) => {
                (record["least"], record["most"]) = (json!(menu.least), json!(menu.most))
            }
            _ => {}
        }
        Some(record)
    }
}
