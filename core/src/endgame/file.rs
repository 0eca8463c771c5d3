//! A table's file: a line with the version, a line that names the rules and the table, the summary,
//! each plane's low and high bytes deflated, and a CRC-32 of it all. Numbers are little-endian.

use std::ops::Range;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::layout::Layout;
use super::pace::{Halt, Pace, Sweep};
use super::table::{Cells, Summary, Table};
use crate::files::version::Format;

const FORMAT: Format = Format { name: "gorgon-endgame", version: 1 };

// What a step costs at most, for each position.
const TO_INFLATE: u64 = 8;
const TO_DEFLATE: u64 = 20;

/// What a file must begin with to be the table of this name under these rules.
pub(super) fn heading(fingerprint: u64, name: &str) -> String {
    format!("{FORMAT}\n{fingerprint:016x} {name}\n")
}

/// Compresses a table, in steps.
#[derive(Default)]
pub(super) struct Writer {
    packed: Vec<[Vec<u8>; 2]>,
    sweep: Sweep,
    is_packed: bool,
}

impl Writer {
    /// Once all is packed: about the length of the file.
    pub(super) fn pack(&mut self, table: &Table, pace: Pace<'_>) -> Result<u64, Halt> {
        let planes = table.layout.planes();
        if !self.is_packed {
            self.packed.resize_with(2 * planes, Default::default);
            self.sweep.run(pace, &mut self.packed, &|index, packed| {
                let Cells { low, high } = &table.planes[index / planes][index % planes];
                pace.step(TO_DEFLATE * (low.len() + high.len()) as u64)?;
                *packed = [low, high].map(|bytes| {
                    if bytes.is_empty() { Vec::new() } else { compress_to_vec(bytes, 1) }
                });
                Ok(())
            })?;
            self.is_packed = true;
        }
        Ok(self.packed.iter().flatten().map(|block| block.len() as u64 + 4).sum())
    }

    pub(super) fn bytes(&self, heading: String, table: &Table) -> Vec<u8> {
        let (Summary { legal, lost, longest, converts }, mut file) =
            (table.summary, heading.into_bytes());
        let rest = [longest.map_or(0, |plies| u64::from(plies) + 1), converts.into()];
        file.extend(
            [legal, lost, rest].as_flattened().iter().flat_map(|number| number.to_le_bytes()),
        );
        for block in self.packed.iter().flatten() {
            file.extend((block.len() as u32).to_le_bytes());
            file.extend(block);
        }
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }
}

/// Expands a table, in steps.
pub(super) struct Reader {
    file: Vec<u8>,
    layout: Layout,
    summary: Summary,
    /// Where each plane's two blocks lie, and what they hold if they are sound.
    planes: Vec<([Range<usize>; 2], Option<Cells>)>,
    sweep: Sweep,
}

impl Reader {
    /// `None` if the file is damaged, or is of another version, game or table.
    pub(super) fn new(file: Vec<u8>, heading: &str, layout: Layout) -> Option<Self> {
        let (body, checksum) = file.split_last_chunk()?;
        let mut rest = body.strip_prefix(heading.as_bytes())?;
        (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then_some(())?;
        let mut numbers = [0; 6];
        for number in &mut numbers {
            *number = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
        }
        let [white, black, white_lost, black_lost, longest, converts] = numbers;
        let summary = Summary {
            legal: [white, black],
            lost: [white_lost, black_lost],
            longest: u32::try_from(longest).ok()?.checked_sub(1),
            converts: converts != 0,
        };
        let mut block = || {
            let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) as usize;
            let start = body.len() - rest.len();
            rest.split_off(..length).map(|_| start..start + length)
        };
        let planes = (0..2 * layout.planes()).map(|_| Some(([block()?, block()?], None)));
        let planes = planes.collect::<Option<_>>()?;
        Some(Self { file, layout, summary, planes, sweep: Sweep::default() })
    }

    pub(super) fn positions(&self) -> u64 {
        self.layout.positions()
    }

    pub(super) fn share_done(&self) -> f64 {
        self.sweep.share()
    }

    /// `None` if a block is not sound.
    pub(super) fn advance(&mut self, pace: Pace<'_>) -> Result<Option<Table>, Halt> {
        let (file, count) = (&self.file, self.layout.size * self.layout.size);
        self.sweep.run(pace, &mut self.planes, &|_, (blocks, cells)| {
            pace.step(TO_INFLATE * count as u64)?;
            let [low, high] = blocks.clone().map(|block| match block.is_empty() {
                true => Some(Vec::new()),
                false => decompress_to_vec_with_limit(&file[block], count)
                    .ok()
                    .filter(|b| b.len() == count),
            });
            *cells = low.zip(high).map(|(low, high)| Cells { low, high });
            Ok(())
        })?;
        let white: Option<Vec<_>> = self.planes.drain(..).map(|(_, cells)| cells).collect();
        Ok(white.map(|mut white| {
            let black = white.split_off(self.layout.planes());
            Table::new(self.layout.clone(), [white, black], self.summary)
        }))
    }
}
