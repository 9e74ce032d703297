//! Bit streams for stored games, which are billed by the kilobyte.

use bitstream_io::{BigEndian, BitRead, BitReader, BitWrite, BitWriter};
use thiserror::Error;

use crate::{BadSetup, IllegalMove};

/// Bytes that are no packed game: cut short, or holding a value that no game could.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the stored game is damaged")]
pub struct Corrupt;

impl From<BadSetup> for Corrupt {
    fn from(_: BadSetup) -> Self {
        Self
    }
}

impl From<IllegalMove> for Corrupt {
    fn from(_: IllegalMove) -> Self {
        Self
    }
}

const IN_MEMORY: &str = "a Vec takes any write, and callers size each field for its values";

/// The bits needed to tell `count` values apart.
fn width(count: usize) -> u32 {
    count.next_power_of_two().trailing_zeros()
}

/// Writes values in as few bits as they need. [`Unpacker`] reads them in the same order.
pub struct Packer(BitWriter<Vec<u8>, BigEndian>);

impl Packer {
    pub(crate) fn new() -> Self {
        Self(BitWriter::new(Vec::new()))
    }

    /// Writes one bit.
    pub fn flag(&mut self, flag: bool) {
        self.0.write_bit(flag).expect(IN_MEMORY);
    }

    /// Writes a `value` that fits `width` bits.
    pub fn bits(&mut self, width: u32, value: u128) {
        if width > 0 {
            self.0.write_var(width, value).expect(IN_MEMORY);
        }
    }

    /// Writes a `value` below `count`.
    pub fn below(&mut self, count: usize, value: usize) {
        self.bits(width(count), value as u128);
    }

    /// Writes a `value` below `count`, in fewer bits the smaller it is.
    pub fn skewed(&mut self, count: usize, value: usize) {
        for step in 0..(value + 1).min(count - 1) {
            self.flag(step < value);
        }
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.0.byte_align().expect(IN_MEMORY);
        self.0.into_writer()
    }
}

/// Reads what [`Packer`]'s methods of the same names wrote.
pub struct Unpacker<'a>(BitReader<&'a [u8], BigEndian>);

impl<'a> Unpacker<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self(BitReader::new(bytes))
    }

    /// Reads one bit.
    ///
    /// # Errors
    ///
    /// If the bytes have run out.
    pub fn flag(&mut self) -> Result<bool, Corrupt> {
        self.0.read_bit().map_err(|_| Corrupt)
    }

    /// Reads `width` bits.
    ///
    /// # Errors
    ///
    /// If the bytes have run out.
    pub fn bits(&mut self, width: u32) -> Result<u128, Corrupt> {
        if width == 0 { Ok(0) } else { self.0.read_var(width).map_err(|_| Corrupt) }
    }

    /// Reads a value below `count`.
    ///
    /// # Errors
    ///
    /// If the bytes have run out, or the value is not below `count`.
    pub fn below(&mut self, count: usize) -> Result<usize, Corrupt> {
        let value = self.bits(width(count))? as usize;
        if value < count { Ok(value) } else { Err(Corrupt) }
    }

    /// Reads a value below `count` that [`Packer::skewed`] wrote.
    ///
    /// # Errors
    ///
    /// If the bytes have run out.
    pub fn skewed(&mut self, count: usize) -> Result<usize, Corrupt> {
        let mut value = 0;
        while value < count - 1 && self.flag()? {
            value += 1;
        }
        Ok(value)
    }
}
