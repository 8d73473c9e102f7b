//! The panel of the sketch's top-level values.

use vello_common::kurbo::{Point, Rect};

use super::pane::{ACCENT, AMBER, FAINT, HEADING, INK, LIT, MARGIN, PAPER, Pane, RAISED, RED, ROW, brief};
use super::pointer::Hotspot;
use crate::canvas::{CanvasError, Color, HorizontalAlign};
use crate::script::{Tweak, TweakValue};

const FIELD: f64 = 104.0;
const CHANNELS: [(&str, Color); 4] =
    [("red", RED), ("green", Color::rgb(120, 210, 140)), ("blue", ACCENT), ("alpha", FAINT)];
const NONE_YET: &str = "Numbers, booleans and colours from the top of the sketch show here, such as\n\nlet speed = 2;";

/// `unfolded` names the colour whose channels show.
pub fn draw(pane: &mut Pane, area: Rect, tweaks: &[Tweak], unfolded: Option<&str>) -> Result<(), CanvasError> {
    let channels = |tweak: &Tweak| match tweak.live {
        TweakValue::Color(levels) if unfolded == Some(&tweak.name) && tweak.written.is_some() => Some(levels),
        _ => None,
    };
    let rows = tweaks.len() + CHANNELS.len() * tweaks.iter().filter_map(channels).count();
    pane.begin(area, HEADING + rows as f64 * ROW + MARGIN, PAPER)?;
    let top = HEADING - pane.scroll;
    let row = |index: usize| {
        Rect::from_origin_size((MARGIN, top + index as f64 * ROW), (area.width() - 2.0 * MARGIN, ROW))
            .inflate(0.0, -2.0)
    };
    let mut index = 0;
    for tweak in tweaks {
        if row(index).y1 > 0.0 && row(index).y0 < area.height() {
            draw_tweak(pane, tweak, row(index));
        }
        index += 1;
        let Some(levels) = channels(tweak) else { continue };
        for (channel, (name, color)) in CHANNELS.into_iter().enumerate() {
            let place = row(index + channel);
            pane.text(name, Rect { x0: place.x0 + MARGIN, ..place }, FAINT);
            let track = Rect { x0: place.x0 + 52.0, x1: place.x1 - 30.0, ..place };
            let target = Hotspot::Channel { name: tweak.name.clone(), channel };
            pane.slider(track, f64::from(levels[channel]) / 255.0, color, target);
            pane.label(&levels[channel].to_string(), place, HorizontalAlign::Right, INK);
        }
        index += CHANNELS.len();
    }
    if tweaks.is_empty() {
        let lines = pane.wrap(NONE_YET, row(0).width());
        pane.paragraph(&lines, row(0), FAINT);
    }
    match tweaks.iter().filter(|tweak| tweak.is_changed).count() {
        0 => pane.heading("Tweaks", "Drag a number sideways", FAINT),
        changed => pane.heading("Tweaks", &format!("Ctrl+S writes {changed} to the file"), AMBER),
    }
    pane.finish();
    Ok(())
}

fn draw_tweak(pane: &mut Pane, tweak: &Tweak, row: Rect) {
    let is_editable = tweak.written.is_some();
    let ink = match (is_editable, tweak.is_changed) {
        (false, _) => FAINT,
        (true, false) => INK,
        (true, true) => AMBER,
    };
    let field = Rect { x0: row.x1 - FIELD, ..row };
    pane.text(&tweak.name, Rect { x1: field.x0 - 6.0, ..row }, ink);
    let name = tweak.name.clone();
    match tweak.live {
        TweakValue::Number(number) => {
            if is_editable {
                pane.button(field, Hotspot::Number(name));
            }
            pane.label(&brief(number), field.inflate(-8.0, 0.0), HorizontalAlign::Right, ink);
        }
        TweakValue::Switch(is_on) if is_editable => {
            let is_lit = pane.offer(field, Hotspot::Switch(name));
            let pill = Rect { x0: field.x1 - 34.0, ..field }.inflate(0.0, -2.0);
            let off = if is_lit { LIT } else { RAISED };
            pane.fill(pill, 9.0, if is_on { ACCENT } else { off });
            pane.dot(Point::new(if is_on { pill.x1 - 9.0 } else { pill.x0 + 9.0 }, pill.center().y), 14.0, INK);
        }
        TweakValue::Switch(is_on) => {
            pane.label(&is_on.to_string(), field.inflate(-8.0, 0.0), HorizontalAlign::Right, ink)
        }
        TweakValue::Color([red, green, blue, alpha]) => {
            if is_editable {
                pane.button(field, Hotspot::Swatch(name));
            }
            let swatch = Rect::from_center_size((field.x0 + 12.0, field.center().y), (16.0, 16.0));
            pane.fill(swatch, 4.0, FAINT);
            pane.fill(swatch.inset(-1.0), 3.0, Color::rgba(red, green, blue, alpha));
            let opacity = if alpha == 255 { String::new() } else { format!("{alpha:02x}") };
            let code = format!("#{red:02x}{green:02x}{blue:02x}{opacity}");
            pane.label(&code, field.inflate(-8.0, 0.0), HorizontalAlign::Right, ink);
        }
    }
}

/// What `start` becomes when dragged `distance` to the right. `written` is the number in the file.
///
/// A hundred pixels double it. Whole numbers stay whole, since they may be counts, unless the drag is fine.
pub fn dragged(start: f64, written: f64, distance: f64, is_fine: bool) -> f64 {
    let start = if start.is_finite() { start } else { written };
    let size = Some(start.abs().max(written.abs())).filter(|size| *size > 0.0).unwrap_or(1.0);
    let stays_whole = !is_fine && written.fract() == 0.0 && (start.fract() == 0.0 || size >= 10.0);
    let pace = size / if is_fine { 1000.0 } else { 100.0 };
    let (pace, decimals) = if stays_whole { (pace.max(0.1), 0.0) } else { (pace, -pace.log10().floor()) };
    let number = format!("{:.*}", decimals.clamp(0.0, 30.0) as usize, start + distance * pace).parse::<f64>();
    // Adding zero turns -0 into 0.
    number.ok().filter(|number| number.is_finite()).unwrap_or(start) + 0.0
}

#[cfg(test)]
mod tests {
    use super::dragged;

    #[test]
    fn dragged_numbers_are_tidy() {
        assert_eq!(dragged(0.4, 0.4, 33.0, false), 0.532);
        assert_eq!(dragged(260.0, 260.0, -3.0, false), 252.0);
        assert_eq!(dragged(3.0, 3.0, 21.0, false), 5.0);
        assert_eq!(dragged(3.0, 3.0, 21.0, true), 3.063);
        assert_eq!(dragged(0.0, 0.0, -1.0, false).to_string(), "0");
        assert_eq!(dragged(f64::NAN, 2.0, 10.0, false), 3.0);
    }
}
