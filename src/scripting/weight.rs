//! Weighs a script's variable each time that it is used.
//!
//! Rhai counts the copying of an array as one operation, and its size limits miss what is stored
//! in a map by key or captured by a closure. Whatever grows does so through a variable, though.

use rhai::{Dynamic, FnPtr};

use super::desk::{Desk, Outcome, Stop};
use super::value::Area;
use crate::effort;
use crate::program::limits;

/// Roughly what each takes in memory, beyond what it holds.
const VALUE: usize = 16;
const BOXED: usize = 48;
const MAP: usize = 400;
const SHAPE: usize = 200;
const GLANCES_TO_A_LETTER: usize = 64;
const BYTES_TO_AN_OPERATION: usize = 128;

pub fn weigh(desk: &Desk, value: &Dynamic, copies: usize) -> Outcome<()> {
    let mut bytes = 0;
    add(value, 0, &mut bytes).map_err(|stop| desk.stop(stop))?;
    match bytes.saturating_mul(copies) {
        bytes if bytes > limits::RHAI_VALUE_BYTES => Err(desk.stop(Stop::TooLarge)),
        bytes => desk.count(bytes / BYTES_TO_AN_OPERATION),
    }
}

fn add(value: &Dynamic, depth: usize, bytes: &mut usize) -> Result<(), Stop> {
    *bytes += VALUE;
    if value.is_int() {
        return Ok(());
    } else if depth > limits::RHAI_VALUE_DEPTH {
        return Err(Stop::TooDeep);
    } else if let Ok(text) = value.as_immutable_string_ref() {
        // Splitting or searching a text takes far longer than copying it.
        effort::spend(GLANCES_TO_A_LETTER * text.len());
        *bytes += text.len();
    } else if let Ok(array) = value.as_array_ref() {
        *bytes += BOXED;
        array.iter().try_for_each(|item| add(item, depth + 1, bytes))?;
    } else if let Ok(map) = value.as_map_ref() {
        *bytes += MAP + map.keys().map(|key| BOXED + key.len()).sum::<usize>();
        map.values().try_for_each(|item| add(item, depth + 1, bytes))?;
    } else if let Ok(blob) = value.as_blob_ref() {
        *bytes += blob.len();
    } else if let Some(closure) = value.read_lock::<FnPtr>() {
        *bytes += BOXED;
        closure.iter_curry().try_for_each(|captured| add(captured, depth + 1, bytes))?;
    } else if value.is_variant() {
        *bytes += BOXED + value.read_lock::<Area>().map_or(0, |area| SHAPE * area.0.parts as usize);
    }
    if *bytes > limits::RHAI_VALUE_BYTES { Err(Stop::TooLarge) } else { Ok(()) }
}
