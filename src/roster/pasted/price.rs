//! Finding what a line says that something costs.

/// What the builders call points, in the languages that they write.
const POINTS: [&str; 14] = [
    "pts",
    "pt",
    "points",
    "point",
    "punkte",
    "pkt",
    "pkte",
    "puntos",
    "ptos",
    "punti",
    "pontos",
    "punten",
    "очков",
    "分",
];
const GROUPING: [char; 5] = [',', '.', ' ', '\'', '’'];

/// How a price is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pricing {
    /// `Name (90 points)`, `Name [4 PL, 90pts]: kit`, `Name - 90 pts` or `Name 90/100 pts`.
    Worded,
    /// `Name (90)`.
    Bare,
    /// `Name, kit - 90`.
    Dashed,
}

/// A line that is about one thing and its price.
#[derive(Clone, Debug)]
pub(super) struct Priced {
    pub pricing: Pricing,
    pub name: String,
    pub points: f64,
    pub kit: String,
}

impl Priced {
    pub fn of(text: &str) -> Option<Self> {
        let priced = |pricing, name: &str, points, kit: &str| {
            let name = name.trim_end_matches([' ', '-', '–', '—', '+', ':']).to_owned();
            let kit = kit.trim_start_matches([' ', ':', '|', '-']).to_owned();
            Some(Self { pricing, name, points, kit })
        };
        let mut all = brackets(text);
        if let Some((before, points, after)) =
            all.find_map(|(before, inside, after)| Some((before, listed(inside)?, after)))
        {
            // Anything else after it makes this a sentence, or the middle of a run of options.
            let ends = after.is_empty() || after.starts_with([':', '(', '-', '|', '+']);
            return priced(Pricing::Worded, before, points, after).filter(|_| ends);
        }
        if let Some((before, inside, "")) = brackets(text).last()
            && let Some(points) = figure(inside).filter(|_| before.ends_with(' '))
        {
            return priced(Pricing::Bare, before, points, "");
        }
        if let Some((name, rest)) = text.split_once(" | ") {
            let (price, kit) = rest.split_once(" | ").unwrap_or((rest, ""));
            return priced(Pricing::Worded, name, worded(price)?, kit);
        }
        if let Some((before, limit)) = text.rsplit_once('/')
            && worded(limit).is_some()
        {
            let (name, spent) = before.trim_end().rsplit_once(' ').unwrap_or(("", before));
            return priced(Pricing::Worded, name, figure(spent)?, "");
        }
        let (before, price) = [" - ", " – ", " — "].iter().find_map(|it| text.rsplit_once(it))?;
        let (name, kit) = before.split_once(", ").unwrap_or((before, ""));
        match worded(price) {
            Some(points) => priced(Pricing::Worded, name, points, kit),
            None => priced(Pricing::Dashed, name, figure(price)?, kit),
        }
    }
}

/// The sum of every price in brackets, such as `(20 Points)`, `(+15 pts)` and `(20)`.
pub(super) fn surcharges(text: &str) -> f64 {
    let price = |inside: &str| {
        let inside = inside.trim_start_matches('+');
        worded(inside).or_else(|| figure(inside))
    };
    brackets(text).filter_map(|(_, inside, _)| price(inside)).sum()
}

/// The figure after a label, as in `Total: [98 PL, 1,990pts]` or `TOTAL ARMY POINTS: 1995`.
pub(super) fn stated(value: &str) -> Option<f64> {
    let value = value.trim_matches([' ', '[', ']', '(', ')']);
    listed(value).or_else(|| figure(value.split('/').next()?))
}

/// Each innermost pair of brackets: what is before it, in it and after it.
fn brackets(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let mut open = None;
    text.match_indices(['(', '[', ')', ']']).filter_map(move |(at, mark)| {
        if matches!(mark, "(" | "[") {
            open = Some(at);
            return None;
        }
        let open = open.take()?;
        Some((&text[..open], &text[open + 1..at], text[at + 1..].trim_start()))
    })
}

/// The points among several costs: `4 PL, 1CP, 1,990pts`, or `GF 2000pts` after a game's initials.
fn listed(costs: &str) -> Option<f64> {
    let costs = costs.trim_start_matches(|c: char| c.is_ascii_uppercase());
    costs.split(", ").find_map(worded)
}

/// `90 pts`, or the points spent in `90/100 pts`.
fn worded(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('.');
    let digits = text.trim_end_matches(char::is_alphabetic);
    let word = text[digits.len()..].to_lowercase();
    POINTS.contains(&word.as_str()).then(|| figure(digits.split('/').next()?))?
}

/// No builder prices to a thousandth, so a mark before three digits only groups them.
fn figure(text: &str) -> Option<f64> {
    let mut groups: Vec<&str> = text.trim().split(GROUPING).collect();
    let is_digits = |group: &&str| !group.is_empty() && group.bytes().all(|it| it.is_ascii_digit());
    if !groups.iter().all(is_digits) {
        return None;
    }
    let has_decimals = groups.len() > 1 && groups.last()?.len() < 3 && !text.trim().contains(' ');
    let decimals = if has_decimals { groups.pop()? } else { "0" };
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    format!("{}.{decimals}", groups.concat()).parse().ok().filter(|&it| is_grouped && it < 1e7)
}
