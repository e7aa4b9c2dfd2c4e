//! The files of `assets/`: networks, opening books, puzzles, and bundles of the smallest tables.

macro_rules! assets {
    (always: $($always:literal,)+ optional: $($optional:literal,)+) => {
        /// A file's bytes, unless this build leaves it to the host.
        pub(crate) fn built_in(name: &str) -> Option<&'static [u8]> {
            match name {
                $($always => Some(include_bytes!(concat!("../assets/", $always))),)+
                $(#[cfg(feature = "all-assets")] $optional => Some(include_bytes!(concat!("../assets/", $optional))),)+
                _ => None,
            }
        }
    };
}

assets! {
    always: "nine.network", "nine.book", "nine.tables.zst", "three.tables.zst", "achi.tables.zst", "nineholes.tables.zst",
    optional: "lasker.network", "noflying.network", "twelve.network", "five.tables.zst", "six.tables.zst",
        "twelve.tables.zst", "nerenchi.tables.zst", "noflying.book", "twelve.book", "gar.book",
        "puzzles-nine.zst", "puzzles-noflying.zst", "puzzles-twelve.zst", "puzzles-gar.zst",
}
