//! Checks a table's file, since the decoders follow its sizes and indexes wherever they point.
//!
//! A file is a header, then each part's code book, index, block sizes and blocks, and a checksum.
//! There is a part for each side to move that is stored and, with pawns, for each of four files.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::men::{Material, PAWN, Sides, sides_listed};

/// Larger tables would take too long to read at every start.
const MOST_PIECES_FOR_INDEXES: u32 = 5;
const MOST_PIECES_FOR_BLOCKS: u32 = 4;

const CHECKSUM_BYTES: u64 = 16;
/// In a symbol's second half, it marks one that is a value and not a pair.
const NO_SYMBOL: usize = 0xfff;
const LONGEST_SYMBOL: u64 = 256;
/// The flags of a part.
const HAS_MAPS: u8 = 2;
const HAS_WIDE_MAPS: u8 = 16;
const IS_CONSTANT: u8 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Wdl,
    Dtz,
}

impl Table {
    pub(super) fn with_extension(extension: &str) -> Option<Self> {
        [("rtbw", Self::Wdl), ("rtbz", Self::Dtz)].iter().find(|e| e.0 == extension).map(|e| e.1)
    }

    pub(super) fn magic(self) -> [u8; 4] {
        match self {
            Self::Wdl => [0x71, 0xe8, 0x23, 0x5d],
            Self::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
        }
    }
}

fn incomplete() -> io::Error {
    io::Error::other("it is incomplete; download it again")
}

fn damaged() -> io::Error {
    io::Error::other("it is damaged; download it again")
}

fn require(holds: bool) -> io::Result<()> {
    holds.then_some(()).ok_or_else(damaged)
}

pub(super) fn check(path: &Path, table: Table, sides: Sides) -> io::Result<()> {
    let (mut reader, ending) = (Reader::open(path)?, Material::new(sides));
    if reader.bytes(4)? != table.magic() {
        return Err(io::Error::other("it is not a Syzygy table"));
    }
    let sizes = read_sizes(&mut reader, table, sides)?;
    let parts = sizes.into_iter().map(|positions| Part::read(&mut reader, table, positions));
    let mut parts = parts.collect::<io::Result<Vec<_>>>()?;
    if table == Table::Dtz {
        parts.iter().try_for_each(|part| skip_maps(&mut reader, part.flags))?;
        reader.align(2)?;
    }
    parts.retain(|part| part.flags & IS_CONSTANT == 0);

    let lists = parts.iter().map(|part| 6 * part.index_entries() + 2 * part.listed_blocks);
    let blocks = parts.iter().map(|part| part.blocks << part.block_bits);
    let start = reader.offset + lists.sum::<u64>();
    if blocks.fold(start, |end, bytes| end.next_multiple_of(64) + bytes) > reader.end {
        return Err(incomplete());
    }
    if ending.pieces() > MOST_PIECES_FOR_INDEXES {
        return Ok(());
    }
    let indexes = parts.iter().map(|part| reader.bytes(6 * part.index_entries()));
    let indexes = indexes.collect::<io::Result<Vec<_>>>()?;
    let counts = parts.iter().map(|part| reader.words(part.listed_blocks));
    let counts = counts.collect::<io::Result<Vec<_>>>()?;
    for ((part, index), counts) in parts.iter().zip(indexes).zip(counts) {
        part.check_index(&index, &counts)?;
        if ending.pieces() <= MOST_PIECES_FOR_BLOCKS {
            reader.align(64)?;
            for &count in &counts[..part.blocks as usize] {
                let block = reader.bytes(1 << part.block_bits)?;
                require(part.decodes_to(&block, count + 1))?;
            }
        }
    }
    Ok(())
}

struct Reader {
    file: BufReader<File>,
    offset: u64,
    /// Where the checksum begins.
    end: u64,
}

impl Reader {
    fn open(path: &Path) -> io::Result<Self> {
        let length = path.metadata()?.len();
        if length % 64 != CHECKSUM_BYTES || length < 64 {
            return Err(incomplete());
        }
        let (mut file, end) = (File::open(path)?, length - CHECKSUM_BYTES);
        let mut checksum = [0; CHECKSUM_BYTES as usize];
        file.seek(SeekFrom::Start(end))?;
        file.read_exact(&mut checksum)?;
        file.rewind()?;
        // Some programs make the whole file first, and fill it as it arrives.
        match checksum.iter().all(|&byte| byte == 0) {
            true => Err(incomplete()),
            false => Ok(Self { file: BufReader::new(file), offset: 0, end }),
        }
    }

