//! The chance of each row of a scenario's dice tables, and of each length of game.

use super::record::{Chance, OfScenario, Row, Table, outcomes};
use super::{SHORT, histogram, percentage};
use crate::diagnostic::Span;
use crate::dice::{Fraction, Odds};
use crate::program::dice_table::{DiceTable, dice_tables};
use crate::program::{Period, Program, dice_table};
use crate::text::WIDTH;
use crate::text::figures::columns;
use crate::text::terminal::{Ink, harmless, wrapped};
use crate::text::wording::{counted, number, spoken};

pub struct ScenarioOdds<'a> {
    pub program: &'a Program,
}

impl ScenarioOdds<'_> {
    pub fn text(&self, ink: Ink) -> String {
        let mut text = ink.heading(&self.program.title);
        text += &format!("\n{}{}", ink.heading("Game length"), self.length_text());
        let tables = self.tables();
        for table in &tables {
            let whose = if table.library { ", from the library" } else { "" };
            let title = format!("Table {}, on {}{whose}", spoken(table.name), self.dice_of(table));
            text += &format!("\n{}{}", ink.heading(&title), self.table_text(table));
        }
        text + match tables.is_empty() {
            true => "\nIt has no dice tables.\n",
            false => "\nA table's chances are for one roll, with nothing added to it.\n",
        }
    }

    pub fn record(&self) -> OfScenario {
        let tables = self.tables().into_iter().map(|table| {
            let chances = self.chances(&table).unwrap_or_default();
            let rows = table.rows.iter().enumerate().map(|(index, row)| Row {
                row: dice_table::key(self.program, row).to_owned(),
                chance: Chance::of(chances.get(index)),
            });
            let (dice, rows) = (self.dice_of(&table), rows.collect());
            Table { name: table.name.to_owned(), dice, library: table.library, rows }
        });
        let length = self.length();
        OfScenario {
            format: 1,
            scenario: self.program.title.clone(),
            mean: length.as_ref().map(|length| length.mean().to_f64()),
            outcomes: length.map_or(Vec::new(), |length| outcomes(&length, |turns| turns)),
            cut_short_by: self.early_ends(),
            tables: tables.collect(),
        }
    }

    /// The scenario's own first.
    fn tables(&self) -> Vec<DiceTable<'_>> {
        let mut tables: Vec<DiceTable> = dice_tables(self.program).collect();
        tables.sort_by_key(|table| table.library);
        tables
    }

    fn dice_of(&self, table: &DiceTable) -> String {
        let dice = self.program.constant_dice(table.dice);
        dice.map_or_else(|| self.written(table.dice.span), |dice| dice.to_string())
    }

    fn written(&self, span: Span) -> String {
        self.program.sources.text(span).split_whitespace().collect::<Vec<&str>>().join(" ")
    }

    /// By row, and last of a roll that no row takes; or why they are not known.
    fn chances(&self, table: &DiceTable) -> Result<Vec<Fraction>, &'static str> {
        let dice =
            self.program.constant_dice(table.dice).ok_or("Its dice are not known until play.")?;
        let odds = Odds::of(&dice).map_err(|_| "Its dice are too large for exact odds.")?;
        let rows = odds.map(|total| {
            let key = total as f64 * dice.unit.unwrap_or(1) as f64;
            let row =
                table.rows.iter().position(|row| (row.band.least..=row.band.most).contains(&key));
            row.unwrap_or(table.rows.len()) as i64
        });
        Ok((0..=table.rows.len() as i64).map(|row| rows.chance(row..=row)).collect())
    }

    fn table_text(&self, table: &DiceTable) -> String {
        let chances = match self.chances(table) {
            Ok(chances) => chances,
            Err(why) => return format!("  {why}\n"),
        };
        let labels = table.rows.iter();
        let labels = labels
            .map(|row| (dice_table::key(self.program, row), dice_table::gist(self.program, row)));
        let missed = chances.last().filter(|chance| !chance.is_zero());
        let labels = labels.chain(missed.map(|_| ("other", "no row, which is a fault".to_owned())));
        let rows = labels.zip(&chances).map(|((key, gist), chance)| {
            let exact = Some(chance.to_string()).filter(|fraction| fraction.len() <= SHORT);
            vec![key.to_owned(), percentage(chance), exact.unwrap_or_default(), gist]
        });
        columns(&rows.collect::<Vec<Vec<String>>>(), |column| column < 3).join("\n") + "\n"
    }

    /// What `turns` gives, unless it is unlimited.
    fn length(&self) -> Option<Odds> {
        let turns = &self.program.turns;
        let further = Odds::of_run(6, &turns.then_on);
        turns.count.map(|count| further.map(|further| further + i64::from(count)))
    }

    /// The victory lines that can end a game before its last turn is over.
    fn early_ends(&self) -> Vec<String> {
        let conditions = self.program.victory.conditions.iter();
        let early = conditions.filter(|each| {
            each.moment.is_none_or(|moment| !moment.end || moment.period != Period::Game)
        });
        early.map(|condition| self.written(condition.span)).collect()
    }

    fn length_text(&self) -> String {
        let words = |words: &str| wrapped(&harmless(words), WIDTH, "  ", "  ");
        let (length, early) = (self.length(), self.early_ends());
        let turns = |turns: i64| counted(turns as usize, "turn");
        let mut text = match &length {
            None => words("The turns are unlimited."),
            Some(length) if length.least() == length.most() => {
                words(&(turns(length.least()) + "."))
            }
            Some(length) => {
                let mean = format!("The mean is {} turns.", number(length.mean().to_f64()));
                histogram::draw(length, &turns) + words(&mean).as_str()
            }
        };
        if !early.is_empty() {
            text += &words(match length {
                None => "Play decides the length, which `scenario simulate` measures:",
                Some(_) => "Play can cut that short, and `scenario simulate` measures how often:",
            });
            text.extend(early.iter().map(|line| wrapped(&harmless(line), WIDTH, "    ", "      ")));
        }
        text
    }
}
