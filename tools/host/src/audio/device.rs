//! The cpal stream, kept on a thread of its own so that a slow or dying device stalls nothing.

use super::feed::Feed;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize,
};
use rtrb::{Consumer, Producer, RingBuffer};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use vhw::host::SAMPLE_RATE;

/// The device is asked to call this often. It usually holds two such periods.
const CALLS_A_SECOND: u32 = 100;
const WATCH: Duration = Duration::from_millis(250);
/// A device that has not asked for sound in this many watches is taken to be unplugged.
const SILENT_WATCHES: u32 = 12;

pub struct Speaker {
    queue: Producer<[i16; 2]>,
    /// Dropping this ends the device's thread.
    _open: Sender<()>,
}

#[derive(Default)]
struct Health {
    called: AtomicBool,
    lost: AtomicBool,
}

impl Speaker {
    /// Opens the default device. If there is none, or it goes away, one warning is printed.
    pub fn open() -> Speaker {
        let ((queue, source), (open, closed)) =
            (RingBuffer::new(SAMPLE_RATE as usize / 2), channel());
        std::thread::spawn(move || keep_playing(source, &closed).map_err(super::warn));
        Speaker { queue, _open: open }
    }

    pub fn play(&mut self, mut sound: impl Iterator<Item = [i16; 2]>) {
        // The queue is full only if nothing is taking from it.
        _ = sound.try_for_each(|sample| self.queue.push(sample));
    }
}

/// A device that goes away gives place to whichever is the default then.
fn keep_playing(source: Consumer<[i16; 2]>, closed: &Receiver<()>) -> Result<(), &'static str> {
    // Without this, ALSA prints eight lines when there is no card.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();
    let (feed, health) =
        (Arc::new(Mutex::new(Feed::new(source, SAMPLE_RATE))), Arc::new(Health::default()));
    let mut stream = Some(start(&feed, &health).ok_or("no audio device could be opened")?);
    let (mut silent_watches, mut warned) = (0, false);
    while closed.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
        silent_watches = if health.called.swap(false, Relaxed) { 0 } else { silent_watches + 1 };
        if health.lost.swap(false, Relaxed) || silent_watches >= SILENT_WATCHES {
            drop(stream.take());
            stream = start(&feed, &health);
            silent_watches = 0;
            if stream.is_none() && !std::mem::replace(&mut warned, true) {
                super::warn("the audio device has gone away");
            }
        }
    }
    Ok(())
}

fn start(feed: &Arc<Mutex<Feed>>, health: &Arc<Health>) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let mut config = supported.config();
    // A default buffer can be seconds long.
    let period = config.sample_rate / CALLS_A_SECOND;
    config.buffer_size = BufferSize::Fixed(match *supported.buffer_size() {
        SupportedBufferSize::Range { min, max } => period.min(max).max(min),
        SupportedBufferSize::Unknown => period,
    });
    let build = match supported.sample_format() {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I64 => build::<i64>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U64 => build::<u64>,
        SampleFormat::F64 => build::<f64>,
        _ => build::<f32>,
    };
    feed.lock().ok()?.set_rate(config.sample_rate);
    let stream = build(&device, config, feed.clone(), health.clone())?;
    stream.play().ok().map(|()| stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    feed: Arc<Mutex<Feed>>,
    health: Arc<Health>,
) -> Option<Stream> {
    let (channels, witness) = (usize::from(config.channels).max(1), health.clone());
    let fill = move |buffer: &mut [T], _: &cpal::OutputCallbackInfo| {
        health.called.store(true, Relaxed);
        // Nothing else holds it while a stream plays.
        let Ok(mut feed) = feed.lock() else { return };
        feed.adjust(buffer.len() / channels);
        for frame in buffer.chunks_mut(channels) {
            let [left, right] = feed.next();
            let values =
                if channels == 1 { [f32::midpoint(left, right), 0.0] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = T::from_sample(values.get(channel).copied().unwrap_or(0.0));
            }
        }
    };
    // Other errors come in hundreds through ALSA's Pulse plug-in while the sound is fine.
    let complain = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated) {
            witness.lost.store(true, Relaxed);
        }
    };
    device.build_output_stream(config, fill, complain, None).ok()
}
