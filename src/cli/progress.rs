//! The progress bar.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error that counts up to `length`. It draws only on a terminal.
pub(super) fn bar(length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed} gone, {eta} to go  {wide_msg}");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}
