//! What the records that are written as JSON share.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// A whole number is written without a decimal point.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Figure {
    Whole(i64),
    Decimal(f64),
}

impl Figure {
    pub fn exact(value: f64) -> Self {
        let is_whole = value.fract() == 0.0 && value.abs() < 1e18;
        if is_whole { Self::Whole(value as i64) } else { Self::Decimal(value) }
    }
}

/// To four decimal places.
pub fn figure(value: f64) -> Figure {
    let rounded = (value * 1e4).round() / 1e4;
    if rounded.abs() < 1e15 { Figure::exact(rounded) } else { Figure::Decimal(rounded) }
}

/// An object whose keys are users' names, in order.
#[derive(Clone, Debug)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

pub fn value(record: impl Serialize) -> Value {
    serde_json::to_value(record).expect("a record's keys are text")
}
