//! What one caller, or one address, may use.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

/// Enough for 115,200 baud, even if every byte must be doubled.
const BYTES_A_SECOND: u32 = 32 << 10;
const BYTES_AT_ONCE: u32 = 256 << 10;
/// A shorter message counts as this long.
const LEAST_MESSAGE: usize = 64;
const CALLS_A_SECOND: u32 = 2;
/// How often addresses that have stopped calling are forgotten.
const SWEEP: Duration = Duration::from_secs(10);

/// Nothing that holds one of this crate's locks leaves its data half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A leaky bucket, as the time at which it will be empty.
#[derive(Clone, Copy)]
pub struct Bucket(Instant);

impl Bucket {
    pub fn empty() -> Bucket {
        Bucket(Instant::now())
    }

    /// Tells whether there was room.
    fn add(&mut self, amount: u32, leak_a_second: u32, size: u32) -> bool {
        let (now, time) = (Instant::now(), |units| Duration::from_secs(1) * units / leak_a_second);
        let empty = self.0.max(now) + time(amount);
        let fits = empty <= now + time(size);
        if fits {
            self.0 = empty;
        }
        fits
    }

    /// Whether a caller may send a message of this length now.
    pub fn allows_message(&mut self, length: usize) -> bool {
        self.add(length.max(LEAST_MESSAGE) as u32, BYTES_A_SECOND, BYTES_AT_ONCE)
    }
}

/// One subscriber has a whole /64 of IPv6.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// How often each address has called a room lately.
pub struct CallRates {
    at_once: u32,
    buckets: HashMap<IpAddr, Bucket>,
    swept: Instant,
}

impl CallRates {
    pub fn new(at_once: u32) -> CallRates {
        CallRates { at_once, buckets: HashMap::new(), swept: Instant::now() }
    }

    pub fn allow(&mut self, address: IpAddr) -> bool {
        if self.swept.elapsed() > SWEEP {
            self.swept = Instant::now();
            self.buckets.retain(|_, bucket| bucket.0 > self.swept);
        }
        let bucket = self.buckets.entry(subscriber(address)).or_insert_with(Bucket::empty);
        bucket.add(1, CALLS_A_SECOND, self.at_once)
    }
}

/// How many of something each address holds.
#[derive(Clone)]
pub struct Quota {
    most: u32,
    held: Arc<Mutex<HashMap<IpAddr, u32>>>,
}

/// One of them, until it is dropped.
pub struct Share(Quota, IpAddr);

impl Quota {
    pub fn new(most: u32) -> Quota {
        Quota { most, held: Arc::default() }
    }

    pub fn take(&self, address: IpAddr) -> Option<Share> {
        let (address, mut held) = (subscriber(address), lock(&self.held));
        *Some(held.entry(address).or_default()).filter(|count| **count < self.most)? += 1;
        Some(Share(self.clone(), address))
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut held = lock(&self.0.held);
        if let Some(count @ 2..) = held.remove(&self.1) {
            held.insert(self.1, count - 1);
        }
    }
}
