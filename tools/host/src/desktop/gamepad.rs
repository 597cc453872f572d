//! The gamepads that are plugged in.

use vhw::host::Input;
pub use vhw_runner::controls::{Actions, MENU_KEY};
use vhw_runner::controls::{Pad, PadState};

pub struct Gamepads {
    #[cfg(feature = "gamepad")]
    devices: Option<gilrs::Gilrs>,
    /// The device that each pad is, while it is plugged in.
    seats: Vec<Option<usize>>,
    pads: Vec<Pad>,
}

impl Gamepads {
    pub fn open() -> Gamepads {
        Gamepads {
            #[cfg(feature = "gamepad")]
            devices: gilrs::GilrsBuilder::new().with_force_feedback(false).build().ok(),
            seats: Vec::new(),
            pads: Vec::new(),
        }
    }

    pub fn any(&self) -> bool {
        self.seats.iter().any(Option::is_some)
    }

    /// A new machine has to be told that its joystick is plugged in.
    pub fn reconnect(&mut self) {
        self.pads.iter_mut().for_each(Pad::reconnect);
    }

    /// The changes since the last call, each with the number of its pad. One that has been
    /// unplugged lets go of everything.
    pub fn poll(&mut self, actions: Actions) -> Vec<(usize, Input)> {
        let devices = self.read();
        seat(&mut self.seats, &devices.iter().map(|device| device.0).collect::<Vec<usize>>());
        self.pads.resize_with(self.seats.len(), Pad::default);
        let of = |seat: &Option<usize>| devices.iter().find(|device| Some(device.0) == *seat);
        let controls =
            self.seats.iter().map(|seat| of(seat).map(|device| device.1).unwrap_or_default());
        let changes = self.pads.iter_mut().zip(controls).map(|(pad, now)| pad.update(now, actions));
        changes
            .enumerate()
            .flat_map(|(pad, inputs)| inputs.into_iter().map(move |it| (pad, it)))
            .collect()
    }

    #[cfg(not(feature = "gamepad"))]
    fn read(&mut self) -> Vec<(usize, PadState)> {
        Vec::new()
    }

    #[cfg(feature = "gamepad")]
    fn read(&mut self) -> Vec<(usize, PadState)> {
        use gilrs::Axis::{LeftStickX, LeftStickY};
        use gilrs::Button::*;
        let Some(devices) = &mut self.devices else { return Vec::new() };
        while devices.next_event().is_some() {}
        let read = |pad: gilrs::Gamepad| {
            let axis = |less, more, tilt: f32| match (pad.is_pressed(less), pad.is_pressed(more)) {
                (true, false) => i8::MIN,
                (false, true) => i8::MAX,
                _ => (tilt * 127.0) as i8,
            };
            let buttons =
                [South, East, West, North, LeftTrigger, RightTrigger, Start, Select, Mode];
            PadState {
                axes: [
                    axis(DPadLeft, DPadRight, pad.value(LeftStickX)),
                    axis(DPadUp, DPadDown, -pad.value(LeftStickY)),
                ],
                buttons: buttons
                    .map(|it| pad.is_pressed(it) || it == Mode && pad.is_pressed(RightThumb)),
            }
        };
        devices.gamepads().map(|(id, pad)| (id.into(), read(pad))).collect()
    }
}

/// A device keeps its seat while it is plugged in, and a new one takes the first that is free.
fn seat(seats: &mut Vec<Option<usize>>, devices: &[usize]) {
    for seat in seats.iter_mut() {
        seat.take_if(|device| !devices.contains(device));
    }
    for &device in devices {
        match seats.iter().position(Option::is_none) {
            _ if seats.contains(&Some(device)) => {}
            Some(free) => seats[free] = Some(device),
            None => seats.push(Some(device)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_second_pad_stays_second_when_the_first_is_unplugged() {
        let mut seats = Vec::new();
        seat(&mut seats, &[4, 5]);
        seat(&mut seats, &[5]);
        assert_eq!(seats, [None, Some(5)]);
        seat(&mut seats, &[5, 6]);
        assert_eq!(seats, [Some(6), Some(5)]);
    }
}
