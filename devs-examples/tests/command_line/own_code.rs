//! A program's own flags, limits and panics.

use super::{fixture, outcome};

#[test]
fn a_programs_own_flags_win_and_ours_stay_within_reach() {
    let own = "--since 3 --last x --trace --save-every often --zero-delay-limit no -h 7";
    let (status, trace, errors) = outcome(&mut fixture("flags", own));
    let parsed = r#"Options { since: Some("3"), until: Some("x"), verbose: true, save_every: Some("often"), limit: Some("no"), height: Some(7) }"#;
    assert_eq!((status, errors.trim()), (0, parsed));
    assert_eq!(trace, outcome(&mut fixture("", "--until 5")).1);

    let (_, trace, errors) =
        outcome(&mut fixture("flags", "--devs-since 3 --until 4 --devs-trace csv"));
    assert_eq!(trace, outcome(&mut fixture("", "--since 3 --until 4 --trace csv")).1);
    assert!(trace.lines().count() == 3 && errors.contains("since: None, until: None"), "{errors}");

    let (status, help, _) = outcome(&mut fixture("flags", "--help"));
    assert_eq!(status, 0);
    for flag in ["--since <SINCE>", "--devs-since <T>", "--devs-save-every", "-h, --height"] {
        assert!(help.contains(flag), "{flag}: {help}");
    }
}

#[test]
fn a_programs_rule_may_name_one_of_our_flags() {
    let (status, _, errors) = outcome(&mut fixture("flags", "-h 7 --report no/such/folder.html"));
    assert!(status == 2 && errors.contains("cannot be used with '--report"), "{errors}");
}

#[test]
fn every_panic_exits_with_1() {
    let cases = [
        ("panic-in-first-ta", "the model panicked at time 0"),
        ("panic-in-later-ta", "the model panicked at time 3"),
        ("panic-in-debug", "the model panicked at time 0"),
        ("flags panic-in-build", "the making of the model panicked"),
        ("results panic-in-results", "the writing of the results panicked"),
    ];
    for (words, message) in cases {
        let (status, _, errors) = outcome(&mut fixture(words, "--until 5"));
        assert!(status == 1 && errors.ends_with(&format!("error: {message}\n")), "{errors}");
    }
}

#[test]
fn the_zero_delay_limit_is_set_by_the_program_or_its_flag() {
    let run = |words, flags| outcome(&mut fixture(words, flags));
    assert_eq!(run("cascade", "--trace none").0, 0);
    let (status, _, errors) = run("cascade limit", "--trace none");
    assert!(errors.contains("for 50 steps") && errors.contains("`--zero-delay-limit`"), "{errors}");
    assert_eq!(status, 1);
    assert_eq!(run("cascade limit", "--zero-delay-limit 199").0, 1);
    assert_eq!(run("cascade limit", "--zero-delay-limit 200").0, 0);
}
