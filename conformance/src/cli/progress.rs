//! Signs of life during a long run. They show only on a terminal, and leave no trace.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::campaign::Limit;

/// The time so far, and a message.
pub(super) fn spinner() -> ProgressBar {
    ticking("{spinner} {elapsed} {wide_msg}")
}

/// How far a campaign has got. Its position is the number of random scenarios.
pub(super) fn meter(limit: &Limit) -> ProgressBar {
    ticking(&match limit {
        Limit::Time(time) => {
            let time = humantime::format_duration(*time);
            format!("{{spinner}} {{elapsed}} of {time}, {{human_pos}} random scenarios{{msg}}")
        }
        _ => "{spinner} {elapsed}, {human_pos} random scenarios{msg}".to_owned(),
    })
}

fn ticking(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well-formed");
    let bar = ProgressBar::new_spinner().with_style(style);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
