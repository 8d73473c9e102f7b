//! `sketch doc`: the reference, in the terminal.

use crate::api::{reference, unsupported};
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::print_line;

#[derive(clap::Args)]
pub struct DocArgs {
    /// A function, variable, constant, class, method, keyword or topic. Leave it out to list the topics
    name: Vec<String>,
}

pub fn show(args: &DocArgs) -> Checked<()> {
    let typed = args.name.join(" ");
    let typed = typed.trim();
    // A name may come with its dot or its brackets, but `..` and `()` are words of the language.
    let is_sign = !typed.contains(char::is_alphanumeric);
    let name =
        if is_sign { typed } else { typed.trim_end_matches("()").trim_start_matches("p5.").trim_start_matches('.') };
    if let Some(reason) = unsupported(typed).filter(|_| typed.starts_with("p5.")) {
        return Err(missing(typed, Some(reason)).into());
    }
    if name.is_empty() {
        print_line("Topics\n");
        for title in reference::topics().keys() {
            print_line(&format!("  {title}"));
        }
        print_line("\nThe language\n");
        for part in reference::language::parts() {
            print_line(&format!("  {}", part.title));
        }
        print_line("\nTry `sketch doc shapes`, `sketch doc for`, `sketch doc circle` or `sketch doc Vector.add`.");
        return Ok(());
    }
    print_line(&reference::explain(name).ok_or_else(|| missing(name, unsupported(name)))?);
    Ok(())
}

fn missing(name: &str, reason: Option<&str>) -> Diagnostic {
    let mut error = Diagnostic::error(format!("The reference has nothing called `{name}`."));
    error.hint = Some(match (reason, reference::nearest_name(name)) {
        (Some(reason), _) => reason.to_owned(),
        (None, Some(nearest)) => format!("Did you mean `{nearest}`?"),
        (None, None) => "`sketch doc` lists the topics.".to_owned(),
    });
    error
}
