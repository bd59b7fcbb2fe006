//! What the records that are written as JSON share.

use serde::{Serialize, Serializer};

/// A whole number is written without a decimal point.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
#[expect(missing_docs)]
pub enum Figure {
    Whole(i64),
    Decimal(f64),
}

impl From<Figure> for f64 {
    fn from(figure: Figure) -> f64 {
        match figure {
            Figure::Whole(whole) => whole as f64,
            Figure::Decimal(decimal) => decimal,
        }
    }
}

impl Figure {
    pub(crate) fn exact(value: f64) -> Self {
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

impl<T> Named<T> {
    /// The value that has this name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
