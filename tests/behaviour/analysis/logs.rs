//! Calendar times and durations, as logs write them.

use std::io::Write;
use std::time::Duration;

use devs_core::Ticks;
use devs_core::columns::{Cell, Cycle, DateOrder, Log, ReadError, Setting};

fn with_file<R>(bytes: impl AsRef<[u8]>, read: impl FnOnce(Log) -> R) -> R {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read(Log::new(file.path()))
}

/// The times in a column with these cells.
fn times(cells: &[&str], state: fn(Log) -> Log) -> Result<Vec<f64>, ReadError> {
    let text =
        format!("id;at\n{}", String::from_iter(cells.iter().map(|cell| format!("#1;{cell}\n"))));
    with_file(text, |log| state(log).read(["at"], |[at]| at.calendar_time()))
}

fn duration(cell: &str, state: fn(Log) -> Log) -> Result<f64, ReadError> {
    with_file(format!("id;took\n1;{cell}"), |log| {
        Ok(state(log).read(["took"], |[took]| took.duration())?[0])
    })
}

fn jobs(log: Log) -> Result<Vec<(f64, f64)>, ReadError> {
    log.read(["at", "took"], |[at, took]| Ok((at.calendar_time()?, took.duration()?)))
}

fn plain(log: Log) -> Log {
    log
}

fn berlin(log: Log) -> Log {
    log.zone("Europe/Berlin")
}

#[track_caller]
fn assert_refused<V: std::fmt::Debug>(
    outcome: Result<V, ReadError>,
    words: &str,
    setting: Option<Setting>,
) {
    let error = outcome.unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(error.wanted_setting(), setting, "{error}");
}

#[test]
fn every_spelling_of_a_time_gives_the_same() {
    // The first row settles nothing, and the second is two days and 5 minutes later.
    let spellings = [
        ["2026-03-12T14:00:00", "2026-03-14T14:05:00"],
        ["2026-03-12 14:00", "2026-03-14 14:05:00.000"],
        ["2026-03-12T14:00:00,25Z", "2026-03-14t14:05:00.250000000z"],
        ["2026-03-12T15:00:00+01:00", "2026-03-14 09:05:00-0500"],
        ["2026-03-12 19:30:00 +05:30", "2026-03-14 16:05:00+02"],
        ["2026-03-12 14:00:00 UTC", "2026-03-14 14:05:00 +0000 UTC"],
        ["20260312T140000Z", "20260314T140500Z"],
        ["20260312140000", "20260314140500"],
        ["2026/3/12 14:00", "2026/03/14 14:05"],
        ["3/12/2026 2:00 PM", "3/14/2026 2:05 PM"],
        ["3/12/26 12:00:00 am", "3/14/26 12:05:00\u{202f}AM"],
        ["03/12/2026, 2:00:00PM", "03/14/2026, 14:05"],
        ["12.03.2026 14:00", "14.3.2026 14:05"],
        ["12/03/2026 9:00", "14/03/2026 9:05"],
        ["12-03-2026 14:00", "14-03-2026 14:05"],
        ["12/03/2026", "14/03/2026 0:05"],
        ["12/Mar/26 2:00 PM", "14/MAR/26 2:05 PM"],
        ["12/Mar/2026:14:00:00 +0000", "14/Mar/2026:14:05:00 +0000"],
        ["May 12, 2026 2:00 PM", "May 14, 2026 2:05 PM"],
        ["Thu, 12 Mar 2026 14:00:00 GMT", "Sat, 14 Mar 2026 14:05:00 GMT"],
        ["Mar 12 2026  2:00PM", "Mar 14 2026  2:05 p.m."],
        ["Mar 12, 2026 @ 14:00:00.000", "Mar 14, 2026 @ 14:05:00.000"],
        ["12-MAR-26 02.00.00.000000 PM", "14-MAR-26 02.05.00.000000 PM"],
        ["1773324000", "1773497100"],
        ["1773324000,1", "1773497100,10"],
        ["1773324000123", "1773497100123"],
        ["1773324000123456789", "1773497100123456789"],
        ["1.773324000e+09", "1.773497100e+09"],
        ["0", "173100"],
    ];
    for [first, second] in spellings {
        assert_eq!(times(&[first, second], plain).unwrap(), [0.0, 173_100.0], "{first}");
        assert_eq!(times(&[second, first], plain).unwrap(), [173_100.0, 0.0], "{first}");
    }
}

