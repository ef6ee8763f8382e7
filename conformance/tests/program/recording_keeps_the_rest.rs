//! `record` writes answers and the profile, and changes no other byte.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::sandbox::{QUIRKY, SPIN, Sandbox, driver, utf16};

const BEFORE: &str = "# Née 🎉\n\n  Selector  s\nselect-now s\t# none\nkeys s   =>   ok  # wrong\nselect-now s => 1 or 0\nis-open s";
const AFTER: &str = "# Née 🎉\n\n  Selector  s\nselect-now s => 0\t# none\nkeys s   =>   {}  # wrong\nselect-now s => 1 or 0\nis-open s => true";

fn recorded(bytes: impl AsRef<[u8]>, flags: &str) -> Vec<u8> {
    let sandbox = Sandbox::with("a.scenario", bytes);
    sandbox.run(0, &format!("record a.scenario {flags}")).says("1 recorded");
    sandbox.run(0, &format!("record a.scenario {flags}")).says("1 unchanged");
    sandbox.run(0, &format!("run a.scenario {flags}"));
    assert_eq!(sandbox.files(), ["a.scenario"]);
    fs::read(sandbox.path("a.scenario")).unwrap()
}

#[test]
fn in_every_form_that_a_file_may_have() {
    let forms: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        utf16,
        |text| utf16(text).chunks(2).flat_map(|unit| [unit[1], unit[0]]).collect(),
        |text| {
            text.bytes()
                .flat_map(|it| if it == b'#' { b"#\xe9\xf0\x9f ".into() } else { vec![it] })
                .collect()
        },
    ];
    for form in forms {
        assert_eq!(recorded(form(BEFORE), ""), form(AFTER));
        let with_profile = AFTER.replace("  Selector", "profile jdk\n  Selector");
        assert_eq!(recorded(form(BEFORE), "--subject model --profile jdk"), form(&with_profile));
    }
}

#[test]
fn the_profile_is_the_subjects() {
    let old = format!("PROFILE  JDK # old\n{SPIN}");
    let expecting = |answer| SPIN.replace("CONNECT", "CONNECT => k").trim_end().to_owned() + answer;
    let on_epoll = format!("PROFILE  spec # old\n{}", expecting(" => blocked\n"));
    assert_eq!(recorded(&old, ""), on_epoll.as_bytes());
    let on_model = format!("PROFILE  JDK # old\n{}", expecting(" => 0\n"));
    assert_eq!(recorded(&old, "--subject model"), on_model.as_bytes());
}

#[test]
fn a_wrong_answer_is_recorded_and_reported() {
    let sandbox = Sandbox::with("a.scenario", format!("{SPIN}wakeup s\n"));
    sandbox.run(1, &format!("record . {QUIRKY}")).says("seen 0, allowed blocked");
    assert!(sandbox.read("a.scenario").ends_with("select s => 0\nwakeup s => ok\n"));
}

#[test]
fn a_file_without_all_its_answers_is_left_alone() {
    let cases = [
        (3, "keys s\nselected s", "the subject lacks `selected s`"),
        (3, "keys s\nrace wakeup s || wakeup s", "it has a race"),
        (3, "keys s\nwakeup s", "0 recorded"),
        (1, "keys s\nselect s\njoin s", "a.scenario:4: this step cannot run"),
    ];
    for (code, steps, why) in cases {
        let text = format!("selector s\n{steps}\n");
        let sandbox = Sandbox::with("a.scenario", &text);
        let answers =
            "keys*) echo {};;\nwakeup*) exit;;\nselect\\ *) echo 0;;\njoin*) echo '!Illegal';;";
        sandbox.write("driver", driver(answers));
        sandbox.run(code, "record a.scenario --subject 'exec:sh driver'").says(why);
        assert_eq!(sandbox.read("a.scenario"), text);
    }
}

#[test]
fn links_and_permissions_stay() {
    let sandbox = Sandbox::with("real", BEFORE);
    let set_mode = |mode| fs::set_permissions(sandbox.path("real"), Permissions::from_mode(mode));
    symlink("real", sandbox.path("link")).unwrap();
    set_mode(0o444).unwrap();
    sandbox.run(2, "record link").complains("read-only");
    set_mode(0o640).unwrap();
    sandbox.run(0, "record link");
    assert_eq!(sandbox.read("real"), AFTER);
    assert!(sandbox.path("link").is_symlink());
    assert_eq!(fs::metadata(sandbox.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
}
