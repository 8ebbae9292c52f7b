//! Lengths of time, as logs write them.

use std::time::Duration;

use jiff::{Span, SpanRelativeTo};

use super::error::Reason;
use super::numbers::{Numbers, nanoseconds};
use super::settings::{Setting, Settings};

const SECOND: Duration = Duration::from_secs(1);

/// The nanoseconds in `text`. A plain number, or the last of two such as `4:39`, counts in the unit that is
/// stated for its `column`.
pub(super) fn parse(
    text: &str,
    numbers: &Numbers,
    settings: &Settings,
    column: &str,
) -> Result<i64, Reason> {
    let stated = settings.number_unit(column);
    let not_one =
        || Reason::new(format_args!("`{text}` is not a duration, such as `279` or `0:04:39`"));
    let found = if text.contains(char::is_alphabetic) && text.parse::<f64>().is_err() {
        in_words(text)
    } else if let Some((larger, last)) = text.rsplit_once(':') {
        let has_seconds = larger.contains(':') || last.contains(['.', ',']);
        let unit = if has_seconds { Some(SECOND) } else { stated };
        let in_doubt = format_args!(
            "`{text}` may be hours and minutes, or minutes and seconds; state the unit of its last number with \
             `Log::numbers_in`"
        );
        in_sixties(larger, last, unit.ok_or_else(|| Reason::wanting(Setting::NumbersIn, in_doubt))?)
    } else {
        let value = numbers.parse(text).map_err(Reason::new)?;
        let unit = stated.or(settings.unit.is_none_or(|unit| unit == SECOND).then_some(SECOND));
        let in_doubt = format_args!(
            "`{text}` may count seconds, or the unit of simulated time; state what it counts with `Log::numbers_in`"
        );
        nanoseconds(text, value, unit.ok_or_else(|| Reason::wanting(Setting::NumbersIn, in_doubt))?)
    };
    match found {
        Some(length) if length >= 0 => Ok(length),
        _ if text.starts_with('-') => {
            Err(Reason::new(format_args!("the duration `{text}` is negative")))
        }
        _ => Err(not_one()),
    }
}

/// Reads numbers of which each counts in sixty of the next. The first may have any size, or days
/// before it, as in `1-02:03:04`.
fn in_sixties(larger: &str, last: &str, unit: Duration) -> Option<i64> {
    let number = |part: &str, below: u32| part.parse().ok().filter(|&number: &u32| number < below);
    let sixties = match larger.split_once(':') {
        None => number(larger, u32::MAX)?,
        Some((hours, minutes)) => {
            let hours = match hours.split_once(['-', '.']) {
                Some((days, hours)) => number(days, 100_000)? * 24 + number(hours, 24)?,
                None => number(hours, u32::MAX)?,
            };
            hours.checked_mul(60)?.checked_add(number(minutes, 60)?)?
        }
    };
    let value = last.replace(',', ".").parse().ok().filter(|value| (0.0..60.0).contains(value))?;
    let whole: i64 = unit.checked_mul(sixties.checked_mul(60)?)?.as_nanos().try_into().ok()?;
    whole.checked_add(nanoseconds(last, value, unit)?)
}

/// Reads `PT4M39S`, `4m 39s` and `1 day, 02:00:00`.
fn in_words(text: &str) -> Option<i64> {
    // The comma of `1,200ms` may be for thousands, and would be read as one for decimals.
    let is_grouped = |after: &str| after.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if text.split(',').skip(1).any(is_grouped) {
        return None;
    }
    let span: Span = text.to_lowercase().parse().ok()?;
    span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?.as_nanos().try_into().ok()
}
