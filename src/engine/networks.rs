//! The engine's networks: the user's own, and those that come with it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::assets;
use crate::eval::network::{Network, NetworkError};
use crate::host::Platform;
use crate::rules::{Rules, Variant};

/// The variants that have a network among the assets.
const SHIPPED: [(Variant, &str); 4] = [
    (Variant::Nine, "nine.network"),
    (Variant::NoFlying, "noflying.network"),
    (Variant::Twelve, "twelve.network"),
    (Variant::Lasker, "lasker.network"),
];

/// The variants that play better with another one's network than without, and that other.
const BORROWED: [(Variant, Variant); 9] = [
    (Variant::Eleven, Variant::Twelve),
    (Variant::Dooz, Variant::Twelve),
    (Variant::Russian, Variant::Nine),
    (Variant::ChamGonu, Variant::Twelve),
    (Variant::ZhiQi, Variant::Twelve),
    (Variant::ChengSanQi, Variant::NoFlying),
    (Variant::DaSanQi, Variant::Twelve),
    (Variant::Nerenchi, Variant::Twelve),
    (Variant::ElFilja, Variant::NoFlying),
];

/// Each is read when it is first asked for.
type Shipped = [OnceLock<Result<Arc<Network>, String>>; SHIPPED.len()];

/// All engines share those that are built in.
static BUILT_IN: Shipped = [const { OnceLock::new() }; _];

#[derive(Debug, Default)]
pub(super) struct Networks {
    /// In place of the shipped one.
    pub own: Option<Network>,
    /// Where that came from, if from a file.
    pub own_file: Option<PathBuf>,
    from_host: Shipped,
}

impl Networks {
    /// The network for these rules, if there is one.
    pub fn get(&self, platform: &dyn Platform, rules: &Rules) -> Option<&Network> {
        let own = self.own.as_ref().filter(|network| network.suits(rules));
        own.or_else(|| self.shipped(platform, rules).map(|network| &**network))
    }

    /// Why the user's network is not used for these rules, if it is not.
    pub fn misfit(&self, rules: &Rules) -> Option<NetworkError> {
        let own = self.own.as_ref().filter(|network| !network.suits(rules))?;
        Some(NetworkError::misfit(self.own_file.as_deref(), own, rules))
    }

    /// What is wrong with the network that the host has given for these rules.
    pub fn fault(&self, rules: &Rules) -> Option<&str> {
        self.from_host[place(rules)?].get()?.as_ref().err().map(String::as_str)
    }

    /// The one that comes with the engine, whether or not the user has another.
    pub fn shipped(&self, platform: &dyn Platform, rules: &Rules) -> Option<&Arc<Network>> {
        let place = place(rules)?;
        let (variant, name) = SHIPPED[place];
        let slot = if assets::built_in(name).is_some() { &BUILT_IN[place] } else { &self.from_host[place] };
        let load = || {
            let bytes = platform.asset(name)?;
            let parse = || read(name, &bytes, &Rules::new(variant)).map_err(|error| error.to_string());
            Some(slot.get_or_init(|| parse().map(Arc::new)))
        };
        slot.get().or_else(load)?.as_ref().ok()
    }
}

fn place(rules: &Rules) -> Option<usize> {
    let is_game = |variant| Rules::new(variant).is_same_game(rules);
    let borrowed = BORROWED.iter().find(|&&(borrower, _)| borrower == rules.variant() && is_game(borrower));
    let is_owner = SHIPPED.iter().any(|&(owner, _)| owner == rules.variant());
    let serves = |variant| borrowed.map_or(is_owner && is_game(variant), |&(_, lender)| lender == variant);
    SHIPPED.iter().position(|&(variant, _)| serves(variant))
}

fn read(name: &str, bytes: &[u8], rules: &Rules) -> Result<Network, NetworkError> {
    let network = Network::from_bytes(bytes).map_err(|cause| NetworkError::in_file(name.as_ref(), cause))?;
    match network.suits(rules) {
        true => Ok(network),
        false => Err(NetworkError::misfit(Some(name.as_ref()), &network, rules)),
    }
}