    fn bytes(&mut self, count: u64) -> io::Result<Vec<u8>> {
        self.offset += count;
        if self.offset > self.end {
            return Err(incomplete());
        }
        let mut bytes = vec![0; count as usize];
        self.file.read_exact(&mut bytes).map(|()| bytes)
    }

    fn number(&mut self, bytes: u64) -> io::Result<u64> {
        Ok(little_endian(&self.bytes(bytes)?))
    }

    fn words(&mut self, count: u64) -> io::Result<Vec<u64>> {
        Ok(self.bytes(2 * count)?.chunks(2).map(little_endian).collect())
    }

    fn align(&mut self, multiple: u64) -> io::Result<()> {
        self.bytes(self.offset.next_multiple_of(multiple) - self.offset).map(drop)
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The number of positions in each part.
fn read_sizes(reader: &mut Reader, table: Table, sides: Sides) -> io::Result<Vec<u64>> {
    let pawns = sides.iter().filter(|side| side[PAWN] > 0).count();
    let has_both_sides = table == Table::Wdl && sides[0] != sides[1];
    let flags = reader.number(1)?;
    require(table == Table::Dtz || (flags & 1 != 0) == has_both_sides)?;
    let mut sizes = Vec::new();
    for file in 0..if pawns > 0 { 4 } else { 1 } {
        let orders = reader.bytes(pawns.max(1) as u64)?;
        let pieces = reader.bytes(Material::new(sides).pieces().into())?;
        for shift in [0, 4].into_iter().take(1 + usize::from(has_both_sides)) {
            let half = |bytes: &[u8]| Vec::from_iter(bytes.iter().map(|byte| byte >> shift & 15));
            let (orders, pieces) = (half(&orders), half(&pieces));
            require(sides_listed(&pieces) == Some(sides))?;
            let groups = placements(&pieces, pawns, file);
            let is_in_range = orders.iter().all(|&order| usize::from(order) < groups.len());
            require(is_in_range && orders.get(1) != orders.first())?;
            sizes.push(groups.into_iter().product());
        }
    }
    reader.align(2).map(|()| sizes)
}

/// The ways to place each group of `pieces`, of which the first `pawn_groups` are pawns.
fn placements(pieces: &[u8], pawn_groups: usize, file: u64) -> Vec<u64> {
    let choose = |from: u64, count: u64| (0..count).fold(1, |ways, i| ways * (from - i) / (i + 1));
    let alike = |pieces: &[u8]| Vec::from_iter(pieces.chunk_by(u8::eq).map(|run| run.len() as u64));
    let (mut placed, first) = match alike(pieces) {
        // The leading pawn is on `file`, and its like no nearer to the edge.
        runs if pawn_groups > 0 => {
            (runs[0], (0..6).map(|rank| choose(47 - 12 * file - 2 * rank, runs[0] - 1)).sum())
        }
        _ if pieces.iter().filter(|a| pieces.iter().filter(|b| a == b).count() == 1).count()
            > 2 =>
        {
            (3, 31_332)
        }
        _ => (2, 462),
    };
    let mut groups = vec![first];
    for count in alike(&pieces[placed as usize..]) {
        let squares = if groups.len() < pawn_groups { 48 } else { 64 };
        groups.push(choose(squares - placed, count));
        placed += count;
    }
    groups
}

/// A table of distances may list them, for each of four results, and store their places in the list.
fn skip_maps(reader: &mut Reader, flags: u8) -> io::Result<()> {
    let width = if flags & HAS_WIDE_MAPS == 0 { 1 } else { 2 };
    for _ in 0..if flags & HAS_MAPS == 0 { 0 } else { 4 } {
        reader.align(width)?;
        let count = reader.number(width)?;
        reader.bytes(width * count)?;
    }
    Ok(())
}

/// Values in a canonical Huffman code, each of whose symbols is a value or a pair of symbols.
#[derive(Default)]
struct Part {
    flags: u8,
    positions: u64,
    block_bits: u64,
    /// The index has an entry for every `1 << span_bits` positions.
    span_bits: u64,
    blocks: u64,
    /// With those that only pad the index.
    listed_blocks: u64,
    /// For each length of code, shortest first: that length, its lowest code and its first symbol.
    codes: Vec<(u32, u64, u64)>,
    /// By symbol: how many values it stands for, and whether all are in range. Unused ones are not.
    symbols: Vec<(u64, bool)>,
}

impl Part {
    fn read(reader: &mut Reader, table: Table, positions: u64) -> io::Result<Self> {
        let flags = reader.number(1)? as u8;
        let is_value = |value: usize| match table {
            Table::Wdl => value % 256 < 5,
            Table::Dtz => value < 256 || flags & (HAS_MAPS | HAS_WIDE_MAPS) != HAS_MAPS,
        };
        if flags & IS_CONSTANT != 0 {
            require(is_value(reader.number(1)? as usize))?;
            return Ok(Self { flags, ..Self::default() });
        }
        let (block_bits, span_bits) = (reader.number(1)?, reader.number(1)?);
        let (padding, blocks) = (reader.number(1)?, reader.number(4)?);
        let (longest, shortest) = (reader.number(1)?, reader.number(1)?);
        require(block_bits < 24 && (1..32).contains(&span_bits))?;
        require((1..=longest).contains(&shortest) && longest < 64)?;

        let firsts = reader.words(longest - shortest + 1)?;
        require(firsts.is_sorted_by(|shorter, longer| shorter >= longer))?;
        let mut codes = vec![(longest as u32, 0, firsts[firsts.len() - 1])];
        for &first in firsts.iter().rev().skip(1) {
            let (length, lowest, longer_first) = codes[0];
            codes.insert(0, (length - 1, (lowest + first - longer_first) / 2, first));
        }
        let count = reader.number(2)?;
        require(count <= NO_SYMBOL as u64)?;
        let halves =
            |bytes: &[u8]| [0, 12].map(|shift| (little_endian(bytes) >> shift) as usize & 0xfff);
        let pairs = Vec::from_iter(reader.bytes(3 * count)?.chunks(3).map(halves));
        reader.bytes(count % 2)?;
        let value =
            |&[first, second]: &[usize; 2]| (second == NO_SYMBOL).then(|| (1, is_value(first)));
        let mut known = Vec::from_iter(pairs.iter().map(value));
        let symbols = (0..pairs.len()).map(|symbol| expand(&pairs, &mut known, symbol, 0));
        let symbols = symbols.collect::<Option<_>>().ok_or_else(damaged)?;
        let listed_blocks = blocks + padding;
        Ok(Self { flags, positions, block_bits, span_bits, blocks, listed_blocks, codes, symbols })
    }

    fn index_entries(&self) -> u64 {
        self.positions.div_ceil(1 << self.span_bits)
    }

    /// An entry gives the block and the place in it of the middle position of its span. `counts` are
    /// the blocks' numbers of values, less one.
    fn check_index(&self, index: &[u8], counts: &[u64]) -> io::Result<()> {
        let mut starts = vec![0];
        counts.iter().for_each(|count| starts.push(starts[starts.len() - 1] + count + 1));
        require(starts[self.blocks as usize] == self.positions)?;
        require(index.chunks(6).zip(0..).all(|(entry, number)| {
            let start = starts[..counts.len()].get(little_endian(&entry[..4]) as usize);
            let middle = (2 * number + 1) << (self.span_bits - 1);
            start.is_some_and(|start| start + little_endian(&entry[4..]) == middle)
        }))
    }

    /// Whether `block` holds so many values. Its last symbol may run past them.
    fn decodes_to(&self, block: &[u8], values: u64) -> bool {
        let padded = [block, &[0; 16]].concat();
        let (mut bit, mut found) = (0, 0);
        while found < values && bit < 8 * block.len() {
            let Some(&window) = padded[bit / 8..].first_chunk() else { return false };
            let ahead = (u128::from_be_bytes(window) << (bit % 8) >> 64) as u64;
            let symbol = self.codes.iter().find_map(|&(length, lowest, first)| {
                Some((length, first + (ahead >> (64 - length)).checked_sub(lowest)?))
            });
            let Some((length, symbol)) = symbol else { return false };
            let Some((count, true)) = self.symbols.get(symbol as usize) else { return false };
            (bit, found) = (bit + length as usize, found + count);
        }
        found >= values && bit <= 8 * block.len()
    }
}

/// Works out an entry of [`Part::symbols`]. `None` if the pairs lead nowhere, or in a circle.
fn expand(
    pairs: &[[usize; 2]],
    known: &mut [Option<(u64, bool)>],
    symbol: usize,
    depth: usize,
) -> Option<(u64, bool)> {
    let &[first, second] = pairs.get(symbol).filter(|_| depth <= LONGEST_SYMBOL as usize)?;
    if known[symbol].is_none() {
        let first = expand(pairs, known, first, depth + 1)?;
        let second = expand(pairs, known, second, depth + 1)?;
        let count = first.0.saturating_add(second.0);
        known[symbol] = Some((count, first.1 && second.1 && count <= LONGEST_SYMBOL));
    }
    known[symbol]
}
