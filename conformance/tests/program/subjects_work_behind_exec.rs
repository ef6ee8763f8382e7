//! Both ends of the driver protocol.

use crate::sandbox::Sandbox;

#[test]
fn our_selector_conforms_through_serve() {
    let subject = "--subject 'exec:nio-conform serve' --hang-after 1m --seed 1";
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("check {subject} --cases 100")).says("result     conforms\n");
    sandbox
        .run(0, &format!("race {subject} --random-only --cases 5"))
        .says("result     conforms\n");
}

#[test]
fn serve_answers_every_line() {
    let steps = "selector s\r\nselect s\nwakeup s\njoin s\njoin s\njuggle s\nreset\nwakeup s\nselector s\nselect s";
    let output = Sandbox::with("steps", steps).run(0, "serve <steps");
    assert_eq!(
        output.out,
        "ok\nblocked\nok\n0\n!Illegal\n!Unsupported\nok\n!Illegal\nok\nblocked\n"
    );
}

#[test]
#[ignore = "needs Python 3.11"]
fn the_example_driver_conforms() {
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/drivers/python/driver.py");
    let check = format!(
        "check --subject 'exec:python3 -B \"{driver}\"' --hang-after 1m --seed 1 --cases 500"
    );
    let sandbox = Sandbox::new();
    sandbox.run(0, &format!("{check} --json a.json"));
    assert_eq!(
        crate::sandbox::status_of(&sandbox.json("a.json"), "wakeup.ends-selection"),
        "passed"
    );
}
