//! Lasting settings: which call last made each, and what start-up left.

use std::rc::Rc;

use crate::api::{Args, Context, Cursor, Effects, Layer};
use crate::canvas::{CanvasSetting, Setter};
use crate::math::{AngleMode, Noise};
use crate::value::{FunctionId, TraceEntry};

/// Something that a built-in sets, and that lasts until it is set again.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Lasting {
    /// Of the canvas, or of the layer that the built-in is called on.
    Canvas(CanvasSetting),
    Sketch(SketchSetting),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum SketchSetting {
    AngleMode,
    NoiseDetail,
    NoiseSeed,
    FrameRate,
    Looping,
    Cursor,
}

impl SketchSetting {
    const ALL: [Self; Self::Cursor as usize + 1] =
        [Self::AngleMode, Self::NoiseDetail, Self::NoiseSeed, Self::FrameRate, Self::Looping, Self::Cursor];
}

/// The call that made a setting.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct SettingCall {
    pub at: TraceEntry,
    /// The function that the runtime had called, such as `draw`. The default stands for a control's callback.
    pub root: FunctionId,
}

impl SettingCall {
    const STEP_BITS: u32 = 24;
    const FUNCTION_BITS: u32 = 20;

    /// In one word, since every `fill` and `stroke` compares and stores one.
    #[inline]
    fn pack(self) -> Setter {
        let functions = u64::from(self.root.0) << Self::FUNCTION_BITS | u64::from(self.at.function.0);
        Setter(functions << Self::STEP_BITS | u64::from(self.at.step))
    }

    fn unpack(Setter(bits): Setter) -> Self {
        let field = |shift: u32, width: u32| (bits >> shift) as u32 & ((1 << width) - 1);
        let function = FunctionId(field(Self::STEP_BITS, Self::FUNCTION_BITS));
        let root = FunctionId(field(Self::STEP_BITS + Self::FUNCTION_BITS, Self::FUNCTION_BITS));
        Self { at: TraceEntry { function, step: field(0, Self::STEP_BITS) }, root }
    }
}

struct AfterStartUp {
    angle_mode: AngleMode,
    noise: Noise,
    target_rate: f64,
    looping: bool,
    cursor: Cursor,
}

/// What is known about the settings that belong to no canvas.
#[derive(Clone, Default)]
pub struct Settings {
    /// The function that the runtime is calling.
    pub root: FunctionId,
    setters: [Setter; SketchSetting::ALL.len()],
    after_start_up: Option<Rc<AfterStartUp>>,
}

impl Context {
    /// Notes the running call as the maker of some settings. For a method, `args` begins with the layer.
    #[inline(always)]
    pub(in crate::api) fn note_settings(&mut self, effects: &Effects, args: Args, is_method: bool) {
        let setter = SettingCall { at: self.at, root: self.settings.root }.pack();
        let is_stored = is_method && self.surface.owner != args.get(0);
        for (lasting, _) in
            effects.lasting().filter(|&(_, least)| args.len() >= usize::from(least) + usize::from(is_method))
        {
            match lasting {
                Lasting::Sketch(setting) => self.settings.setters[setting as usize] = setter,
                Lasting::Canvas(setting) if !is_stored => self.canvas.note_setter(setting, setter),
                Lasting::Canvas(setting) => match self.heap.native_mut::<Layer>(args.get(0)) {
                    // An initialiser that an edit runs again is still part of start-up.
                    Some(layer) if self.at_top_level => layer.canvas.get_mut().finish_start_up(),
                    Some(layer) => layer.canvas.get_mut().note_setter(setting, setter),
                    None => {}
                },
            }
        }
    }

    /// Takes the present settings as those that start-up left.
    pub fn keep_start_up_settings(&mut self) {
        self.canvas.finish_start_up();
        self.heap.natives_mut::<Layer>().for_each(|layer| layer.canvas.get_mut().finish_start_up());
        let left = AfterStartUp {
            angle_mode: self.angle_mode,
            noise: self.noise.clone(),
            target_rate: self.clock.target_rate,
            looping: self.clock.looping,
            cursor: self.input.cursor,
        };
        self.settings = Settings { after_start_up: Some(Rc::new(left)), ..Settings::default() };
    }

    /// Asks `follow` where each call that made a setting is after an edit. A setting whose call is gone goes back to
    /// what start-up left. Returns false if that would change the size of a canvas.
    pub fn revise_settings(&mut self, mut follow: impl FnMut(Lasting, SettingCall) -> Option<SettingCall>) -> bool {
        let Some(left) = self.settings.after_start_up.clone() else { return true };
        let mut follow = |lasting, setter| follow(lasting, SettingCall::unpack(setter)).map(SettingCall::pack);
        for setting in SketchSetting::ALL {
            let setter = &mut self.settings.setters[setting as usize];
            if *setter == Setter::default() {
                continue;
            }
            let moved = follow(Lasting::Sketch(setting), *setter);
            *setter = moved.unwrap_or_default();
            match setting {
                _ if moved.is_some() => {}
                SketchSetting::AngleMode => self.angle_mode = left.angle_mode,
                SketchSetting::NoiseDetail => self.noise.copy_detail(&left.noise),
                SketchSetting::NoiseSeed => self.noise.copy_pattern(&left.noise),
                SketchSetting::FrameRate => self.clock.target_rate = left.target_rate,
                SketchSetting::Looping => self.clock.looping = left.looping,
                SketchSetting::Cursor => self.input.cursor = left.cursor,
            }
        }
        let layers = self.heap.natives_mut::<Layer>().map(|layer| layer.canvas.get_mut());
        layers
            .chain([&mut self.canvas])
            .all(|canvas| canvas.revise_settings(|setting, setter| follow(Lasting::Canvas(setting), setter)))
    }
}
