//! Finds every whole game of a data file, whatever has happened to the bytes between them.

use std::ops::Range;

use super::{
    DataError, ENDS, FIRST_WITH_CHECKSUMS, FIRST_WITH_STARTS, FORMAT, Header, PLY_BYTES, Ply,
    Record,
};
use crate::files::version::VersionError;
use crate::position::Position;

/// How many damaged places a message lists.
const MAX_PLACES: usize = 3;

/// A file whose first line has been read.
pub struct Contents<'a> {
    pub header: Header,
    pub(super) version: u32,
    bytes: &'a [u8],
    header_length: usize,
}

#[derive(Default)]
pub struct Games {
    /// In the order that they were finished.
    pub records: Vec<Record>,
    /// The places in the file that hold no whole game.
    damaged: Vec<Range<usize>>,
    /// The same for its end, if that is only the beginning of a game, or zeros: what a kill, a full
    /// disk or a power cut leaves.
    pub(super) torn: Option<Range<usize>>,
}

impl<'a> Contents<'a> {
    /// `None` if the file ends before its first line does, and so has no game.
    pub fn new(bytes: &'a [u8]) -> Result<Option<Self>, DataError> {
        let written = without_zeros(bytes);
        let begins_as_ours =
            written.iter().zip(FORMAT.name.bytes().chain(*b" ")).all(|(&a, b)| a == b);
        if begins_as_ours && !written.iter().any(u8::is_ascii_control) {
            return Ok(None);
        }
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let (version, mut settings) = FORMAT.read(line).map_err(|error| match error {
            VersionError::Foreign(_) => DataError::Foreign,
            unknown => DataError::Version(unknown),
        })?;
        if version >= FIRST_WITH_CHECKSUMS {
            let (text, checksum) = line.split_at(line.len() - " 00000000".len());
            if checksum != format!(" {:08x}", crc32fast::hash(text)).as_bytes() {
                return Err(DataError::DamagedHeader);
            }
            settings = settings.strip_suffix(checksum).unwrap_or_default();
        }
        let header = serde_json::from_slice(settings).map_err(|_| DataError::DamagedHeader)?;
        Ok(Some(Self { header, version, bytes, header_length: line.len() + 1 }))
    }

    /// `start` is the header's position.
    pub fn games(&self, start: &Position) -> Games {
        let (mut games, mut at) = (Games::default(), self.header_length);
        let (written, length) = (without_zeros(self.bytes).len(), self.bytes.len());
        while at < length {
            let next = (at..written).find_map(|from| Some((from, self.whole_game(from, start)?)));
            let Some((from, (record, end))) = next else {
                let rest = self.bytes.get(at..written).unwrap_or_default();
                match Frame::new(rest, self.version) {
                    None => games.torn = Some(at..length),
                    Some(_) => games.damaged.push(at..length),
                }
                break;
            };
            games.damaged.extend((from > at).then_some(at..from));
            games.records.push(record);
            at = end;
        }
        games
    }

    /// The game that begins at this place, and where it ends.
    fn whole_game(&self, at: usize, start: &Position) -> Option<(Record, usize)> {
        let bytes = &self.bytes[at..];
        let frame = Frame::new(bytes, self.version)?;
        let end = *ENDS.get(usize::from(frame.result))?;
        let own_start = Some(str::from_utf8(frame.fen).ok()?).filter(|fen| !fen.is_empty());
        let plies = Ply::all_in(frame.plies);
        let is_whole = if self.version >= FIRST_WITH_CHECKSUMS {
            let (body, checksum) = bytes[..frame.length].split_last_chunk()?;
            crc32fast::hash(body) == u32::from_le_bytes(*checksum)
        } else {
            // With no checksum, the rules are the test. Zeros read as a game of no moves.
            let first = own_start.map(|fen| Position::from_fen(start.variant(), fen));
            !frame.plies.is_empty()
                && is_playable(first.unwrap_or(Ok(start.clone())).ok()?, plies.iter().copied())
        };
        is_whole.then(|| {
            let own_start = own_start.map(str::to_owned);
            (Record { number: frame.number, end, own_start, plies }, at + frame.length)
        })
    }
}

impl Games {
    /// What was skipped, if anything.
    pub fn warning(&self) -> Option<String> {
        let mut parts = Vec::new();
        if !self.damaged.is_empty() {
            let bytes: usize = self.damaged.iter().map(Range::len).sum();
            let places = self.damaged.iter().take(MAX_PLACES).map(|place| place.start.to_string());
            let more = (self.damaged.len() > MAX_PLACES).then(|| "...".to_owned());
            let places = Vec::from_iter(places.chain(more)).join(", ");
            parts.push(format!("{bytes} damaged bytes (from byte {places})"));
        }
        parts.extend(
            self.torn.as_ref().map(|end| format!("an unfinished end of {} bytes", end.len())),
        );
        let count = self.records.len();
        (!parts.is_empty())
            .then(|| format!("skipped {}; kept {count} whole games", parts.join(" and ")))
    }

    /// Whether it has games, but none that can be read.
    pub fn is_all_damaged(&self) -> bool {
        self.records.is_empty() && !self.damaged.is_empty()
    }
}

/// A game's bytes, cut up by the lengths that they give, and not yet checked.
struct Frame<'a> {
    number: u32,
    result: u8,
    fen: &'a [u8],
    plies: &'a [u8],
    length: usize,
}

impl<'a> Frame<'a> {
    /// `None` if it runs past the end of `bytes`.
    fn new(bytes: &'a [u8], version: u32) -> Option<Self> {
        let counted = |bytes: &'a [u8], size: usize| {
            let (count, rest) = bytes.split_first_chunk()?;
            rest.split_at_checked(usize::from(u16::from_le_bytes(*count)) * size)
        };
        let (number, rest) = bytes.split_first_chunk()?;
        let (&result, rest) = rest.split_first()?;
        let (fen, rest) =
            if version >= FIRST_WITH_STARTS { counted(rest, 1)? } else { (&[][..], rest) };
        let (plies, rest) = counted(rest, PLY_BYTES)?;
        let rest =
            rest.get(if version >= FIRST_WITH_CHECKSUMS { size_of::<u32>() } else { 0 }..)?;
        let (number, length) = (u32::from_le_bytes(*number), bytes.len() - rest.len());
        Some(Self { number, result, fen, plies, length })
    }
}

fn is_playable(mut position: Position, mut plies: impl Iterator<Item = Ply>) -> bool {
    plies.all(|ply| ply.legal_move(&position).map(|mv| position = position.after(mv)).is_some())
}

/// After a power cut, a file can end in zeros.
fn without_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}
