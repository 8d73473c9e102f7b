//! Presents through memory that the server shares. minifb copies each picture twice, then sends it down a socket.

use std::fs::File;
use std::os::unix::fs::FileExt;

use glam::UVec2;
use x11rb::connection::Connection;
use x11rb::protocol::shm::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, ImageFormat};

use super::{Server, XResult};

pub struct SharedPicture {
    window: u32,
    depth: u8,
    context: u32,
    /// The server's name for the memory, the memory, and its length.
    segment: Option<(u32, File, usize)>,
    size: UVec2,
}

impl SharedPicture {
    pub fn new(Server { connection, .. }: &Server, window: u32) -> XResult<Self> {
        // A display with a host's name, such as SSH's, cannot pass memory.
        if !std::env::var("DISPLAY")?.starts_with(':') {
            return Err("the display is remote".into());
        }
        let (context, depth) = (connection.generate_id()?, connection.get_geometry(window)?.reply()?.depth);
        connection.create_gc(context, window, &CreateGCAux::new())?.check()?;
        Ok(Self { window, depth, context, segment: None, size: UVec2::ZERO })
    }

    pub fn present(&mut self, server: &Server, pixels: &[u32], size: UVec2) -> XResult<()> {
        let bytes: &[u8] = bytemuck::cast_slice(pixels);
        if let Some((outgrown, ..)) = self.segment.take_if(|(.., length)| *length < bytes.len()) {
            server.connection.shm_detach(outgrown)?;
        }
        let (_, memory, _) = match &mut self.segment {
            Some(segment) => segment,
            empty => {
                let (name, length) = (server.connection.generate_id()?, bytes.len().next_power_of_two());
                let reply = server.connection.shm_create_segment(name, length.try_into()?, false)?.reply()?;
                empty.insert((name, File::from(reply.shm_fd), length))
            }
        };
        memory.write_all_at(bytes, 0)?;
        self.size = size;
        self.repaint(server)
    }

    /// Waits until the server has read the picture, so that the next one cannot tear it.
    pub fn repaint(&self, Server { connection, .. }: &Server) -> XResult<()> {
        let Some((name, ..)) = self.segment else { return Ok(()) };
        let (width, height, format) = (self.size.x.try_into()?, self.size.y.try_into()?, ImageFormat::Z_PIXMAP.into());
        let Self { window, context, depth, .. } = *self;
        connection
            .shm_put_image(window, context, width, height, 0, 0, width, height, 0, 0, depth, format, false, name, 0)?
            .check()?;
        Ok(())
    }
}
