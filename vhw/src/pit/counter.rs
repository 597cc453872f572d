//! One counter of the 8254. It skips the clocks on which it only counts down.

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    TerminalCount,
    OneShot,
    Rate,
    SquareWave,
    SoftwareStrobe,
    HardwareStrobe,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Low,
    High,
    Both,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Waiting for a count or a trigger.
    Stopped,
    /// The next clock loads the counting element.
    Loading,
    Counting,
    /// A one-shot mode is past its terminal count, and wraps without touching OUT.
    Spent,
}

#[derive(Clone)]
pub(super) struct Counter {
    /// The low six bits of the control word.
    control: u8,
    /// The count register, once a whole count has been written since the control word.
    register: Option<u16>,
    low_written: Option<u8>,
    reading_high: bool,
    latched_count: Option<u16>,
    latched_status: Option<u8>,
    null_count: bool,
    gate: bool,
    out: bool,
    phase: Phase,
    /// The counting element, in binary. In mode 3, the clocks left in this half of the wave.
    element: u32,
    /// The count last loaded.
    period: u32,
    clock: u64,
    pulses: u64,
}

impl Counter {
    pub fn running(control: u8, count: u16, gate: bool) -> Counter {
        Counter {
            control,
            register: Some(count),
            low_written: None,
            reading_high: false,
            latched_count: None,
            latched_status: None,
            null_count: false,
            gate,
            out: true,
            phase: Phase::Loading,
            element: 0,
            period: 0,
            clock: 0,
            pulses: 0,
        }
    }

    fn mode(&self) -> Mode {
        match self.control >> 1 & 7 {
            0 => Mode::TerminalCount,
            1 => Mode::OneShot,
            2 | 6 => Mode::Rate,
            3 | 7 => Mode::SquareWave,
            4 => Mode::SoftwareStrobe,
            _ => Mode::HardwareStrobe,
        }
    }

    fn access(&self) -> Access {
        match self.control >> 4 {
            1 => Access::Low,
            2 => Access::High,
            _ => Access::Both,
        }
    }

    fn bcd(&self) -> bool {
        self.control & 1 == 1
    }

    fn modulus(&self) -> u32 {
        if self.bcd() { 10_000 } else { 0x10000 }
    }

    fn periodic(&self) -> bool {
        matches!(self.mode(), Mode::Rate | Mode::SquareWave)
    }

    pub fn out(&self) -> bool {
        self.out
    }

    pub fn pulses(&self) -> u64 {
        self.pulses
    }

    /// The counting element as a program reads it.
    fn count(&self) -> u16 {
        let mut count = self.element;
        if self.mode() == Mode::SquareWave && self.phase == Phase::Counting {
            // An odd count is loaded less one, and stays high for a clock after it runs out.
            count = 2 * (count - u32::from(self.out && self.period & 1 == 1));
        }
        count %= self.modulus();
        if self.bcd() {
            count = (0..4).map(|digit| (count / 10u32.pow(digit) % 10) << (4 * digit)).sum();
        }
        count as u16
    }

    pub fn set_control(&mut self, control: u8) {
        self.stop();
        self.control = control & 0x3F;
        (self.register, self.low_written, self.reading_high) = (None, None, false);
        (self.latched_count, self.latched_status) = (None, None);
        self.null_count = true;
        self.out = self.mode() != Mode::TerminalCount;
    }

    fn stop(&mut self) {
        if self.mode() == Mode::SquareWave && self.phase == Phase::Counting {
            self.element *= 2;
        }
        self.phase = Phase::Stopped;
    }

    pub fn write(&mut self, value: u8) {
        let mode = self.mode();
        if mode == Mode::TerminalCount {
            (self.phase, self.out) = (Phase::Stopped, false);
        }
        let bytes = match (self.access(), self.low_written.take()) {
            (Access::Low, _) => [value, 0],
            (Access::High, _) => [0, value],
            (Access::Both, Some(low)) => [low, value],
            (Access::Both, None) => return self.low_written = Some(value),
        };
        let first = self.register.replace(u16::from_le_bytes(bytes)).is_none();
        self.null_count = true;
        if matches!(mode, Mode::TerminalCount | Mode::SoftwareStrobe) || (self.periodic() && first)
        {
            self.phase = Phase::Loading;
        }
    }

    pub fn latch_count(&mut self) {
        self.latched_count = self.latched_count.or(Some(self.count()));
    }

    pub fn latch_status(&mut self) {
        let status = u8::from(self.out) << 7 | u8::from(self.null_count) << 6 | self.control;
        self.latched_status.get_or_insert(status);
    }

