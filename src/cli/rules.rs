//! The flags that choose the variant and the rule options.

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Command};

use crate::rules::{Domain, RuleOption, RuleSet, Rules, Variant};

/// A flag for each rule option.
#[derive(Clone, Debug)]
pub(super) struct RuleArgs {
    /// The variant, if a flag names it or a rule set that does.
    pub variant: Option<Variant>,
    given: Vec<(RuleOption, String)>,
}

impl RuleArgs {
    /// The rules that the flags give.
    pub(super) fn rules(&self) -> Rules {
        self.over(Rules::default())
    }

    /// `rules` with the flags that were given laid over them.
    pub(super) fn over(&self, mut rules: Rules) -> Rules {
        for (option, value) in &self.given {
            rules.set(*option, value).expect("the flag's parser has checked the value");
        }
        rules
    }

    /// Whether the option's flag was given.
    pub(super) fn has(&self, option: RuleOption) -> bool {
        self.given.iter().any(|(given, _)| *given == option)
    }
}

fn long_name(option: RuleOption) -> String {
    option.key().replace('_', "-")
}

fn flag(option: RuleOption) -> Arg {
    let valid = move |value: &str| Rules::default().set(option, value).map(|()| value.to_owned());
    let flag = Arg::new(option.key()).long(long_name(option)).value_parser(valid).help_heading("Rules");
    let (help, default) = (option.help(), option.default_value());
    match option.domain() {
        Domain::Switch => {
            let flag = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
            flag.value_name("BOOL").help(format!("{help} [default: {default}]"))
        }
        Domain::Count { .. } => flag.value_name("N").help(format!("{help} [default: {default}]")),
        Domain::Choice(choices) => {
            let names = choices.iter().map(|choice| choice.name).collect::<Vec<_>>().join(", ");
            flag.value_name("NAME").help(format!("{help} [default: {default}] [possible values: {names}]"))
        }
    }
}

impl clap::Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(RuleOption::ALL.iter().copied().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |&option: &RuleOption| Some((option, matches.get_one::<String>(option.key())?.clone()));
        let args = Self { variant: None, given: RuleOption::ALL.iter().filter_map(given).collect() };
        let rules = args.rules();
        let names_variant = args.has(RuleOption::Variant) || rules.rule_set() != RuleSet::None;
        Ok(Self { variant: names_variant.then_some(rules.variant()), ..args })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

/// Rewrites `--capture-per-mill true` with an equals sign. A switch can then be written like
/// the other rule options, yet does not swallow a file name that follows it.
pub(super) fn attach_switch_values(args: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let is_bool = |arg: &OsString| arg.eq_ignore_ascii_case("true") || arg.eq_ignore_ascii_case("false");
    let switches = RuleOption::ALL.iter().filter(|option| option.domain() == Domain::Switch);
    let switches: Vec<OsString> = switches.map(|&option| format!("--{}", long_name(option)).into()).collect();
    let mut args = args.peekable();
    std::iter::from_fn(move || {
        let mut arg = args.next()?;
        if let Some(value) = args.next_if(|next| switches.contains(&arg) && is_bool(next)) {
            arg.push("=");
            arg.push(value);
        }
        Some(arg)
    })
}
