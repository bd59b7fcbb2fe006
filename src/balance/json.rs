//! The balance report for programs.

use serde_json::{Map, Value, json};

use super::fairness::Advantage;
use super::share::Share;
use super::{Balance, Variant};
use crate::program::{RuleSort, dice_table};
use crate::simulation::Results;

impl Balance<'_> {
    pub fn json(&self) -> Value {
        let head = json!({
            "format": 1,
            "scenario": self.first().program.title,
            "seed": self.seed,
            "interrupted": self.interrupted,
        });
        if !self.is_varied() {
            return joined(head, self.first().json(self.seed));
        }
        let variants = self.variants.iter().map(|variant| {
            let options = variant.options.iter().map(|(name, value)| (name.clone(), json!(value)));
            let change = (variant.tally.changes.pairs > 0).then(|| {
                variant.by_player(|player| {
                    let (change, (low, high)) = variant.change(player);
                    json!({ "rate": rounded(change), "low": rounded(low), "high": rounded(high) })
                })
            });
            let head =
                json!({ "options": options.collect::<Map<String, Value>>(), "change": change });
            joined(head, variant.json(self.seed))
        });
        joined(head, json!({ "games": self.games(), "variants": variants.collect::<Value>() }))
    }
}

impl Variant<'_> {
    fn json(&self, first_seed: u64) -> Value {
        let (tally, names) = (self.tally, self.names());
        let scores =
            |means: &[f64]| self.by_player(|player| json!(rounded(self.in_units(means[player]))));
        let objectives = self.objectives().into_iter();
        let objectives = objectives
            .map(|(title, means)| json!({ "title": title, "mean_scores": scores(&means) }));
        let lengths =
            tally.lengths.iter().map(|(turns, games)| json!({ "turns": turns, "games": games }));
        let endings = self.endings().into_iter().map(|(ending, games)| {
            json!({
                "winner": ending.winner.map(|winner| names.player(winner)),
                "reason": self.gist.why(ending.reason, ending.winner),
                "margin": self.margin(ending),
                "stalemate": ending.stalemate,
                "stopped_by": ending.ended_by.map(|place| self.gist.condition(place, None)),
                "games": games,
            })
        });
        let faults = self.faults(first_seed).into_iter().map(|group| {
            json!({
                "games": group.fault.games,
                "seed": group.seed,
                "other_bot": group.rival,
                "command": group.command,
                "diagnostic": group.fault.diagnostic.json(&self.program.sources),
            })
        });
        let advantages = self.studies.map(|studies| {
            let [first_turn, edges, armies] = self.advantages(studies).map(advantage);
            json!({ "first_turn": first_turn, "edges": edges, "armies": armies })
        });
        let dissenters = self.dissenters();
        let rivals = self.rivals().map(|(name, results)| {
            let head = json!({ "bot": name, "changes_verdict": dissenters.contains(&name) });
            joined(head, self.results(results))
        });
        let rest = json!({
            "bots": self.by_player(|player| json!(self.bots[player])),
            "mean_scores": scores(&self.mean_scores()),
            "mean_turns": rounded(tally.mean_turns()),
            "stalemates": tally.stalemates(),
            "went_first": self.by_player(|player| json!(tally.openers[player])),
            "advantages": advantages,
            "other_bots": rivals.collect::<Value>(),
            "objectives": objectives.collect::<Value>(),
            "lengths": lengths.collect::<Value>(),
            "endings": endings.collect::<Value>(),
            "rules": self.rules_json(),
            "tables": self.tables_json(),
            "fault_groups": faults.collect::<Value>(),
        });
        joined(self.results(&tally.results), rest)
    }

    fn results(&self, results: &Results) -> Value {
        json!({
            "games": results.games(),
            "wins": self.by_player(|player| json!(results.wins[player])),
            "draws": results.draws,
            "faults": results.faulty(),
            "win_rates": self.by_player(|player| share(results.share(results.wins[player]))),
            "draw_rate": share(results.share(results.draws)),
            "favoured": results.favoured().map(|player| &self.program.sides[player].name),
        })
    }

    fn rules_json(&self) -> Value {
        let rules = self.rules().map(|each| {
            json!({
                "title": each.rule.title,
                "kind": match each.rule.sort {
                    RuleSort::Rule => "rule",
                    RuleSort::Objective => "objective",
                    RuleSort::Tactics(_) => "tactics",
                },
                "library": each.library,
                "prose_only": !each.simulated,
                "games": each.usage.games,
                "times": each.usage.times,
                "faults": each.usage.faulty,
            })
        });
        rules.collect()
    }

    fn tables_json(&self) -> Value {
        let tables = self.tables().map(|(table, usage)| {
            let rows = table.rows.iter().zip(usage).map(|(row, usage)| {
                let key = dice_table::key(self.program, row);
                json!({ "row": key, "games": usage.games, "times": usage.times, "faults": usage.faulty })
            });
            json!({ "name": table.name, "library": table.library, "rows": rows.collect::<Value>() })
        });
        tables.collect()
    }

    fn by_player(&self, value: impl Fn(usize) -> Value) -> Value {
        Value::Object(
            self.players().map(|(player, name)| (name.to_owned(), value(player))).collect(),
        )
    }
}

fn advantage(advantage: Advantage) -> Value {
    match advantage {
        Err(why) => json!({ "method": null, "reason": why }),
        Ok(measured) => {
            let rates =
                measured.shares().map(|(name, rate)| joined(json!({ "name": name }), share(rate)));
            json!({
                "method": if measured.swapped { "swap" } else { "chance" },
                "games": measured.comparison.games,
                "favoured": measured.favoured(),
                "win_rates": rates.collect::<Value>(),
            })
        }
    }
}

fn share(share: Share) -> Value {
    let (low, high) = share.interval();
    json!({ "rate": rounded(share.rate), "low": rounded(low), "high": rounded(high) })
}

/// To six decimal places, which is finer than any number of games can tell.
pub(super) fn rounded(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6 + 0.0
}

/// The fields of two objects.
fn joined(mut head: Value, rest: Value) -> Value {
    if let (Value::Object(head), Value::Object(rest)) = (&mut head, rest) {
        head.extend(rest);
    }
    head
}
