//! `sketch render --seeds`: the same sketch with several seeds, on all cores.

use std::collections::HashSet;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Job, Render, ends_in, unwritable, with_seed};
use crate::cli::progress::Progress;
use crate::diagnostic::{Checked, Diagnostic};
use crate::export::{ContactSheet, Numbering, Settings, encode_in_order, write_png};
use crate::runtime::Launch;

const MOST_SEEDS: usize = 100_000;

/// In the order given, and each once.
#[derive(Clone)]
pub struct Seeds(Vec<u32>);

impl FromStr for Seeds {
    type Err = String;

    /// A range has both of its ends, so that `1..12` is twelve seeds.
    fn from_str(text: &str) -> Result<Self, String> {
        let seed = |text: &str| {
            text.trim().parse::<u32>().map_err(|_| format!("write seeds from 0 to {}, as in 1..12 or 3,7,20", u32::MAX))
        };
        let mut seeds = indexmap::IndexSet::new();
        for part in text.split(',') {
            let ends = ["..=", "..", "-"].into_iter().find_map(|between| part.split_once(between));
            let (first, last) = ends.unwrap_or((part, part));
            let (first, last) = (seed(first)?, seed(last)?);
            if first > last {
                return Err(format!("a range starts with its smaller end, as in {last}..{first}"));
            }
            seeds.extend((first..=last).take(MOST_SEEDS + 1));
            if seeds.len() > MOST_SEEDS {
                return Err(format!("there can be at most {MOST_SEEDS} seeds"));
            }
        }
        Ok(Self(seeds.into_iter().collect()))
    }
}

impl Seeds {
    pub(super) fn render(&self, job: Job) -> Checked<()> {
        if let Some(numbering) = Numbering::of(job.output) {
            let export =
                |job: Job| Job { output: &numbering.path(job.launch.seed.into()), ..job }.run(|it| it.export());
            return self.each(job, export, |_, ()| ());
        }
        self.check_sheet(job.output, job.settings)?;
        let mut sheet = ContactSheet::new(self.0.len(), job.launch.scale);
        let side = sheet.longest_side();
        let thumbnail = |render: &Render| {
            let picture = render.play(render.args.frames.unwrap_or(1), |_| Ok(()))?.cx.canvas.bitmap();
            Ok(ContactSheet::thumbnail(&picture, side))
        };
        self.each(job, |job| job.run(thumbnail), |seed, thumbnail| sheet.add(format!("seed {seed}"), thumbnail))?;
        let picture = sheet.draw().map_err(|error| Diagnostic::error(error.to_string()))?;
        let settings = Settings { seed: self.0[0], ..job.settings.clone() };
        write_png(&picture, job.output, &settings).map_err(|error| unwritable(job.output, &error))
    }

    fn check_sheet(&self, output: &Path, settings: &Settings) -> Checked<()> {
        let problem = match self.0.len() {
            _ if !ends_in(output, "png") => "A contact sheet is a .png.".to_owned(),
            _ if settings.page.is_some() => "A contact sheet has no paper size.".to_owned(),
            count if count > ContactSheet::MOST => {
                format!("A contact sheet holds at most {} seeds.", ContactSheet::MOST)
            }
            _ => return Ok(()),
        };
        let ending = output.extension().unwrap_or_default().to_string_lossy();
        let hint = format!("For a file of each seed, put %d in the name, as in seed-%d.{ending}");
        Err(Diagnostic::error(problem).hint(hint).into())
    }

    /// Does `work` for several seeds at once. What they print, and their results, come out in order.
    fn each<T: Send>(
        &self,
        job: Job,
        work: impl Fn(Job) -> Checked<T> + Sync,
        mut take: impl FnMut(u32, T),
    ) -> Checked<()> {
        let (warned, warn) = (Mutex::new(HashSet::new()), job.launch.warn.clone());
        let warn_once: Arc<dyn Fn(&Diagnostic) + Send + Sync> = Arc::new(move |warning| {
            if warned.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.to_string()) {
                warn(warning);
            }
        });
        let run = |seed: u32| {
            let (print, printed) = std::sync::mpsc::channel();
            let launch = Launch {
                seed,
                control: Arc::default(),
                assets: Some(Arc::default()),
                print: Arc::new(move |line| _ = print.send(line.to_owned())),
                warn: warn_once.clone(),
                ..job.launch.clone()
            };
            let result = work(Job { launch: &launch, settings: &Settings { seed, ..job.settings.clone() }, ..job });
            Ok((seed, printed, result))
        };
        let (mut progress, mut done) = (Progress::new("Seed", self.0.len() as u64), 0);
        let outcome = encode_in_order(self.0.iter().copied().map(Ok), run, |(seed, printed, result)| {
            printed.try_iter().for_each(|line| (job.launch.print)(&line));
            // The seeds after one that fails need not finish.
            let result = result.map_err(|error| with_seed(error, seed)).inspect_err(|_| job.stop.interrupt_scripts());
            done += 1;
            progress.show(done);
            result.map(|made| take(seed, made)).map_err(std::io::Error::other)
        });
        outcome.map_err(|error| error.downcast().unwrap_or_else(|error| unwritable(job.output, &error)))
    }
}
