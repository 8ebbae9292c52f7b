//! Rates of arrival by hour and weekday, estimated from a log.

use std::string::ToString;
use std::vec;
use std::vec::Vec;

use jiff::Timestamp;
use jiff::civil::DateTime;

use super::cell::Cell;
use super::error::{Problem, ReadError};
use super::log::Log;
use super::zone;
use crate::modelling::random::Rates;

const HOUR: i64 = 3_600_000_000_000;

/// Every time zone differs from UTC by a multiple of this.
const QUARTER: i64 = HOUR / 4;

/// The periods that each get a rate of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cycle {
    /// 24 hours, from midnight.
    HoursOfDay,
    /// 7 days, from Monday.
    DaysOfWeek,
    /// 168 hours, from the midnight that begins Monday.
    HoursOfWeek,
}

impl Cycle {
    /// How many periods it has, and the hours of each.
    fn shape(self) -> (usize, usize) {
        match self {
            Self::HoursOfDay => (24, 1),
            Self::DaysOfWeek => (7, 24),
            Self::HoursOfWeek => (168, 1),
        }
    }

    fn period_of(self, time: DateTime) -> usize {
        let (periods, hours) = self.shape();
        (24 * time.weekday().to_monday_zero_offset() as usize + time.hour() as usize) / hours
            % periods
    }
}

impl Log {
    /// Estimates the rates of the arrivals whose calendar times are in `column`, for each
    /// [unit](Self::unit) of time. It needs the feature `random` too.
    ///
    /// A rate is the number of arrivals in a period over the time that the log has spent in it, from the
    /// period of its first arrival to that of its last. A period that it never reaches has the rate 0. The
    /// hours are those of the [zone](Self::zone). A row whose time is missing does not count.
    ///
    /// # Errors
    ///
    /// If the column cannot be [read](Self::read), has no row, or has Unix times or offsets but no zone.
    pub fn rates(&self, column: &str, cycle: Cycle) -> Result<Rates, ReadError> {
        let on_the_clock = |time: Cell<'_>| {
            time.reading.require_clock(time.column).map_err(|reason| time.refuse_for(reason))?;
            // This refuses a time before the origin.
            time.calendar_time::<f64>()?;
            time.instant()
        };
        let instants = self.read([column], |[time]| time.unless_missing(on_the_clock))?;
        let instants = Vec::from_iter(instants.into_iter().flatten());
        let zone =
            zone::named(self.settings.zone.as_deref()).map_err(|problem| self.error(problem))?;
        let (Some(first), Some(last)) = (instants.iter().min(), instants.iter().max()) else {
            return Err(
                self.error(Problem::File("there is no arrival to estimate rates from".to_string()))
            );
        };
        let period_of = |quarter: i64| {
            let start = Timestamp::from_nanosecond(i128::from(quarter) * i128::from(QUARTER));
            cycle.period_of(zone.to_datetime(start.unwrap_or_default()))
        };
        // The quarter of an hour that is furthest in this direction, within the period of `instant`.
        let edge = |instant: &i64, direction: i64| {
            let quarter = instant.div_euclid(QUARTER);
            let further = (1..).map(|steps| quarter + steps * direction);
            further
                .take_while(|&other| period_of(other) == period_of(quarter))
                .last()
                .unwrap_or(quarter)
        };

        let (periods, hours) = cycle.shape();
        let mut arrivals = vec![0_u64; periods];
        instants.iter().for_each(|instant| arrivals[period_of(instant.div_euclid(QUARTER))] += 1);
        let mut quarters = vec![0_u64; periods];
        (edge(first, -1)..=edge(last, 1)).for_each(|quarter| quarters[period_of(quarter)] += 1);

        let hour = HOUR as f64 / self.settings.unit_nanoseconds() as f64;
        let rate = |(arrivals, quarters): (u64, u64)| {
            arrivals as f64 / (quarters.max(1) as f64 * hour / 4.0)
        };
        Ok(Rates::new(
            arrivals.into_iter().zip(quarters).map(|counts| (hours as f64 * hour, rate(counts))),
        ))
    }
}
