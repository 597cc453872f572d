//! Pixels in memory that the X server reads directly (the MIT-SHM extension).

use anyhow::Result;
use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use std::fs::File;
use x11rb::connection::{Connection, RequestConnection, SequenceNumber};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{self, ConnectionExt as _, CreateGCAux, ImageFormat};
use x11rb::rust_connection::RustConnection;

/// It has a connection of its own, so dropping it frees all that it holds in the server.
pub struct SharedImage {
    connection: RustConnection,
    memory: MmapMut,
    segment: shm::Seg,
    window: xproto::Window,
    context: xproto::Gcontext,
    size: (u16, u16),
    depth: u8,
    /// A request that the server answers when it has read the pixels.
    receipt: Option<SequenceNumber>,
}

impl SharedImage {
    /// Fails if the server is on another computer or lacks the extension.
    pub fn new(window: usize, (width, height): (usize, usize)) -> Result<SharedImage> {
        let (window, size) = (window.try_into()?, (width.try_into()?, height.try_into()?));
        let (connection, _) = RustConnection::connect(None)?;
        let depth = connection.get_geometry(window)?.reply()?.depth;
        let file = File::from(memfd_create("vhw-window", MemfdFlags::CLOEXEC)?);
        file.set_len((width * height * size_of::<u32>()) as u64)?;
        // SAFETY: the file has no name, and the only other holder, the server, maps it read-only.
        #[allow(unsafe_code)]
        let memory = unsafe { MmapMut::map_mut(&file)? };
        let (segment, context) = (connection.generate_id()?, connection.generate_id()?);
        connection.shm_attach_fd(segment, file, true)?.check()?;
        connection.create_gc(context, window, &CreateGCAux::new())?.check()?;
        Ok(SharedImage { connection, memory, segment, window, context, size, depth, receipt: None })
    }

    /// Waits until the server has read them, so that one frame cannot tear another.
    pub fn pixels(&mut self) -> &mut [u32] {
        self.await_server();
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    fn await_server(&mut self) {
        if let Some(receipt) = self.receipt.take() {
            _ = self.connection.wait_for_reply_or_error(receipt);
        }
    }

    pub fn present(&mut self) -> Result<()> {
        self.await_server();
        let (width, height) = self.size;
        let request = shm::PutImageRequest {
            drawable: self.window,
            gc: self.context,
            total_width: width,
            total_height: height,
            src_width: width,
            src_height: height,
            depth: self.depth,
            format: ImageFormat::Z_PIXMAP.into(),
            shmseg: self.segment,
            ..Default::default()
        };
        self.connection.send_trait_request_without_reply(request)?.ignore_error();
        let cookie = self.connection.get_input_focus()?;
        self.receipt = Some(cookie.sequence_number());
        // Dropping the cookie would discard its reply.
        std::mem::forget(cookie);
        Ok(self.connection.flush()?)
    }
}
