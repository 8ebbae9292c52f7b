use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use devs_core::prelude::*;
use devs_core::report::Report;
use devs_examples::traffic::classic::System;
use serde_json::{Value, json};

use crate::hostile::{HOSTILE, Speaker};
use crate::output_of;

/// Opens the report of a run in Chromium, and returns the value of `actions`, a function's body.
fn in_chromium<M: Model>(model: M, until: M::Time, actions: &str) -> Value {
    let mut sim = Simulator::classic(model).unwrap().trace(Report::new());
    sim.run_until(until).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    let mut page = std::fs::File::create(&path).unwrap();
    sim.tracer().write(&mut page).unwrap();
    write!(page, "<script>{}\nreport(() => {{ {actions} }});</script>", include_str!("reader.js"))
        .unwrap();

    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    chromium.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--window-size=1200,1500",
    ]);
    // It does not start as root with its sandbox.
    chromium.args((page.metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    let [dom, _] = output_of(chromium.arg("--dump-dom").arg(format!("file://{}", path.display())));
    let answer = dom
        .split_once("<script type=\"answer\">")
        .and_then(|(_, rest)| rest.split_once("</script>"));
    serde_json::from_str(answer.unwrap_or_else(|| panic!("no answer in {dom}")).0).unwrap()
}

#[test]
fn the_page_shows_counts_times_and_diagrams() {
    let shown = in_chromium(
        System::default(),
        4000.0,
        "return [text('#about'), texts('#summary td').slice(0, 4), texts('.key'), texts('figcaption'), isPainted()]",
    );
    let times = [
        "Green 134 (3.4%)",
        "Yellow 6 (0.1%)",
        "Red 180 (4.5%)",
        "GoingManual 0 (0.0%)",
        "Manual 3680 (92.0%)",
        "GoingAuto 0 (0.0%)",
        "Idle 320 (8.0%)",
        "Working 3680 (92.0%)",
    ];
    let about = "Classic DEVS, from time 0 to 4000: 15 transitions, 41 events.";
    assert_eq!(
        shown,
        json!([
            about,
            ["system.light", "9", "3", "0"],
            times,
            ["System", "Light", "Policeman"],
            true
        ])
    );
}

#[test]
fn one_can_step_zoom_hover_and_filter() {
    let actions = "
        click('#forward', 5);
        click('#back', 1);
        const stepped = [text('#position'), texts('.selected span')];
        click('#zoom-in', 3);
        const span = view.to - view.from;
        const tip = pointAt('system.policeman', 'S', 300);
        type('#filter', 'POLICE');
        return [stepped, span, tip, [...new Set(texts('#events .row span:nth-child(3)'))], lanes.length];
    ";
    let position = "Time 20, step 1: event 2 of 7 at this time, input of system.light";
    let stepped =
        json!([position, ["20", "1", "system.light", "input", "interrupt", "ToManual", ""]]);
    let expected =
        json!([stepped, 500, "system.policeman\n20  internal  Working", ["system.policeman"], 2]);
    assert_eq!(in_chromium(System::default(), 4000.0, actions), expected);
}

#[test]
fn text_stays_text() {
    let actions = "return [texts('#events .row span')[5], pointAt('speaker', 'Y', 1), texts('svg text').join('').includes('</' + 'svg>'), document.title, document.images.length]";
    let tip = format!("speaker\n1  output  größe: {HOSTILE}\n1  output  number: -1.5");
    assert_eq!(
        in_chromium(Speaker::Speaking, 2.0, actions),
        json!([HOSTILE, tip, true, "speaker", 0])
    );
}

#[atomic]
#[derive(Clone, Debug)]
enum Blinker {
    #[ta(1)]
    #[internal(Off)]
    On,
    #[ta(1)]
    #[internal(On)]
    Off,
}

#[test]
fn a_long_run_draws_only_what_is_in_view_and_says_what_it_left_out() {
    let actions = "
        select(view.events.length - 1);
        const drawn = [...visible(run.models[0].rows.S)].length;
        return [text('#left-out'), texts('.selected span')[0], texts('.key'), texts('#events .row').length < 20, drawn < 1200];
    ";
    let note = "The last 50,001 events are left out, so the timeline and the table end at time 199999. Counts and times in each state cover the whole run.";
    let expected = json!([note, "199999", ["On 125000 (50.0%)", "Off 125000 (50.0%)"], true, true]);
    assert_eq!(in_chromium(Blinker::On, 250_000.0, actions), expected);
}

#[test]
fn a_large_model_says_what_it_left_out() {
    coupled! {
        #[derive(Debug)]
        struct Wall { blinkers: Vec<Blinker> }
    }
    let shown = in_chromium(
        Wall { blinkers: vec![Blinker::On; 6000] },
        2.0,
        "return [text('#left-out'), texts('#summary td').at(-1)]",
    );
    assert_eq!(
        shown,
        json!([
            "The last 1,001 models are left out, with all their events.",
            "4,799 more: filter to see them"
        ])
    );
}
