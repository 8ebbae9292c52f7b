//! Shares, groups, intervals, warm-ups and tables.

use devs_core::Statistic;
use devs_core::random::rand_distr::{Distribution, Exp, StandardNormal};
use devs_core::random::{Stream, Streams};
use devs_core::stats::{BatchMeans, Grouped, Quantiles, Share, Tally, TimeWeighted, mser};
use devs_core::study::{Estimate, Study, at, factorial};

fn noise(stream: &mut Stream) -> f64 {
    StandardNormal.sample(stream)
}

/// The share of 1,000 intervals that cover `truth`. Its standard error near 0.95 is 0.007.
fn coverage(truth: f64, estimate: impl Fn(Stream) -> Option<Estimate>) -> f64 {
    let covers = |&run: &u64| estimate(Streams::new(1, run).named("values")).unwrap().covers(truth);
    (0..1000).filter(covers).count() as f64 / 1000.0
}

/// The waits in an M/M/1 queue at half load, by Lindley's recursion. Their mean is 1.
fn waits(mut stream: Stream) -> impl Iterator<Item = f64> {
    let [service, gap] = [1.0, 0.5].map(|rate| Exp::new(rate).unwrap());
    std::iter::successors(Some(0.0), move |wait: &f64| {
        Some((wait + service.sample(&mut stream) - gap.sample(&mut stream)).max(0.0))
    })
}

#[test]
fn the_interval_of_a_tally_covers_as_often_as_it_says() {
    let share = coverage(0.0, |mut stream| {
        Tally::from_iter((0..5).map(|_| noise(&mut stream))).estimate(0.95)
    });
    assert!((0.93..0.97).contains(&share), "{share}");
    assert_eq!(Tally::new().estimate(0.95), None);
}

#[test]
fn batch_means_cover_where_a_tally_of_the_same_waits_does_not() {
    let batched =
        coverage(1.0, |stream| BatchMeans::from_iter(waits(stream).take(4100)).estimate(0.95));
    let naive = coverage(1.0, |stream| Tally::from_iter(waits(stream).take(400)).estimate(0.95));
    assert!((0.91..0.97).contains(&batched) && naive < 0.6, "{batched} and {naive}");
}

#[test]
fn batches_double_and_show_a_trend() {
    let batches = BatchMeans::from_iter((0..70).map(f64::from));
    assert_eq!(batches.means(), Vec::from_iter((0..17).map(|batch| f64::from(4 * batch) + 1.5)));
    assert!(batches.correlation() > 0.8);
}

#[test]
fn a_value_at_the_limit_is_within_it() {
    for limit in (-30..300).map(f64::from) {
        let mut share = Share::at_or_below(limit);
        let mut quantiles = Quantiles::new();
        for value in [-100.0, limit, limit, limit + 0.011 * limit.abs().max(1.0), 1000.0] {
            share.record(value);
            quantiles.record(value);
        }
        assert_eq!([share.share(), quantiles.share_at_or_below(limit)], [0.6; 2], "{limit}");
    }
    assert!(Quantiles::new().share_at_or_below(1.0).is_nan());
}

#[test]
fn a_group_that_begins_after_a_warm_up_counts_from_there() {
    let mut levels = Grouped::new(TimeWeighted::new(0.0));
    levels.group('a').set(0.0, 2.0);
    levels.discard(10.0);
    levels.group('b').set(15.0, 2.0);
    assert_eq!(
        Vec::from_iter(levels.iter().map(|(&key, level)| (key, level.mean(20.0)))),
        [('a', 2.0), ('b', 1.0)]
    );
}

