//! Differences in when a sketch's functions are called, and in what they see then.

use super::Version;
use super::rewrite::Rewrite;
use super::survey::{ArgumentKind, Use};

const KEY_CALLBACKS: [&str; 3] = ["keyPressed", "keyTyped", "keyReleased"];
/// In 1.x the mouse calls the first of each pair if the sketch lacks the second.
const TOUCH_CALLBACKS: [(&str, &str); 3] =
    [("touchStarted", "mousePressed"), ("touchMoved", "mouseDragged"), ("touchEnded", "mouseReleased")];

impl Rewrite<'_> {
    pub fn translate_events(&mut self) {
        if self.library.version < Version::TWO {
            for (touch, mouse) in TOUCH_CALLBACKS {
                if self.survey.declares(touch) && !self.survey.declares(mouse) {
                    self.need(mouse);
                }
            }
            self.remember_keys();
        }
        if self.library.has_old_loading {
            self.defer_callbacks("preload");
            self.defer_callbacks("setup");
        }
    }

    /// In 1.x `key` keeps its value after the key is let go, and in `keyReleased` it is the key that was.
    fn remember_keys(&mut self) {
        let (survey, version) = (self.survey, self.library.version);
        let readings = || survey.uses.iter().filter(|used| used.receiver.is_none() && used.name == "key");
        let in_release = |used: &&Use| used.receiver.is_none() && used.within == "keyReleased";
        let differs =
            |used: &Use| version < Version::CASED_KEYS || !["keyPressed", "keyTyped"].contains(&used.within.as_str());
        let has_keys = readings().any(differs);
        let codes: Vec<_> = survey.uses.iter().filter(in_release).filter(|used| used.name == "keyCode").collect();
        let is_reachable = |name| survey.functions.contains_key(name) || !survey.declares(name);
        if !has_keys && codes.is_empty() || !KEY_CALLBACKS.into_iter().all(is_reachable) {
            return;
        }
        readings().for_each(|used| self.stand_in(used, "keyV1"));
        codes.into_iter().for_each(|used| self.stand_in(used, "keyCodeV1"));
        for name in KEY_CALLBACKS {
            let remember = match name {
                "keyTyped" if version < Version::CASED_KEYS => "rememberLetterV1",
                "keyTyped" => continue,
                _ => "rememberKeyV1",
            };
            let Some(function) = survey.functions.get(name) else {
                self.need(name);
                continue;
            };
            let event = function.first_parameter.as_deref().unwrap_or("keyEvent");
            if function.first_parameter.is_none() {
                self.replace(function.script, function.parameters, format!("({event})"));
            }
            let remember = self.need(remember);
            self.insert(function.script, function.body.start + 1, format!("\n{remember}({event});"));
        }
    }

    /// A loader here calls back at once, but in 1.x only after the function that called the loader has returned.
    fn defer_callbacks(&mut self, caller: &str) {
        let survey = self.survey;
        let Some(function) = survey.functions.get(caller) else { return };
        let mut has_any = false;
        for used in survey.uses.iter().filter(|used| used.within == caller && used.receiver.is_none()) {
            let ("loadImage" | "loadFont" | "loadJSON" | "loadStrings" | "loadTable", Some(call)) =
                (used.name.as_str(), &used.call)
            else {
                continue;
            };
            let callback = call
                .arguments
                .windows(2)
                .find(|pair| pair[1].kind == ArgumentKind::Function || survey.functions.contains_key(&pair[1].name));
            if let Some([before, _]) = callback {
                let later = self.need("callLaterV1");
                self.insert(used.script, call.span.start, format!("{later}("));
                self.insert(used.script, before.span.end, ")");
                has_any = true;
            }
        }
        if has_any {
            let call_back = self.need("callBackV1");
            self.insert(function.script, function.body.end - 1, format!(";{call_back}();\n"));
        }
    }
}
