//! `sketch doc`: the reference, in the terminal.

use crate::api::{reference, unsupported};
use crate::runtime::print_line;
use crate::script::{Checked, Diagnostic};

#[derive(clap::Args)]
pub struct DocArgs {
    /// A function, variable, constant, class, method or topic. Leave it out to list the topics
    name: Vec<String>,
}

pub fn show(args: &DocArgs) -> Checked<()> {
    let typed = args.name.join(" ");
    let name = typed.trim().trim_end_matches("()").trim_start_matches("p5.").trim_start_matches('.');
    if name.is_empty() {
        print_line("Topics\n");
        for title in reference::topics().keys() {
            print_line(&format!("  {title}"));
        }
        print_line("\nTry `sketch doc shapes`, `sketch doc circle` or `sketch doc Vector.add`.");
        return Ok(());
    }
    print_line(&reference::explain(name).ok_or_else(|| missing(name))?);
    Ok(())
}

fn missing(name: &str) -> Diagnostic {
    let mut error = Diagnostic::error(format!("The reference has nothing called `{name}`."));
    error.hint = Some(match (unsupported(name), reference::nearest_name(name)) {
        (Some(reason), _) => reason.to_owned(),
        (None, Some(nearest)) => format!("Did you mean `{nearest}`?"),
        (None, None) => "`sketch doc` lists the topics.".to_owned(),
    });
    error
}
