//! A race's history, with a column for each thread.

use comfy_table::{Table, presets};
use nio_selector_model::{History, Race};

use crate::judge::events;
use crate::scenario::{Names, Show};

/// A row for each call and each return, or one for both if nothing came between them.
pub(super) fn columns(race: &Race, history: &History, names: &Names) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header((1..=race.0.len()).map(|thread| format!("thread {thread}")));
    for (tick, thread, position) in events(history) {
        let span = &history.0[thread][position];
        let (call, answer) = (race.0[thread][position].show(names), span.answer.show(names));
        let text = match (tick == span.called, span.returned - span.called == 1) {
            (true, true) => format!("{call} => {answer}"),
            (true, false) => format!("{call} ..."),
            (false, true) => continue,
            (false, false) => format!("... => {answer}"),
        };
        table.add_row(
            (0..race.0.len()).map(|column| if column == thread { text.as_str() } else { "" }),
        );
    }
    table.trim_fmt()
}