    pub fn read(&mut self) -> u8 {
        if let Some(status) = self.latched_status.take() {
            return status;
        }
        let [low, high] = self.latched_count.unwrap_or(self.count()).to_le_bytes();
        let is_high = self.access() == Access::High || self.reading_high;
        self.reading_high = self.access() == Access::Both && !is_high;
        if !self.reading_high {
            self.latched_count = None;
        }
        if is_high { high } else { low }
    }

    pub fn set_gate(&mut self, high: bool) {
        let rising = high && !self.gate;
        self.gate = high;
        let triggered = !matches!(self.mode(), Mode::TerminalCount | Mode::SoftwareStrobe);
        if rising && triggered && self.register.is_some() {
            self.stop();
            self.phase = Phase::Loading;
        } else if !high && self.periodic() {
            self.stop();
            self.out = true;
        }
    }

    fn enabled(&self) -> bool {
        let ungated = matches!(self.mode(), Mode::OneShot | Mode::HardwareStrobe);
        matches!(self.phase, Phase::Counting | Phase::Spent) && (self.gate || ungated)
    }

    fn strobing(&self) -> bool {
        !self.out && matches!(self.mode(), Mode::SoftwareStrobe | Mode::HardwareStrobe)
    }

    /// How many clocks will pass on which it at most counts down; `None` if all of them.
    fn quiet_clocks(&self) -> Option<u64> {
        if self.phase == Phase::Loading || self.strobing() {
            return Some(0);
        }
        let margin = if self.mode() == Mode::Rate { 2 } else { 1 };
        (self.enabled() && self.phase == Phase::Counting)
            .then(|| self.element.saturating_sub(margin).into())
    }

    fn count_down(&mut self, clocks: u64) {
        self.clock += clocks;
        if !self.enabled() {
            return;
        }
        let (element, modulus) = (u64::from(self.element), u64::from(self.modulus()));
        self.element = match element.checked_sub(clocks) {
            Some(left) => left,
            None => (element + modulus - clocks % modulus) % modulus,
        } as u32;
    }

    fn load(&mut self) {
        let mut count = u32::from(self.register.unwrap_or(0));
        if self.bcd() {
            count = (0..4).map(|digit| (count >> (4 * digit) & 15) * 10u32.pow(digit)).sum();
        }
        let square = self.mode() == Mode::SquareWave;
        if count == 0 || (square && count == 1) {
            count += self.modulus();
        }
        self.period = count;
        self.element = if square { (count + u32::from(self.out)) / 2 } else { count };
        (self.phase, self.null_count) = (Phase::Counting, false);
    }

    /// One clock on which something happens.
    fn step(&mut self) {
        let was_high = self.out;
        match (self.phase, self.mode()) {
            (Phase::Loading, mode) => {
                self.clock += 1;
                self.out = !matches!(mode, Mode::TerminalCount | Mode::OneShot);
                self.load();
            }
            _ if self.strobing() => {
                self.count_down(1);
                self.out = true;
            }
            (_, Mode::Rate) if self.element == 2 => {
                self.count_down(1);
                self.out = false;
            }
            (_, mode @ (Mode::Rate | Mode::SquareWave)) => {
                self.clock += 1;
                self.out = mode == Mode::Rate || !self.out;
                self.load();
            }
            (_, mode) => {
                self.count_down(1);
                self.out = matches!(mode, Mode::TerminalCount | Mode::OneShot);
                self.phase = Phase::Spent;
            }
        }
        self.pulses += u64::from(self.out && !was_high);
    }

    pub fn run_to(&mut self, clock: u64) {
        while self.clock < clock {
            let left = clock - self.clock;
            let Some(quiet) = self.quiet_clocks().filter(|&quiet| quiet < left) else {
                return self.count_down(left);
            };
            self.count_down(quiet);
            self.step();
            if self.periodic() && self.enabled() && !self.null_count {
                let periods = (clock - self.clock) / u64::from(self.period);
                self.clock += periods * u64::from(self.period);
                self.pulses += if self.period > 1 { periods } else { 0 };
            }
        }
    }

    /// The clock on which OUT next changes.
    pub fn next_change(&self) -> Option<u64> {
        let mut future = self.clone();
        // At most a load and a reload come before the change, if there is one.
        for _ in 0..3 {
            future.count_down(future.quiet_clocks()?);
            future.step();
            if future.out != self.out {
                return Some(future.clock);
            }
        }
        None
    }

    /// The number of its mode, and the count last loaded.
    pub fn setting(&self) -> (u8, u32) {
        (self.control >> 1 & if self.periodic() { 3 } else { 7 }, self.period)
    }
}