#[test]
fn an_order_of_day_and_month_that_no_row_settles_must_be_stated() {
    let cells = ["03/04/2026 0:00", "04/04/2026 0:00"];
    let doubt = "no row settles whether `03/04/2026 0:00` has the day or the month first";
    assert_refused(times(&cells, plain), doubt, Some(Setting::DateOrder));
    assert_eq!(times(&cells, |log| log.date_order(DateOrder::DayFirst)).unwrap()[1], 86_400.0);
    assert_eq!(
        times(&cells, |log| log.date_order(DateOrder::MonthFirst)).unwrap()[1],
        31.0 * 86_400.0
    );
    assert_refused(
        times(&["26-03-14 0:00"], plain),
        "the day or the year",
        Some(Setting::DateOrder),
    );
    let both = ["13/03/2026 0:00", "03/14/2026 0:00"];
    assert_refused(
        times(&both, plain),
        "line 3, column `at`: `03/14/2026 0:00` is not a time like `13/03/2026 0:00`",
        None,
    );
}

#[test]
fn a_time_in_doubt_is_refused_with_the_cause() {
    let cases: [(&[&str], _, _); 17] = [
        (&["14:05"], "has no date", Some(Setting::TimeOfDay)),
        (&["2026-03-14", "2026-03-15"], "have no time of day", Some(Setting::TimeOfDay)),
        (&["20260314", "20260315"], "have no time of day", Some(Setting::TimeOfDay)),
        (&["46095.587", "46095.59"], "a spreadsheet's days", Some(Setting::NumbersIn)),
        (&["1,77E+12", "1,77E+12"], "have been rounded", None),
        (&["1773497100", "1773497100000"], "counts in another unit", None),
        (
            &["2026-03-14 14:05Z", "2026-03-14 14:06"],
            "only some times have an offset",
            Some(Setting::Zone),
        ),
        (&["2026-03-14 14:05 CET"], "`CET` may stand for several", None),
        (&["2026-03-14 14:05", "never"], "if it marks a missing one", Some(Setting::Missing)),
        (&["1773497100", "0", "1773497200"], "`0` is years before", Some(Setting::Missing)),
        (&["2026-03-14 14:05", "1900-01-01 00:00"], "is years before", Some(Setting::Missing)),
        (&["26/03/14 0:00", "26/03/15 0:00"], "the day or the year", Some(Setting::DateOrder)),
        (&["0855"], "is no Unix time", Some(Setting::NumbersIn)),
        (&["260314140500"], "is no Unix time", Some(Setting::NumbersIn)),
        (&["2026-03-14 14:05", "2026-02-30 14:05"], "line 3", None),
        (&["2026-03-14 14:05", "9999-12-31 00:00"], "line 3", None),
        (&["2026-03-14 14:05", "NA"], "the time is missing", None),
    ];
    for (cells, words, setting) in cases {
        assert_refused(times(cells, plain), words, setting);
    }
    assert_eq!(times(&["2026-03-14", "2026-03-15"], Log::dates_only).unwrap(), [0.0, 86_400.0]);
    let in_days = |log: Log| log.numbers_in("AT", Duration::from_hours(24));
    assert_eq!(times(&["46095.5", "46095.75"], in_days).unwrap(), [0.0, 21_600.0]);
}

