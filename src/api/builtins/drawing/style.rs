//! Strokes, and what the numbers for a shape mean.

use super::{constants, mode_setting, setting};
use crate::api::{Builtin, Constants, Effects, Topic};
use crate::canvas::{Canvas, CanvasSetting, ShapeMode, StrokeCap, StrokeJoin};

pub(in crate::api) const CAPS: [(&str, &str, StrokeCap); 3] = [
    ("ROUND", "round", StrokeCap::Round),
    ("SQUARE", "butt", StrokeCap::Butt),
    ("PROJECT", "square", StrokeCap::Project),
];
pub(in crate::api) const JOINS: [(&str, &str, StrokeJoin); 3] = [
    ("MITER", "miter", StrokeJoin::Miter),
    ("BEVEL", "bevel", StrokeJoin::Bevel),
    ("ROUND", "round", StrokeJoin::Round),
];
const SHAPE_MODES: [(&str, &str, ShapeMode); 4] = [
    ("CORNER", "corner", ShapeMode::Corner),
    ("CORNERS", "corners", ShapeMode::Corners),
    ("CENTER", "center", ShapeMode::Center),
    ("RADIUS", "radius", ShapeMode::Radius),
];

pub static TOPIC: Topic = Topic {
    title: "Shapes",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "strokeWeight",
            forms: &["[weight]"],
            summary: "Sets how thick points, lines and outlines are. With no argument, returns it.",
            example: "strokeWeight(6);\nline(20, 50, 80, 50);",
            effects: Effects::styles(CanvasSetting::StrokeWeight, 1),
            run: |cx, args| setting(cx, args, cx.canvas.style().stroke_weight(), Canvas::stroke_weight),
        },
        Builtin {
            name: "strokeCap",
            forms: &["[cap]"],
            summary: "Sets how lines end: ROUND, SQUARE, or PROJECT, which is square and a little longer.",
            example: "strokeWeight(14);\nstrokeCap(SQUARE);\nline(20, 50, 80, 50);",
            effects: Effects::styles(CanvasSetting::StrokeCap, 1),
            run: |cx, args| mode_setting(cx, args, &CAPS, cx.canvas.style().stroke_cap(), Canvas::stroke_cap),
        },
        Builtin {
            name: "strokeJoin",
            forms: &["[join]"],
            summary: "Sets how outlines turn corners: MITER for pointed, BEVEL for cut off, or ROUND.",
            example: "strokeWeight(12);\nstrokeJoin(ROUND);\ntriangle(50, 20, 80, 80, 20, 80);",
            effects: Effects::styles(CanvasSetting::StrokeJoin, 1),
            run: |cx, args| mode_setting(cx, args, &JOINS, cx.canvas.style().stroke_join(), Canvas::stroke_join),
        },
        Builtin {
            name: "rectMode",
            forms: &["[mode]"],
            summary: "Sets what the numbers for `rect` and `square` mean. It starts as CORNER.",
            example: "rectMode(CENTER);\nrect(50, 50, 60, 30);",
            effects: Effects::styles(CanvasSetting::RectMode, 1),
            run: |cx, args| {
                mode_setting(cx, args, &SHAPE_MODES, cx.canvas.style().rect_mode, |canvas, mode| {
                    canvas.style_mut().rect_mode = mode
                })
            },
        },
        Builtin {
            name: "ellipseMode",
            forms: &["[mode]"],
            summary: "Sets what the numbers for `ellipse`, `circle` and `arc` mean. It starts as CENTER.",
            example: "ellipseMode(RADIUS);\ncircle(50, 50, 40);",
            effects: Effects::styles(CanvasSetting::EllipseMode, 1),
            run: |cx, args| {
                mode_setting(cx, args, &SHAPE_MODES, cx.canvas.style().ellipse_mode, |canvas, mode| {
                    canvas.style_mut().ellipse_mode = mode
                })
            },
        },
    ],
    constants: &[
        Constants { summary: "For `strokeCap`.", values: &constants(&CAPS) },
        Constants { summary: "For `strokeJoin`.", values: &constants(&JOINS) },
        Constants {
            summary: "What a shape's four numbers are: a corner and a size, two opposite corners, \
                      the centre and a size, or the centre and half a size.",
            values: &constants(&SHAPE_MODES),
        },
    ],
    ..Topic::EMPTY
};
