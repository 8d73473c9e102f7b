//! Stands in for `animation` in a web page. With no thread for an encoder, a GIF's frames wait in memory, compressed.

use std::io::{Error, Read, Result, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::shots::{Reel, Shot};
use super::{Settings, gif};
use crate::canvas::{Frame, PendingFrame};
use crate::files::{disk, write_atomically};

const MAX_HELD_BYTES: usize = 500_000_000;

pub struct Animation {
    path: PathBuf,
    settings: Settings,
    length: Option<u64>,
    reel: Reel,
    held: Vec<Held>,
    held_bytes: usize,
}

struct Held {
    size: [u32; 2],
    tiles: Vec<u8>,
    shown_for: Duration,
}

impl Animation {
    pub fn create(path: &Path, settings: &Settings) -> Result<Self> {
        let (reel, held, held_bytes) = Default::default();
        Ok(Self { path: path.to_owned(), settings: settings.clone(), length: None, reel, held, held_bytes })
    }

    pub fn create_loop(path: &Path, settings: &Settings, frames: u64) -> Result<Self> {
        Ok(Self { length: Some(frames), ..Self::create(path, settings)? })
    }

    pub fn push(&mut self, frame: PendingFrame, shown_for: Duration) -> Result<()> {
        if self.held_bytes > MAX_HELD_BYTES {
            return Err(Error::other(format!("a web page holds at most {} MB of frames", MAX_HELD_BYTES / 1_000_000)));
        }
        let Shot { frame, shown_for } = self.reel.admit(frame.wait(), shown_for)?;
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(bytemuck::cast_slice(&frame.tile_pixels()))?;
        let tiles = packer.finish()?;
        self.held_bytes += tiles.capacity();
        self.held.push(Held { size: [frame.width, frame.height], tiles, shown_for });
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.reel.close()?;
        let mut shots = self.held.into_iter().map(|Held { size: [width, height], tiles, shown_for }| {
            let mut tiles = DeflateDecoder::new(&tiles[..]);
            let frame = Frame::from_tiles(width, height, |tile| tiles.read_exact(bytemuck::cast_slice_mut(tile)))?;
            Ok(Shot { frame, shown_for })
        });
        write_atomically(&self.path, |out| gif::write(out, disk::spool()?, &self.settings, self.length, &mut shots))
    }
}