#[test]
fn mser_is_the_cut_with_the_least_error() {
    for run in 0..20 {
        let stream = &mut Streams::new(1, run).named("noise");
        let series = Vec::from_iter((0..100).map(|step| 20.0 * 0.8_f64.powi(step) + noise(stream)));
        let error = |dropped: usize| {
            let rest = &series[dropped..];
            let mean = rest.iter().sum::<f64>() / rest.len() as f64;
            rest.iter().map(|value| (value - mean).powi(2)).sum::<f64>()
                / (rest.len() as f64).powi(2)
        };
        let best = (0..=50).min_by(|&one, &other| error(one).total_cmp(&error(other)));
        assert_eq!(mser(&series), best.filter(|&dropped| dropped < 50));
    }
    assert_eq!(mser(&Vec::from_iter((0..100).map(f64::from))), None);
    assert_eq!(mser(&[1.0; 10]), Some(0));
}

#[test]
fn a_level_over_time_has_its_band_and_its_warm_up() {
    let results = Study::new(["<quiet>", "busy"]).run(|_, streams| {
        let stream = &mut streams.named("noise");
        let level = |time: i32| f64::from(time.min(50)) + 0.1 * noise(stream);
        let times = (0..40).rev().map(|step| 10 * step);
        Ok(Vec::from_iter(
            times.clone().map(|time| at("stock", f64::from(time))).zip(times.map(level)),
        ))
    });
    let results = results.unwrap();
    let points = results.over_time(&"busy", "stock");
    assert_eq!((points.len(), points[3].0, points[3].1.replications), (40, 30.0, 10));
    assert!((points[3].1.mean - 30.0).abs() < 0.1);
    assert!((50.0..100.0).contains(&results.warm_up(&"busy", "stock").unwrap()));
    assert!(results.to_string().ends_with("`stock` was taken at 40 times, which its plot shows."));

    let file = tempfile::NamedTempFile::new().unwrap();
    let texts_and_bands = || {
        let svg = std::fs::read_to_string(&file).unwrap();
        let plot = roxmltree::Document::parse(&svg).unwrap();
        let bands = plot.descendants().filter(|node| node.has_tag_name("polygon")).count();
        (String::from_iter(plot.descendants().filter_map(|node| node.text())), bands)
    };
    results.plot("stock", "minutes", &file).unwrap();
    assert!(matches!(texts_and_bands(), (texts, 2) if texts.contains("<quiet>")));
    results.plot_warm_up(&"busy", "stock", &file).unwrap();
    assert!(texts_and_bands().0.contains("MSER"));
    assert!(results.plot_warm_up(&"busy", "stok", &file).is_err());
}

#[test]
fn many_measures_print_a_row_each_with_its_count() {
    let scenarios = factorial!(agents in 7..=8, order in ["fifo"]);
    let results = Study::new(scenarios).replications(3).run(|scenario, streams| {
        let has_value =
            |hour: &u64| *hour < 73 || scenario.agents == 8 && streams.replication() > 0;
        Ok(Vec::from_iter(
            (0..74).filter(has_value).map(|hour| (format!("wait {hour}"), hour as f64)),
        ))
    });
    let text = results.unwrap().to_string();
    let lines = Vec::from_iter(text.lines());
    assert_eq!(lines[0], "| measure | scenario               | mean   | replications |");
    assert_eq!(lines[148], "| wait 73 | agents=7, order=\"fifo\" |        | 0            |");
    assert_eq!(lines[149], "| wait 73 | agents=8, order=\"fifo\" | 73 ± 0 | 2            |");
}

#[test]
fn long_names_of_scenarios_stand_one_below_the_other() {
    let scenarios = factorial!(agents in 1..=5, patience in [60, 120]);
    let results = Study::new(scenarios)
        .run(|scenario, _| Ok([("cost", f64::from(scenario.agents))]))
        .unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    results.plot("cost", "scenario", &file).unwrap();
    let svg = std::fs::read_to_string(&file).unwrap();
    let plot = roxmltree::Document::parse(&svg).unwrap();
    let names = plot.descendants().filter(|node| {
        node.has_tag_name("text") && node.text().is_some_and(|text| text.contains("agents="))
    });
    let heights: Vec<u32> =
        names.map(|name| name.attribute("y").unwrap().parse().unwrap()).collect();
    assert_eq!(heights.len(), 10);
    assert!(heights.windows(2).all(|pair| pair[0].abs_diff(pair[1]) >= 20), "{heights:?}");
}