#[test]
fn a_change_of_the_clocks_makes_no_false_gap() {
    let spring = ["2026-03-29 01:59", "2026-03-29 03:01"];
    assert_eq!(times(&spring, plain).unwrap()[1], 3720.0);
    assert_eq!(times(&spring, berlin).unwrap()[1], 120.0);
    assert_refused(times(&["2026-03-29 02:30"], berlin), "put forward", None);

    let mut autumn =
        ["2026-10-25 01:50", "2026-10-25 02:40", "2026-10-25 02:10", "2026-10-25 03:00"];
    assert_eq!(times(&autumn, berlin).unwrap(), [0.0, 3000.0, 4800.0, 7800.0]);
    autumn.reverse();
    assert_eq!(times(&autumn, berlin).unwrap(), [7800.0, 4800.0, 3000.0, 0.0]);
    assert_refused(times(&autumn[..2], berlin), "twice", Some(Setting::GuessRepeatedHour));
    assert_eq!(
        times(&autumn[..2], |log| berlin(log).guess_repeated_hour()).unwrap(),
        [6600.0, 0.0]
    );
    assert_refused(times(&autumn, |log| log.zone("Berlin")), "`Berlin` is not a time zone", None);
}

#[test]
fn the_origin_and_the_unit_can_be_chosen() {
    let text = "at,closed\n2026-03-14 08:30:40,2026-03-14 09:00:00\n2026-03-14 08:00:00,2026-03-14 08:10:00";
    let read = |state: fn(Log) -> Log| {
        with_file(text, |log| {
            let log = state(log).unit(Duration::from_mins(1));
            log.read(["at", "closed"], |[at, closed]| {
                let closed: f64 = closed.calendar_time()?;
                Ok((at.calendar_time::<Ticks>()?.0, closed))
            })
        })
    };
    assert_eq!(read(plain).unwrap(), [(31, 60.0), (0, 10.0)]);
    assert_eq!(read(|log| berlin(log).origin("2026-03-14")).unwrap(), [(511, 540.0), (480, 490.0)]);
    assert_refused(read(|log| log.origin("2026-03-14 08:05")), "is before the origin", None);
    assert_refused(read(|log| log.origin("Monday")), "the origin `Monday`", None);
}

#[test]
fn every_spelling_of_a_duration_gives_the_same() {
    for cell in [
        "279",
        "279,0",
        "2.79e2",
        "0:04:39",
        "00:04:39.000",
        "0:4:39",
        "04:39.000",
        "PT4M39S",
        "4m 39s",
        "0 days 00:04:39",
    ] {
        assert_eq!(duration(cell, plain).unwrap(), 279.0, "{cell}");
    }
    for cell in [
        "26:00:00",
        "1 day, 02:00:00",
        "1 day, 2:00:00",
        "P1DT2H",
        "1-02:00:00",
        "1.02:00:00",
        "25 Hours 60 Minutes",
    ] {
        assert_eq!(duration(cell, plain).unwrap(), 93_600.0, "{cell}");
    }
    assert_eq!(duration("0:01:30,5", |log| log.unit(Duration::from_millis(500))).unwrap(), 181.0);
    assert_refused(
        duration("4:39", plain),
        "hours and minutes, or minutes and seconds",
        Some(Setting::NumbersIn),
    );
    assert_eq!(
        duration("4:39", |log| log.numbers_in("took", Duration::from_mins(1))).unwrap(),
        16_740.0
    );
    for cell in ["-3", "-0:00:03", "-PT3S"] {
        assert_refused(duration(cell, plain), "is negative", None);
    }
    for cell in ["0:61:00", "0:00:60", "1:2:3:4", "soon", "1 month", "1,200ms", "1e300"] {
        assert_refused(duration(cell, plain), "is not a duration", None);
    }
}

#[test]
fn missing_values_can_be_asked_for() {
    let read =
        |log: Log| log.missing("-1").read(["took"], |[took]| took.unless_missing(Cell::duration));
    let found = with_file("id,took\n1,NA\n2,\n3,5\n4,-1\n5,n/a", read);
    assert_eq!(found.unwrap(), [None, None, Some(5.0), None, None]);
    assert_refused(duration("NA", plain), "the duration is missing", None);
}

