//! Graphs of values.
//!
//! `plot` adds a point to a [`Series`] in the context's [`Plots`]. [`chart`] lays series out as lines and labels, which
//! `drawPlots` paints on a canvas and the window paints in a panel.

pub mod chart;
mod paint;
mod series;
mod store;

use std::sync::Arc;

use glam::dvec2;

pub use series::{Series, SeriesKind};
pub use store::{CallAfterEdit, Plots};

use super::drawing::draw;
use crate::api::{Args, Builtin, Context, Effects, SettingCall, Topic};
use crate::value::{Outcome, Value};

const MAX_NAME_LETTERS: usize = 100;

pub static TOPICS: &[&Topic] = &[&PLOTTING, &DRAWING];

static PLOTTING: Topic = Topic {
    title: "Graphs",
    functions: &[Builtin {
        name: "plot",
        forms: &["name, value", "name, x, y", "name, vector"],
        summary: "Adds a point to the graph with this name, which the window shows under the canvas. One number is \
                  graphed against the frames, and two against each other. NaN leaves a gap.",
        example: "fn draw() {\n    let angle = frameCount / 20;\n    plot(\"height\", sin(angle));\n    \
                  plot(\"path\", cos(angle), sin(angle));\n}",
        effects: Effects::DRAWS,
        run: plot,
    }],
    ..Topic::EMPTY
};

static DRAWING: Topic = Topic {
    title: "Graphs",
    also_methods_of: &["Graphics"],
    functions: &[Builtin {
        name: "drawPlots",
        forms: &["x, y, width, height, ...names"],
        summary: "Draws the graphs that `plot` has made in a rectangle, whose top left corner is x, y. With names, \
                  or an array of names, it draws only those.",
        example: "fn draw() {\n    plot(\"height\", sin(frameCount / 20));\n    drawPlots(0, 0, width, height);\n}",
        effects: Effects::DRAWS,
        run: draw_plots,
    }],
    ..Topic::EMPTY
};

fn plot(cx: &mut Context, args: Args) -> Outcome {
    let name = args.text(&cx.heap, 0)?;
    if !is_fit_name(name) {
        return Err(args.wrong(0, &format!("a name of 1 to {MAX_NAME_LETTERS} letters")));
    }
    let frame = cx.clock.frame_count;
    let (kind, point) = match cx.heap.vector(args.get(1)) {
        _ if args.len() == 3 => (SeriesKind::Curve, args.numbers::<2>(1)?.into()),
        Some(vector) => (SeriesKind::Curve, vector.truncate()),
        None => (SeriesKind::OverFrames, dvec2(frame as f64, args.number(1)?)),
    };
    cx.plots.series_for(name, kind, frame)?.add(point, frame, SettingCall { at: cx.at, root: cx.settings.root });
    Ok(Value::UNIT)
}

fn is_fit_name(name: &str) -> bool {
    !name.trim().is_empty() && name.chars().nth(MAX_NAME_LETTERS).is_none()
}

fn draw_plots(cx: &mut Context, args: Args) -> Outcome {
    let area = args.numbers(0)?;
    let plotted = cx.plots.while_drawing(cx.clock.frame_count);
    let chosen = if args.len() > 4 { choose(cx, args, &plotted)? } else { plotted };
    draw(cx, |canvas| paint::paint(canvas, area, &chosen))
}

/// The series that the arguments after the rectangle name. One that has not been plotted may yet be, so it is empty.
fn choose(cx: &Context, args: Args, plotted: &[Arc<Series>]) -> Outcome<Vec<Arc<Series>>> {
    let mut chosen: Vec<Arc<Series>> = Vec::new();
    for (index, argument) in args.0.iter().enumerate().skip(4) {
        for &name in cx.heap.array(*argument).unwrap_or(std::slice::from_ref(argument)) {
            let name = cx.heap.text(name).filter(|name| is_fit_name(name));
            let name = name.ok_or_else(|| args.wrong(index, "the name of a plot, or an array of names"))?;
            if chosen.iter().any(|series| series.name() == name) {
                continue;
            }
            store::check_room(chosen.len(), name)?;
            let known = plotted.iter().find(|series| series.name() == name).cloned();
            chosen.push(known.unwrap_or_else(|| Arc::new(Series::new(name, SeriesKind::OverFrames, None, 0))));
        }
    }
    Ok(chosen)
}
