//! The headline rows as an SVG bar chart, on a logarithmic scale.

use crate::measure::{Entrant, Measured};

const WIDTH: f64 = 860.0;
const TOP: f64 = 76.0;
const ROW_HEIGHT: f64 = 30.0;
const BARS: [(Entrant, &str, &str); 2] =
    [(Entrant::OursCallback, "#1f63a8", "callback"), (Entrant::OursSet, "#8fb8de", "selected set")];

/// Where a ratio is across the page.
fn x(ratio: f64) -> f64 {
    400.0 + 70.0 * ratio.log2()
}

fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y:.0}" {attributes}>{words}</text>"#)
}

fn rect(x: f64, y: f64, width: f64, height: f64, colour: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{height}" fill="{colour}"/>"#)
}

pub(crate) fn svg(all: &[Measured]) -> String {
    let rows: Vec<_> = all.iter().filter(|measured| measured.row.target.is_some()).collect();
    let plot_height = ROW_HEIGHT * rows.len() as f64;
    let height = TOP + plot_height + 12.0;
    let title = "Times faster than the best of mio, polling and the JDK";
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13">"#
        ),
        rect(0.0, 0.0, WIDTH, height, "white"),
        text(12.0, 26.0, r#"font-size="16" font-weight="bold""#, title),
    ];
    for ((_, colour, name), left) in BARS.into_iter().zip([12.0, 104.0]) {
        parts.extend([rect(left, 40.0, 12.0, 12.0, colour), text(left + 17.0, 51.0, "", name)]);
    }
    for tick in [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0] {
        let colour = if tick == 1.0 { "#333" } else { "#ddd" };
        parts.push(rect(x(tick) - 0.5, TOP - 4.0, 1.0, plot_height + 4.0, colour));
        parts.push(text(x(tick), TOP - 10.0, r#"text-anchor="middle""#, &format!("{tick}×")));
    }
    for (measured, line) in rows.into_iter().zip(0u8..) {
        let top = TOP + ROW_HEIGHT * f64::from(line);
        parts.push(text(
            30.0,
            top + 17.0,
            r#"text-anchor="end""#,
            &measured.row.number.to_string(),
        ));
        parts.push(text(38.0, top + 17.0, "", measured.row.title));
        for ((entrant, colour, _), top) in BARS.into_iter().zip([top + 1.0, top + 13.0]) {
            let Some(ratio) = measured.ratio(entrant) else { continue };
            let (left, right) = (x(ratio.min(1.0)), x(ratio.max(1.0)));
            parts.push(rect(left, top, right - left, 11.0, colour));
            parts.push(text(right + 5.0, top + 9.5, r#"font-size="11""#, &format!("{ratio:.2}")));
        }
    }
    parts.join("\n") + "\n</svg>\n"
}
