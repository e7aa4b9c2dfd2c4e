//! The flags that choose the variant and the rule options.

use std::ffi::OsString;

use crate::rules::{RuleError, RuleOption, Rules, Variant};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// nine, noflying, three, six, twelve (or morabaraba) or lasker [default: nine]
    #[arg(long)]
    pub variant: Option<Variant>,

    /// Whether three men fly: default (as the variant has it), on or off
    #[arg(long, value_parser = valid(RuleOption::Flying))]
    flying: Option<String>,

    /// Take a man for each mill closed
    #[arg(long, value_name = "BOOL", value_parser = valid(RuleOption::CapturePerMill))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    capture_per_mill: Option<String>,

    /// What a full board is for the side to move: draw or loss [default: draw]
    #[arg(long, value_name = "RESULT", value_parser = valid(RuleOption::FullBoard))]
    full_board: Option<String>,

    /// Occurrences of a position that draw; 0 for never [default: 3]
    #[arg(long, value_name = "N", value_parser = valid(RuleOption::Repetitions))]
    repetitions: Option<String>,

    /// Plies without a placement or capture that draw; 0 for never [default: 100]
    #[arg(long, value_name = "N", value_parser = valid(RuleOption::NoProgressPlies))]
    no_progress_plies: Option<String>,
}

fn valid(option: RuleOption) -> impl Fn(&str) -> Result<String, RuleError> + Clone {
    move |value| Rules::default().set(option, value).map(|()| value.to_owned())
}

impl RuleArgs {
    /// The rules that the flags give.
    pub(super) fn rules(&self) -> Rules {
        self.over(Rules::default())
    }

    /// `rules` with the flags that were given laid over them.
    pub(super) fn over(&self, rules: Rules) -> Rules {
        let mut rules = rules.with_variant(self.variant.unwrap_or(rules.variant()));
        let flags = [
            (RuleOption::Flying, &self.flying),
            (RuleOption::CapturePerMill, &self.capture_per_mill),
            (RuleOption::FullBoard, &self.full_board),
            (RuleOption::Repetitions, &self.repetitions),
            (RuleOption::NoProgressPlies, &self.no_progress_plies),
        ];
        for (option, value) in flags {
            if let Some(value) = value {
                rules.set(option, value).expect("the flag's parser has checked the value");
            }
        }
        rules
    }
}

/// Rewrites `--capture-per-mill true` with an equals sign. The switch can then be written like
/// the other rule options, yet does not swallow a file name that follows it.
pub(super) fn attach_switch_values(args: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let is_bool = |arg: &OsString| arg.eq_ignore_ascii_case("true") || arg.eq_ignore_ascii_case("false");
    let mut args = args.peekable();
    std::iter::from_fn(move || {
        let mut arg = args.next()?;
        if let Some(value) = args.next_if(|next| arg == "--capture-per-mill" && is_bool(next)) {
            arg.push("=");
            arg.push(value);
        }
        Some(arg)
    })
}
