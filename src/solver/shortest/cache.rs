//! The large tables on disk: a header, then for each pattern a CRC-32 and its bits.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use rayon::prelude::*;

use super::tables::Tables;

/// Changes whenever the split or the numbering of entries does.
const HEADER: &[u8] = b"slidesaw pattern tables 1\n";
const FILE_NAME: &str = "fifteen.tables";
const CHECKSUM_BYTES: usize = 4;

/// Fills blank tables from the cache. Any difference from what [`write`] wrote is an error.
pub(super) fn read(folder: &Path, tables: &mut Tables) -> io::Result<()> {
    let path = folder.join(FILE_NAME);
    let mut file = File::open(&path)?;
    let mut header = [0; HEADER.len()];
    file.read_exact(&mut header)?;
    let length: usize =
        tables.patterns.iter().map(|pattern| CHECKSUM_BYTES + pattern.bits.len()).sum();
    if header != HEADER || file.metadata()?.len() != (HEADER.len() + length) as u64 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    for pattern in &mut tables.patterns {
        let mut checksum = [0; CHECKSUM_BYTES];
        file.read_exact(&mut checksum)?;
        if read_in_parallel(&path, file.stream_position()?, &mut pattern.bits)?.to_le_bytes()
            != checksum
        {
            return Err(io::ErrorKind::InvalidData.into());
        }
        file.seek_relative(pattern.bits.len() as i64)?;
    }
    Ok(())
}

/// Reading takes longer than most searches, so all cores share it. Returns the checksum.
fn read_in_parallel(path: &Path, offset: u64, bytes: &mut [u8]) -> io::Result<u32> {
    const CHUNK: usize = 2 << 20;
    let sums = bytes.par_chunks_mut(CHUNK).enumerate().map(|(index, chunk)| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset + (index * CHUNK) as u64))?;
        file.read_exact(chunk)?;
        let mut sum = crc32fast::Hasher::new();
        sum.update(chunk);
        Ok(sum)
    });
    let mut total = crc32fast::Hasher::new();
    sums.collect::<io::Result<Vec<_>>>()?.iter().for_each(|sum| total.combine(sum));
    Ok(total.finalize())
}

/// Replaces the cached tables. The partial file has a fixed name and a lock, so a second writer
/// backs off and an interrupted one leaves nothing that the next does not reuse.
pub(super) fn write(folder: &Path, tables: &Tables) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join("fifteen.lock"))?;
    lock.try_lock()?;
    let partial = folder.join("fifteen.partial");
    let written = File::create(&partial).and_then(|mut file| {
        file.write_all(HEADER)?;
        tables.patterns.iter().try_for_each(|pattern| {
            file.write_all(&crc32fast::hash(&pattern.bits).to_le_bytes())?;
            file.write_all(&pattern.bits)
        })
    });
    written.and_then(|()| fs::rename(&partial, folder.join(FILE_NAME))).inspect_err(|_| {
        let _ = fs::remove_file(&partial);
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_intact_file_is_read() {
        let blank = || Tables::small("3x4".parse().unwrap(), 11).unwrap();
        let built = blank().built(&|| false).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let mut loaded = blank();
        assert!(read(folder.path(), &mut loaded).is_err(), "missing");

        write(folder.path(), &built).unwrap();
        read(folder.path(), &mut loaded).unwrap();
        assert!(loaded.patterns.iter().zip(&built.patterns).all(|(a, b)| a.bits[..] == b.bits[..]));

        let path = folder.path().join(FILE_NAME);
        let intact = fs::read(&path).unwrap();
        let flipped = |index: usize| {
            let mut bytes = intact.clone();
            bytes[index] ^= 1;
            bytes
        };
        let truncated = intact[..intact.len() - 1].to_vec();
        for damaged in [flipped(HEADER.len() - 2), flipped(intact.len() / 2), truncated] {
            fs::write(&path, damaged).unwrap();
            assert!(read(folder.path(), &mut blank()).is_err());
        }
    }
}
