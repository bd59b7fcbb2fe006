//! From a program to the words of its sheet.

use std::collections::BTreeSet;

use super::map::Map;
use super::{Block, Cell, Grid, Section, Sheet, Units};
use crate::analysis::{Effects, Part, Summaries, View};
use crate::diagnostic::FileId;
use crate::dice::Stream;
use crate::english::{Wording, band};
use crate::geometry::INCH;
use crate::program::{
    Body, PlayerId, Program, RoutineId, RoutineSort, Row, RuleId, RuleSort, VariableSort, Verdict,
};
use crate::simulation::SetUp;
use crate::text::wording::{capitalised, joined, number, spoken};

/// Writes the sheet of one program.
pub struct Author<'a> {
    pub(super) program: &'a Program,
    pub(super) wording: Wording<'a>,
    /// All that a game can come to, which is what the sheet shows.
    pub(super) reach: Effects,
    pub(super) scorers: BTreeSet<Part>,
    pub(super) units: Units,
}

impl<'a> Author<'a> {
    pub fn new(wording: Wording<'a>, units: Units) -> Self {
        let program = wording.program;
        let game = Summaries::of_game(program, View::Chosen);
        Self { program, wording, reach: game.whole(), scorers: game.scorers(), units }
    }

    /// Whether a table or a zone belongs on the sheet.
    pub(super) fn shows(&self, id: RoutineId) -> bool {
        let program = self.program;
        let is_own = !program.in_library(program.routines[id].span);
        self.reach.runs(id)
            || (is_own && self.reach.may_run(program, id))
            || program.left_to_prose.contains(&id)
    }

    /// The set-ups have found [`Self::places`]. The first is drawn, and the rest show what varies.
    pub fn sheet(&self, set_ups: &[SetUp]) -> Sheet {
        let (program, map) = (self.program, Map::new(self, set_ups));
        let mut sections = vec![
            Section { title: "Forces", blocks: self.forces() },
            Section { title: "Set-up", blocks: self.steps() },
            Section { title: "Pieces and places", blocks: self.pieces() },
            Section { title: "Special rules", blocks: self.rules() },
            Section { title: "Game length", blocks: self.length() },
            Section { title: "Scoring", blocks: self.objectives() },
            Section { title: "Victory", blocks: self.victory() },
        ];
        sections.retain(|section| !section.blocks.is_empty());
        let overview = self.units.convert(&self.wording.prose(&program.overview));
        Sheet {
            title: program.title.clone(),
            credit: program.credit.clone(),
            overview: overview.lines().map(str::to_owned).collect(),
            facts: self.facts(),
            map,
            sections,
            cards: self.cards(),
            footer: self.footer(),
        }
    }

    pub(super) fn paragraphs(&self, name: Option<&str>, text: &str) -> Vec<Block> {
        let mut name = name.map(str::to_owned);
        let text = self.units.convert(text.trim());
        let lines = text.split('\n').filter(|line| name.is_some() || !line.is_empty());
        let lines: Vec<String> = lines.map(str::to_owned).collect();
        lines
            .into_iter()
            .map(|text| Block::Paragraph { number: None, name: name.take(), text })
            .collect()
    }

    pub(super) fn grid(
        &self,
        title: Option<String>,
        headings: Vec<String>,
        rows: Vec<Vec<String>>,
    ) -> Block {
        let convert = |text: &String| self.units.convert(&text.replace('\n', " "));
        let rows =
            rows.iter().map(|row| row.iter().map(convert).map(Cell::Text).collect()).collect();
        Block::Grid(Grid { title, headings: headings.iter().map(convert).collect(), rows })
    }

    pub(super) fn side(&self, side: PlayerId) -> String {
        capitalised(&spoken(&self.program.sides[side].name))
    }

    pub(super) fn routines(&self) -> impl Iterator<Item = RoutineId> + use<> {
        (0..self.program.routines.len()).map(RoutineId::new)
    }

