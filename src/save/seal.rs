//! Each line of a save ends with a checksum of itself and of every line before it, so that a line
//! which is changed, lost or moved is noticed.

use serde::Serialize;
use serde::de::DeserializeOwned;

const OPENING: &str = ",\"sum\":\"";
/// The opening, eight hex digits, a quote and a brace.
const LENGTH: usize = OPENING.len() + 10;

/// The CRC-32 of the lines so far, each taken up to its `sum`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seal(u32);

impl Seal {
    fn ending_for(&mut self, body: &[u8]) -> String {
        let mut sum = crc32fast::Hasher::new_with_initial(self.0);
        sum.update(body);
        self.0 = sum.finalize();
        format!("{OPENING}{:08x}\"}}", self.0)
    }

    /// A record as the next line.
    pub fn close(&mut self, record: &impl Serialize) -> String {
        let mut line = serde_json::to_string(record).expect("a record is plain data");
        line.pop();
        line += &self.ending_for(line.as_bytes());
        line + "\n"
    }

    /// The record on the next line, or what is wrong with it.
    pub fn open<T: DeserializeOwned>(&mut self, line: &[u8]) -> Result<T, String> {
        let line = line.trim_ascii_end();
        if !Self::is_whole(line) {
            return Err("it is not a whole line of a saved game".to_owned());
        }
        let (body, ending) = line.split_at(line.len() - LENGTH);
        if self.ending_for(body).as_bytes() != ending {
            return Err("it has been changed, or a line before it is missing".to_owned());
        }
        serde_json::from_slice(line).map_err(|_| "this version cannot read it".to_owned())
    }

    pub fn is_whole(line: &[u8]) -> bool {
        let ending = line.len().checked_sub(LENGTH).map(|start| &line[start..]);
        ending.is_some_and(|ending| {
            ending.starts_with(OPENING.as_bytes()) && ending.ends_with(b"\"}")
        })
    }
}
