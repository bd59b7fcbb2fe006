//! Numbers as spreadsheets in different countries write them.

use crate::roster::text;

/// Reads `120`, `12.5`, `12,5`, `1 250`, `1.250,5` or `120 pts`, or says how to write it.
pub(super) fn read(cell: &str) -> Result<f64, String> {
    let plainly = || "write a plain number, such as 20".to_owned();
    let lower = cell.to_lowercase();
    let suffixes = ["points", "pts", "pt", "models", "model"];
    let written = suffixes.iter().find_map(|it| lower.strip_suffix(it)).unwrap_or(&lower).trim();
    let marks: Vec<&str> = written.matches([' ', '\'', ',', '.']).collect();
    let mut groups: Vec<&str> = written.split([' ', '\'', ',', '.']).collect();
    if !groups.iter().all(|group| is_digits(group)) {
        return Err(plainly());
    }
    let has_decimals = match marks[..] {
        ["," | "."] if groups[1].len() == 3 && groups[0].len() <= 3 && groups[0] != "0" => {
            let (whole, rest) = (groups[0], groups[1]);
            let decimals = rest.strip_suffix('0').map_or(format!("{rest}0"), str::to_owned);
            return Err(format!(
                "that is thousands in some countries and a decimal in others: \
                 write {whole}{rest} or {whole}.{decimals}"
            ));
        }
        [ref earlier @ .., last @ ("," | ".")] => !earlier.contains(&last),
        _ => false,
    };
    let decimals = if has_decimals { groups.pop() } else { None };
    if groups[1..].iter().any(|thousands| thousands.len() != 3) {
        return Err(plainly());
    }
    let number = format!("{}.{}", groups.concat(), decimals.unwrap_or("0")).parse().ok();
    number.filter(|&number| text::is_modest(number)).ok_or_else(plainly)
}

/// Turns the stat `4,5"` into `4.5"`, and leaves anything else as it is.
pub(super) fn with_decimal_point(stat: &str) -> String {
    let number = stat.trim_end_matches(|c: char| !c.is_ascii_digit());
    match number.split_once(',') {
        Some((whole, part)) if is_digits(whole) && is_digits(part) && part.len() < 3 => {
            stat.replacen(',', ".", 1)
        }
        _ => stat.to_owned(),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_country_writes_the_same_number() {
        for written in ["1250.5", "1250,50", "1,250.5", "1.250,5", "1 250,5", "1'250.5 Pts"] {
            assert_eq!(read(written), Ok(1250.5), "{written}");
        }
        assert_eq!(read("1,250,000"), Ok(1_250_000.0));
        assert_eq!(read("0,125"), Ok(0.125));
    }

    #[test]
    fn what_could_be_two_numbers_or_none_is_refused() {
        assert!(read("1,250").unwrap_err().ends_with("write 1250 or 1.25"));
        for written in ["1.250", "", "ten", "-5", "1,2,3", "10 20", "5-10", "1e9", "inf", "5."] {
            assert!(read(written).is_err(), "{written}");
        }
    }

    #[test]
    fn only_a_decimal_comma_is_changed_in_a_stat() {
        assert_eq!(with_decimal_point("4,5\""), "4.5\"");
        assert_eq!(with_decimal_point("3+,4+"), "3+,4+");
        assert_eq!(with_decimal_point("1,2,3"), "1,2,3");
    }
}