#[test]
fn every_layout_gives_the_same() {
    let clean = "at,took\n100,5\n160,7.5\n";
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(clean.as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    let expected = [(0.0, 5.0), (60.0, 7.5)];
    assert_eq!(with_file(&packed, jobs).unwrap(), expected);
    assert_refused(with_file(&packed[..20], jobs), "damaged or cut short", None);
    assert_refused(with_file(b"PK\x03\x04", jobs), "a workbook", None);

    for text in [
        "at|took\n100|5\n160|7.5",
        "Jobs at noon\n\"at\"  took\n 100\t5\n# a \"remark\n160   7.5\n",
    ] {
        assert_eq!(with_file(text, jobs).unwrap(), expected, "{text}");
    }
    assert_eq!(with_file(format!("{clean}Total:,12.5\r\n,\r\n"), jobs).unwrap(), expected);
    assert_refused(with_file("at;took\n1;1.200,5", jobs), "`Log::thousands_mark`", None);
    let comments = "; Version: 2.2, \"x\r\n".repeat(200);
    for rows in [
        "  1  100 -1   5 8\r\n;\r\n  2  160 -1 7.5 8\r\n",
        "1,100,,5\n2,160,,7.5",
        "1;100;a b c;5\n2;160;;7,5",
    ] {
        let found = with_file(format!("{comments}{rows}"), |log| {
            jobs(log.header(["job", "at", "wait", "took"]))
        });
        assert_eq!(found.unwrap(), expected, "{rows}");
    }
    let slipped = with_file("1 100 5\n160 7", |log| jobs(log.header(["job", "at", "took"])));
    assert_refused(
        slipped,
        "line 2, column `at`: the row has fewer cells than the first row",
        None,
    );

    let parted = "At,Clock,Took\n3/14/2026,2:05 PM,5\n3/14/2026,14:06:00,7.5";
    assert_eq!(with_file(parted, |log| jobs(log.time_of_day("at", "clock"))).unwrap(), expected);
}

#[test]
fn rates_follow_the_clock_on_the_wall() {
    // From a Saturday to a Monday, over the night that has no hour from 2 to 3.
    let text = "at\n2026-03-28 09:10\n2026-03-29 09:59\n2026-03-29 09:00\n2026-03-30 02:30\n2026-03-30 09:20";
    let rates = |cycle| {
        let rates =
            with_file(text, |log| berlin(log).unit(Duration::from_hours(1)).rates("at", cycle))
                .unwrap();
        Vec::from_iter(rates.periods().enumerate().filter(|(_, (_, rate))| *rate > 0.0))
    };
    assert_eq!(rates(Cycle::HoursOfDay), [(2, (1.0, 1.0)), (9, (1.0, 4.0 / 3.0))]);
    assert_eq!(
        rates(Cycle::DaysOfWeek),
        [(0, (24.0, 2.0 / 24.0)), (5, (24.0, 1.0 / 24.0)), (6, (24.0, 2.0 / 23.0))]
    );
    assert_eq!(
        rates(Cycle::HoursOfWeek),
        [(2, (1.0, 1.0)), (9, (1.0, 1.0)), (129, (1.0, 1.0)), (153, (1.0, 2.0))]
    );
}

#[test]
fn rates_need_a_clock() {
    let busy_hour = |cells: &str, state: fn(Log) -> Log| {
        let rates =
            with_file(format!("at\n{cells}"), |log| state(log).rates("at", Cycle::HoursOfWeek))?;
        Ok(rates.periods().position(|(_, rate)| rate > 0.0))
    };
    assert_refused(
        busy_hour("2026-03-17 09:30-05:00", plain),
        "depends on a zone",
        Some(Setting::Zone),
    );
    assert_refused(busy_hour("3600", berlin), "from no known day", None);
    let tuesday_at_9 = Some(24 + 9);
    assert_eq!(busy_hour("2026-03-17 08:30Z\nNA", berlin).unwrap(), tuesday_at_9);
    assert_eq!(
        busy_hour("46098,375", |log| berlin(log).numbers_in("at", Duration::from_hours(24)))
            .unwrap(),
        tuesday_at_9
    );
}

#[test]
fn a_mark_that_may_be_for_thousands_is_settled_by_its_column() {
    let read = |text: &str, state: fn(Log) -> Log| {
        with_file(text, |log| state(log).read(["n"], |[n]| n.number()))
    };
    assert_eq!(read("n\n1,250\n2,5", plain).unwrap(), [1.25, 2.5]);
    assert_eq!(read("id;n\n1;1.250\n2;2.500", plain).unwrap(), [1.25, 2.5]);
    assert_refused(
        read("n\n1,250\n987", plain),
        "decimals or thousands",
        Some(Setting::ThousandsMark),
    );
    let german = "id;n\n1;1.250\n2;987";
    assert_refused(read(german, plain), "decimals or thousands", Some(Setting::ThousandsMark));
    assert_eq!(read(german, |log| log.thousands_mark('.')).unwrap(), [1250.0, 987.0]);
    assert_eq!(read(german, |log| log.thousands_mark(',')).unwrap(), [1.25, 987.0]);
    assert_eq!(read("n\n1\u{a0}250,5", |log| log.thousands_mark(' ')).unwrap(), [1250.5]);
}

#[test]
fn no_row_and_no_statement_is_lost_in_silence() {
    for text in [
        "at,took,note\n1,2,\"24 inch\n3,4,mouse\n",
        "at\ttook\tnote\n1\t2\t\"24\n3\t4\t27\" screen\n",
    ] {
        assert_refused(
            with_file(text, jobs),
            "line 2, column `at`: a cell begins with a quotation mark",
            None,
        );
    }
    let expected = [(0.0, 2.0), (2.0, 4.0)];
    assert_eq!(
        with_file("at,took,note\n1,2,\"a \"\"b\"\"\r\nc\"\n3,4,24\" screen", jobs).unwrap(),
        expected
    );
    assert_eq!(
        with_file(" at | took\n----+-----\n 1 | 2\n 3 | 4\n(2 rows)\n\n", jobs).unwrap(),
        expected
    );
    assert_refused(
        duration("4", |log| log.numbers_in("tok", Duration::from_mins(1))),
        "a column `tok`",
        None,
    );
    assert_refused(duration("9999,0", |log| log.missing("9999")), "is missing", None);
    assert_refused(
        with_file("Export\nwhen;took\n1;2", jobs),
        "`at`; the likeliest has `when`, `took`",
        None,
    );

    let read = |log: Log| {
        log.read(["at", "end"], |[at, end]| {
            at.calendar_time::<f64>().and(end.calendar_time::<f64>())
        })
    };
    assert_eq!(with_file("at,end\n31/03/2026 23:00,01/04/2026 0:00", read).unwrap(), [3600.0]);
}

#[test]
fn a_plain_number_is_in_doubt_once_the_unit_is_no_second() {
    let read = |state: fn(Log) -> Log| {
        with_file("took\n2.5\n", |log| {
            state(log).unit(Duration::from_mins(1)).read(["took"], |[took]| took.duration())
        })
    };
    assert_refused(
        read(plain),
        "may count seconds, or the unit of simulated time",
        Some(Setting::NumbersIn),
    );
    assert_eq!(read(|log| log.numbers_in("took", Duration::from_mins(1))).unwrap(), [2.5]);
}

#[test]
fn a_padded_title_is_not_taken_for_the_header() {
    let found =
        with_file("Export,,\nwhen,took,\n1,2,\n", |log| log.read(["at"], |[at]| at.number()));
    assert_refused(found, "the likeliest has `when`, `took`", None);
}
