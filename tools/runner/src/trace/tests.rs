//! Traces that have been cut short or damaged.

use super::codec::Take;
use super::{Record, Trace};
use proptest::prelude::*;

const VERSION_1: &[u8] = include_bytes!("../../fixtures/version-1.vht");

fn opened(bytes: &[u8]) -> anyhow::Result<u64> {
    Ok(Trace::from_bytes("trace", bytes)?.machines[0].frames)
}

#[test]
fn wherever_a_trace_is_cut_at_most_a_second_is_lost() {
    let cuts = (100..=VERSION_1.len()).rev().step_by(61);
    let frames: Vec<u64> = cuts.map(|length| opened(&VERSION_1[..length]).unwrap()).collect();
    assert_eq!((frames.first(), frames.last()), (Some(&300), Some(&0)));
    assert!(frames.windows(2).all(|pair| pair[0] - pair[1] <= 70), "{frames:?}");
}

proptest! {
    #![proptest_config(crate::property::seeded(200))]

    #[test]
    fn any_changed_byte_is_refused(place in 0..VERSION_1.len(), flip in 1..=255u8) {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= flip;
        prop_assert!(opened(&bytes).is_err());
    }

    #[test]
    fn any_bytes_decode_to_records_that_encode_alike(bytes in prop::collection::vec(prop_oneof![0..12u8, any::<u8>()], 0..40)) {
        let decode = |bytes: &[u8]| Record::decode(&mut Take(bytes), 2, &mut [0; 2]).ok();
        if let Some((machine, record)) = decode(&[&[1], &bytes[..]].concat()) {
            let mut again = Vec::new();
            record.encode(machine, &mut [0; 2], &mut again);
            prop_assert_eq!(decode(&again), Some((machine, record)));
        }
    }
}
