//! Numbers behave as they do on paper: sums of typed decimals are held to exact fractions.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::harness::Command;
use crate::repository;

/// A sum as `.scn` and rhai write it, and what it comes to: a fraction over a positive number.
#[derive(Clone, Debug)]
struct Sum {
    scn: String,
    rhai: String,
    above: BigInt,
    below: BigInt,
}

fn ten_to(power: u32) -> BigInt {
    BigInt::from(10).pow(power)
}

fn decimal(digits: &BigInt, places: u32) -> String {
    let (whole, part) = digits.abs().div_rem(&ten_to(places));
    let sign = if digits.is_negative() { "-" } else { "" };
    format!("{sign}{whole}.{part:0>width$}", part = part.to_string(), width = places as usize)
}

impl Sum {
    fn typed(digits: i64, places: u32, is_percentage: bool) -> Self {
        let (above, hundredths) = (BigInt::from(digits), if is_percentage { 2 } else { 0 });
        let scn = if places == 0 { digits.to_string() } else { decimal(&above, places) };
        Self {
            scn: scn + if is_percentage { "%" } else { "" },
            rhai: decimal(&above, places + hundredths),
            above,
            below: ten_to(places + hundredths),
        }
    }

    fn with(&self, operator: char, other: &Sum) -> Self {
        let (mine, theirs) = (&self.above * &other.below, &other.above * &self.below);
        let (above, below) = match operator {
            '+' => (mine + theirs, &self.below * &other.below),
            '-' => (mine - theirs, &self.below * &other.below),
            '*' => (&self.above * &other.above, &self.below * &other.below),
            _ if theirs.is_zero() => return self.clone(),
            _ => (mine * theirs.signum(), theirs.abs()),
        };
        let scn = format!("({} {operator} {})", self.scn, other.scn);
        Self { scn, rhai: format!("({} {operator} {})", self.rhai, other.rhai), above, below }
    }

    fn order(&self, other: &Sum) -> Ordering {
        (&self.above * &other.below).cmp(&(&other.above * &self.below))
    }

    /// The power of ten of its first digit.
    fn size(&self) -> i32 {
        (self.above.abs() * ten_to(60) / &self.below).to_string().len() as i32 - 61
    }

    /// What must be true of it. `@` stands for the sum.
    fn truths(&self) -> Vec<String> {
        let Sum { above, below, .. } = self;
        let places = (11 - self.size()).clamp(1, 30) as u32;
        let (digits, rest) = (above * ten_to(places)).div_mod_floor(below);
        let near = |step: i32| decimal(&(&digits + step), places);
        if above.is_zero() {
            return vec!["@ == 0".to_owned()];
        }
        let mut truths = vec![format!("@ > {}", near(-1)), format!("@ < {}", near(2))];
        if rest.is_zero() {
            truths.extend(["==", ">=", "<="].map(|test| format!("@ {test} {}", near(0))));
        }
        // Twelve digits cannot tell which side of a half it is, if it is nearer to one than that.
        let (halves, over) = (above * 2_i32).div_mod_floor(below);
        let is_clear = |gap: BigInt| gap * ten_to(11) > above.abs();
        if over.is_zero() || (is_clear(over.clone()) && is_clear(below - &over)) {
            let nearest = (above.abs() * 2_i32 + below) / (below * 2_i32) * above.signum();
            truths.push(format!("floor(@) == {}", halves.div_floor(&2.into())));
            truths.push(format!("ceiling(@) == {}", above.div_ceil(below)));
            truths.push(format!("round(@) == {nearest}"));
        }
        truths
    }
}

fn typed() -> impl Strategy<Value = Sum> {
    let digits = prop_oneof![1..12_i64, 1..200_i64, 1..30_000_i64];
    (digits, 0..3_u32, prop::bool::weighted(0.25))
        .prop_map(|(digits, places, is_percentage)| Sum::typed(digits, places, is_percentage))
}

fn sums() -> impl Strategy<Value = Sum> {
    let sum = typed().prop_recursive(3, 6, 2, |inner| {
        (inner.clone(), prop::sample::select(&['+', '-', '*', '/']), inner)
            .prop_map(|(left, operator, right)| left.with(operator, &right))
    });
    sum.prop_filter("of a modest size", |sum| sum.above.is_zero() || sum.size().abs() < 9)
}

