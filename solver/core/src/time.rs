//! A time as people write it.

use std::time::Duration;

use thiserror::Error;

/// A text is not a time, or is one too long to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("write a time such as 250ms or 2s")]
#[non_exhaustive]
pub struct ParseTimeError;

/// Reads a time such as `250ms`, `2s` or `1h 30min`.
///
/// ```
/// assert_eq!(fourfold::parse_time("1min 30s")?.as_secs(), 90);
/// assert!(fourfold::parse_time("18446744073709551615s 1000ms").is_err());
/// # Ok::<(), fourfold::ParseTimeError>(())
/// ```
pub fn parse_time(text: &str) -> Result<Duration, ParseTimeError> {
    // `humantime` can panic when it adds up the terms, so it gets one at a time.
    let (mut sum, mut rest) = (Duration::ZERO, text);
    loop {
        let from_unit = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let next = from_unit.trim_start_matches(|c: char| !c.is_ascii_digit());
        let term = humantime::parse_duration(&rest[..rest.len() - next.len()]).map_err(|_| ParseTimeError)?;
        sum = sum.checked_add(term).ok_or(ParseTimeError)?;
        if next.is_empty() {
            return Ok(sum);
        }
        rest = next;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const TERM: &str = "(0|1|25|999|1000|1\\.5|1000000000|18446744073709551615) ?(ns|µs|ms|s|min|h|y|x) ?";

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            cases: 2000,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_agrees_with_humantime_wherever_that_does_not_panic(terms in prop::collection::vec(TERM, 0..4)) {
            let text = terms.concat();
            let time = parse_time(&text).ok();
            match std::panic::catch_unwind(|| humantime::parse_duration(&text)) {
                // It may overflow on the way to a sum that fits.
                Ok(Err(humantime::DurationError::NumberOverflow)) => {}
                expected => prop_assert_eq!(time, expected.ok().and_then(Result::ok)),
            }
        }
    }
}
