//! Dates, which are stored as the number YYYYMMDD, and the local time.

use jiff::civil::Date;

use crate::time::Timestamp;

/// The local date at a time.
pub(crate) fn day_of(time: Timestamp) -> u32 {
    number_of(local(time).map(|time| time.date()).unwrap_or_default())
}

/// No date is before the year 0.
pub(crate) fn number_of(date: Date) -> u32 {
    date.year().max(0) as u32 * 10_000 + date.month() as u32 * 100 + date.day() as u32
}

pub(crate) fn date_of(number: u32) -> Option<Date> {
    Date::new((number / 10_000).try_into().ok()?, (number / 100 % 100) as i8, (number % 100) as i8)
        .ok()
}

/// Year first, which nobody can misread.
pub(crate) fn text(number: u32) -> String {
    date_of(number).map(|date| date.to_string()).unwrap_or_default()
}

pub(crate) fn local(Timestamp(milliseconds): Timestamp) -> Option<jiff::ZonedDateTime> {
    let time = jiff::Timestamp::from_millisecond(milliseconds).ok()?;
    Some(jiff::ZonedDateTime::new(time, jiff::tz::TimeZone::system()))
}