/// The lines of a test in which each claim is made in both languages.
fn claims(sum: &Sum, other: &Sum, by: &Sum) -> Vec<(String, String)> {
    let of_one = sum.truths().into_iter();
    let mut claims: Vec<_> =
        of_one.map(|it| (it.replace('@', &sum.scn), it.replace('@', &sum.rhai))).collect();
    // The same number, come to in two ways, is a tie.
    let there_and_back = sum.with('/', by).with('*', by);
    let spread = by.with('*', &sum.with('+', sum));
    let gathered = by.with('*', sum).with('+', &sum.with('*', by));
    for (left, right) in [(sum, other), (&there_and_back, sum), (&spread, &gathered)] {
        let test = ["<", "==", ">"][(left.order(right) as i8 + 1) as usize];
        let written = |left: &str, right: &str| format!("{left} {test} {right}");
        claims.push((written(&left.scn, &right.scn), written(&left.rhai, &right.rhai)));
    }
    claims
}

#[test]
fn sums_of_typed_decimals_are_right_to_twelve_digits() {
    let mut runner = TestRunner::deterministic();
    for _ in 0..repository::seeds(1).min(40) {
        let mut file = String::from("var one = 1\n");
        for case in 0..150 {
            let (sum, other, by) =
                (sums(), sums(), typed()).new_tree(&mut runner).unwrap().current();
            let (scn, rhai): (Vec<_>, Vec<_>) = claims(&sum, &other, &by).into_iter().unzip();
            // With a variable in it, a sum is worked out in play, and not beforehand.
            let played = sum.truths().into_iter();
            let played = played.map(|it| it.replace('@', &format!("(one * {})", sum.scn)));
            let lines: String =
                scn.into_iter().chain(played).map(|it| format!("expect {it}\n")).collect();
            file += &format!(
                "define rhai_{case}: list of truth rhai {{ [{}] }}\n\
                 test \"{case}\" {{\n{lines}expect rhai_{case} == {:?} }}\n",
                rhai.join(", "),
                vec![true; rhai.len()]
            );
        }
        Command::new("test a.scn").file("a.scn", file).run().stdout_has("150 tests passed");
    }
}

#[test]
fn shares_thirds_and_tenths_come_out_as_on_paper() {
    let file = r#"var tenth = 0.1
define in_rhai: truth rhai { 1.0 / 3 * 3 == 1 && 0.1 + 0.2 == 0.3 && 0.55 * 1500 == 825 }
test "paper" {
  expect 55% * 1500 == 825 and floor(70% * 90) == 63 and ceiling(55% * 100) == 55
  expect 1 / 3 * 3 == 1 and tenth + 0.2 == 0.3 and 0.3 in [tenth * 3] and in_rhai
  expect sum(tenth for n in 1 to 1000) == 100 and "{tenth * 3}" == "0.3"
  expect 999999999999999 != 999999999999998 and 1.00000000001 > 1
  expect best(n for n in [0.3, tenth * 3]) == 0.3 and count(groups(n for n in [0.3, tenth * 3])) == 1
}"#;
    Command::new("test a.scn").file("a.scn", file).run().stdout_has("1 test passed");
}

#[test]
fn three_tenths_scored_one_by_one_tie_with_three_at_once() {
    let file = r#"turns 3
objective "Drip" { score 0.1 at end of turn when player == red }
objective "Lump" { score 0.3 when player == blue }"#;
    let result =
        &Command::new("run a.scn --format json").file("a.scn", file).run().json()["result"];
    assert!(result["winner"].is_null(), "{result}");
    assert_eq!(result["scores"]["red"], result["scores"]["blue"]);
}

#[test]
fn a_number_past_the_limit_is_a_fault() {
    for body in [
        "{ red scores big * big }",
        "{ big += big }",
        "{ big = sum([big, big]) }",
        "{ big = big / 0.001 }",
        "{ repeat 2 { red scores big } }",
        "rhai { big = big * 2; }",
    ] {
        let file =
            format!("var big = 1000000000000000\nrule \"R\" {{ at start of turn 1 {body} }}");
        let output = Command::new("run a.scn -q").file("a.scn", file).status(1).run();
        output.stderr_has("a.scn:2:").stderr_has("thousand million million");
    }
}
