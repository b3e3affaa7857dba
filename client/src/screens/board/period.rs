//! Stepping between the named periods of a board: `2027-01-31`, `2027-W04`, `2027-01`.

use jiff::Span;
use jiff::civil::{Date, ISOWeekDate, Weekday};

/// The period `steps` after the one called `name`. None for `all`.
pub(super) fn shifted(name: &str, steps: i8) -> Option<String> {
    let parts: Vec<&str> = name.split('-').collect();
    let year = parts.first()?.parse().ok()?;
    match parts[1..] {
        [month, day] => {
            let date = Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()?;
            let date = date.checked_add(Span::new().days(steps)).ok()?;
            Some(format!("{:04}-{:02}-{:02}", date.year(), date.month(), date.day()))
        }
        [week] if week.starts_with('W') => {
            let monday = ISOWeekDate::new(year, week[1..].parse().ok()?, Weekday::Monday).ok()?.date();
            let week = monday.checked_add(Span::new().weeks(steps)).ok()?.iso_week_date();
            Some(format!("{:04}-W{:02}", week.year(), week.week()))
        }
        [month] => {
            let first =
                Date::new(year, month.parse().ok()?, 1).ok()?.checked_add(Span::new().months(steps)).ok()?;
            Some(format!("{:04}-{:02}", first.year(), first.month()))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_step_across_new_year_and_leap_days() {
        for (before, after) in [
            ("2028-02-29", "2028-03-01"),
            ("2026-12-31", "2027-01-01"),
            ("2026-W53", "2027-W01"),
            ("2027-W52", "2028-W01"),
            ("2026-12", "2027-01"),
        ] {
            assert_eq!(shifted(before, 1).as_deref(), Some(after));
            assert_eq!(shifted(after, -1).as_deref(), Some(before));
        }
        for name in ["all", "", "2027", "2027-13", "2027-W60", "9999-12-31"] {
            assert_eq!(shifted(name, 1), None, "{name}");
        }
    }
}