    pub(super) fn rules_of(&self, sort: RuleSort) -> impl Iterator<Item = RuleId> + use<'a> {
        let rules = &self.program.rules;
        (0..rules.len()).map(RuleId::new).filter(move |&id| rules[id].sort == sort)
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let (program, turns) = (self.program, &self.program.turns);
        let sides = [program.board.width, program.board.depth];
        let in_feet =
            self.units == Units::Inches && sides.iter().all(|side| side % (12.0 * INCH) == 0.0);
        let side = |side: f64| {
            if in_feet { format!("{}'", side / INCH / 12.0) } else { self.units.length(side) }
        };
        let length = match (turns.count, turns.then_on.len()) {
            (None, _) => "See “Game length”".to_owned(),
            (Some(count), 0) => number(count.into()),
            (Some(count), more) => format!("{count} to {}", count as usize + more),
        };
        let players = program.players().map(|player| self.side(player));
        let phases = program.phase_order.iter().map(|&phase| spoken(&program.phases[phase].name));
        let phases: Vec<String> = phases.collect();
        let mut facts = vec![
            ("Board", sides.map(side).join(" × ")),
            ("Players", joined(players, "and")),
            ("Turns", length),
        ];
        facts.extend((phases.len() > 1).then(|| ("Phases", capitalised(&phases.join(", ")))));
        facts
    }

    fn forces(&self) -> Vec<Block> {
        let (program, mut blocks) = (self.program, Vec::new());
        let chart = |player: PlayerId| -> (Vec<String>, Vec<String>) {
            let slots = program.sides[player].force.iter();
            slots.map(|(role, count)| (capitalised(&self.wording.tag(*role)), band(count))).unzip()
        };
        let mut charts: Vec<_> = (program.players())
            .map(|player| (Some(capitalised(&self.wording.player(player))), chart(player)))
            .collect();
        if charts.iter().all(|(_, chart)| *chart == charts[0].1) {
            charts.truncate(1);
            charts
                .iter_mut()
                .for_each(|(player, _)| *player = Some("Units in each army".to_owned()));
        }
        for (player, (roles, counts)) in charts.into_iter().filter(|(_, it)| !it.0.is_empty()) {
            blocks.push(match roles.len() {
                ..=5 => self.grid(player, roles, vec![counts]),
                _ => {
                    let rows = roles.into_iter().zip(counts).map(|(role, count)| vec![role, count]);
                    self.grid(player, vec!["Role".into(), "Units".into()], rows.collect())
                }
            });
        }
        blocks
    }

    fn steps(&self) -> Vec<Block> {
        let steps = self.program.steps.iter().enumerate().flat_map(|(index, step)| {
            let mut blocks = self.paragraphs(Some(&step.title), &self.wording.step(step));
            if let Some(Block::Paragraph { number, .. }) = blocks.first_mut() {
                *number = Some(index + 1);
            }
            blocks
        });
        steps.collect()
    }

    fn rules(&self) -> Vec<Block> {
        let (program, mut blocks) = (self.program, Vec::new());
        let rules = self
            .rules_of(RuleSort::Rule)
            .map(|id| (program.rules[id].title.clone(), self.wording.rule(id)));
        let mut entries: Vec<(String, String)> = rules.collect();
        let steps = program.steps.iter().map(|step| self.wording.step(step));
        let mut said: String = steps
            .chain(self.rules_of(RuleSort::Objective).map(|id| self.wording.rule(id)))
            .collect();
        said.extend(entries.iter().map(|(_, text)| text.as_str()));
        // Prose in a phase, or in a procedure that takes the place of the ruleset's.
        for id in self.routines().filter(|&id| self.reach.runs(id)) {
            let routine = &program.routines[id];
            let name = match routine.sort {
                _ if program.in_library(routine.span) => continue,
                RoutineSort::Phase => format!("The {} phase", spoken(&routine.name)),
                RoutineSort::Procedure if id == program.roots.take_turn => "The turn".to_owned(),
                RoutineSort::Procedure => capitalised(&spoken(&routine.name)),
                _ => continue,
            };
            if self.wording.is_told(id, &said) {
                continue;
            }
            let text = self.wording.introduction(id);
            said += &text;
            entries.push((name, text));
        }
        for (name, text) in entries.iter().filter(|(_, text)| !text.is_empty()) {
            blocks.extend(self.paragraphs(Some(name), text));
        }
        for id in self.routines() {
            let Body::Table { rows, .. } = &program.routines[id].body else { continue };
            if self.shows(id) {
                let row = |row: &Row| vec![band(&row.band), self.wording.row(id, &row.body)];
                let headings = vec![capitalised(&self.wording.table_key(id)), "Result".to_owned()];
                let title = capitalised(&format!("{} table", self.wording.table_name(id)));
                blocks.push(self.grid(Some(title), headings, rows.iter().map(row).collect()));
                blocks.extend(self.paragraphs(None, &self.wording.introduction(id)));
            }
        }
        blocks
    }

    fn verdicts(&self, endings: bool) -> Vec<String> {
        let lines = self.program.victory.conditions.iter();
        let lines = lines.filter(|line| (line.verdict == Verdict::Ends) == endings);
        lines.map(|line| self.wording.verdict(line)).filter(|it| !it.is_empty()).collect()
    }

    fn length(&self) -> Vec<Block> {
        let mut said = self.verdicts(true);
        if self.program.turns.count.is_some() || said.is_empty() {
            said.insert(0, self.wording.game_length());
        }
        self.paragraphs(None, &said.join(" "))
    }

    fn objectives(&self) -> Vec<Block> {
        let (program, mut blocks) = (self.program, Vec::new());
        for id in self.rules_of(RuleSort::Objective) {
            let (rule, mut text) = (&program.rules[id], self.wording.rule(id));
            if text.is_empty() {
                continue;
            }
            let lower = text.to_lowercase();
            let mut words = lower.split(|letter: char| !letter.is_alphabetic());
            let says_when =
                words.any(|word| ["end", "ends", "start", "times", "turn"].contains(&word));
            let scorings =
                program.scorings.iter().filter(|it| it.rule == id && self.wording.applies(it));
            let mut times: Vec<String> =
                scorings.map(|it| self.wording.moment(&it.moment)).collect();
            times.dedup();
            if !says_when && !times.is_empty() {
                text += &format!(" Scored {}.", joined(times, "and"));
            }
            let caps = program.caps.iter().filter(|cap| cap.rules == [id]);
            let limits: Vec<String> = caps.map(|cap| self.wording.limit(cap)).collect();
            if !limits.is_empty() {
                text += &format!(" At most {}.", joined(limits, "and"));
            }
            blocks.extend(self.paragraphs(Some(&rule.title), &text));
        }
        let is_told = |rules: &[RuleId]| matches!(rules, [only] if program.rules[*only].sort == RuleSort::Objective);
        let shared = program.caps.iter().filter(|cap| !is_told(&cap.rules));
        let shared: Vec<String> = shared.map(|cap| self.wording.cap(cap)).collect();
        if !shared.is_empty() {
            blocks.extend(self.paragraphs(Some("Limits"), &shared.join(" ")));
        }
        blocks
    }

    fn victory(&self) -> Vec<Block> {
        let victory = &self.program.victory;
        let mut said = match victory.prose.is_empty() {
            true => [self.verdicts(false), vec![self.wording.decider()]].concat(),
            false => vec![self.wording.prose(&victory.prose)],
        };
        let names_ties = said.concat().split(|it: char| !it.is_alphabetic()).any(|word| {
            ["tie", "ties", "tied", "draw", "drawn", "level"].contains(&&word.to_lowercase()[..])
        });
        said.extend(
            (!said.concat().to_lowercase().contains("win"))
                .then(|| self.wording.decider())
                .filter(|_| !victory.prose.is_empty()),
        );
        said.extend((!names_ties).then(|| self.wording.ties()));
        let mut blocks = self.paragraphs(None, &said.join(" "));
        if !victory.margins.is_empty() {
            let key = if self.program.players().count() == 1 { "Score" } else { "Lead" };
            let rows = victory.margins.iter().map(|row| {
                vec![band(&row.band), capitalised(row.title.as_deref().unwrap_or("draw"))]
            });
            blocks.push(self.grid(None, vec![key.to_owned(), "Result".to_owned()], rows.collect()));
        }
        blocks
    }

    /// The scenario's own options, and any of the library's that have been changed.
    fn footer(&self) -> String {
        let program = self.program;
        let options = program.variables.iter().filter_map(|variable| {
            let (VariableSort::Option(_), Some(value)) = (&variable.sort, &variable.initial) else {
                return None;
            };
            let is_own =
                !program.in_library(variable.span) || !program.in_library(value.value.span);
            is_own.then(|| format!("{} {}", spoken(&variable.name), self.wording.value(value)))
        });
        let options = options.collect::<Vec<String>>().join(", ");
        let listed =
            if options.is_empty() { options.clone() } else { format!("Options: {options}. ") };
        format!("{}Rules {:06x}.", self.units.convert(&listed), self.hash(&options) % 0xff_fffd)
    }

    /// Of the board, the options and the files' words, but not their layout, comments or armies.
    fn hash(&self, options: &str) -> u64 {
        let (program, board) = (self.program, self.program.board);
        let armies: Vec<FileId> =
            program.sides.iter().flat_map(|side| &side.army).map(|it| it.span.file).collect();
        let files =
            (0..program.sources.count() as u32).map(FileId).filter(|it| !armies.contains(it));
        let files =
            files.map(|file| program.sources.get(file)).filter(|it| !it.name.starts_with("--set"));
        let lines = files
            .flat_map(|file| file.text.lines())
            .filter(|it| !it.trim_start().starts_with("//"));
        let mut words: String = lines.flat_map(str::split_whitespace).collect();
        words += &format!("{options}{}x{}", board.width, board.depth);
        Stream::name(&words)
    }
}
