//! A window's pixels, in memory that the server reads directly if it can (the MIT-SHM extension).

use super::server::Server;
use crate::window::event::Size;
use anyhow::Result;
use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use std::fs::File;
use std::sync::Arc;
use x11rb::connection::{Connection, RequestConnection, SequenceNumber};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat, Window};

/// minifb's windows have no other.
const DEPTH: u8 = 24;
/// The most pixels in one request that every server takes.
const BAND: usize = 60_000;

enum Memory {
    Shared(MmapMut, shm::Seg),
    /// For a server on another computer. Sending it costs more than running the machine does.
    Own(Vec<u32>),
}

pub struct Canvas {
    server: Arc<Server>,
    window: Window,
    context: Gcontext,
    size: (u16, u16),
    memory: Memory,
    /// A request that the server answers when it has read the pixels.
    receipt: Option<SequenceNumber>,
}

impl Canvas {
    pub(super) fn new(server: Arc<Server>, window: Window, (width, height): Size) -> Canvas {
        let context = server.connection.generate_id().unwrap_or_default();
        _ = server.connection.create_gc(context, window, &CreateGCAux::new());
        let memory =
            share(&server, width * height).unwrap_or_else(|_| Memory::Own(vec![0; width * height]));
        Canvas {
            server,
            window,
            context,
            size: (width as u16, height as u16),
            memory,
            receipt: None,
        }
    }

    /// Waits until the server has read them, so that one frame cannot tear another.
    pub fn pixels(&mut self) -> &mut [u32] {
        if let Some(receipt) = self.receipt.take() {
            _ = self.server.connection.wait_for_reply_or_error(receipt);
        }
        match &mut self.memory {
            Memory::Shared(memory, _) => bytemuck::cast_slice_mut(memory),
            Memory::Own(pixels) => pixels,
        }
    }

    /// Whether the window has news for the main thread.
    pub fn has_events(&self) -> bool {
        self.server.has_events()
    }

    /// A failure loses only this frame.
    pub fn present(&mut self) {
        self.pixels();
        _ = self.send();
    }

    fn send(&mut self) -> Result<()> {
        let (x, (width, height)) = (&self.server.connection, self.size);
        match &self.memory {
            Memory::Shared(_, segment) => {
                x.send_trait_request_without_reply(shm::PutImageRequest {
                    drawable: self.window,
                    gc: self.context,
                    total_width: width,
                    total_height: height,
                    src_width: width,
                    src_height: height,
                    depth: DEPTH,
                    format: ImageFormat::Z_PIXMAP.into(),
                    shmseg: *segment,
                    ..Default::default()
                })?;
            }
            Memory::Own(pixels) => {
                let row = usize::from(width.max(1));
                let rows = (BAND / row).max(1);
                for (band, top) in pixels.chunks(rows * row).zip((0_usize..).step_by(rows)) {
                    let (height, bytes) = ((band.len() / row) as u16, bytemuck::cast_slice(band));
                    x.put_image(
                        ImageFormat::Z_PIXMAP,
                        self.window,
                        self.context,
                        width,
                        height,
                        0,
                        top as i16,
                        0,
                        DEPTH,
                        bytes,
                    )?;
                }
            }
        }
        let cookie = x.get_input_focus()?;
        self.receipt = Some(cookie.sequence_number());
        // Dropping the cookie would discard its reply.
        std::mem::forget(cookie);
        Ok(x.flush()?)
    }
}

fn share(server: &Server, pixels: usize) -> Result<Memory> {
    let file = File::from(memfd_create("vhw-window", MemfdFlags::CLOEXEC)?);
    file.set_len((pixels.max(1) * size_of::<u32>()) as u64)?;
    // SAFETY: the file has no name, and the only other holder, the server, maps it read-only.
    #[allow(unsafe_code)]
    let memory = unsafe { MmapMut::map_mut(&file)? };
    let segment = server.connection.generate_id()?;
    server.connection.shm_attach_fd(segment, file, true)?.check()?;
    Ok(Memory::Shared(memory, segment))
}

impl Drop for Canvas {
    fn drop(&mut self) {
        self.pixels();
        if let Memory::Shared(_, segment) = self.memory {
            _ = self.server.connection.shm_detach(segment);
        }
        _ = self.server.connection.free_gc(self.context);
    }
}
