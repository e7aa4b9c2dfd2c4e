//! The files of `assets/`: networks, and the smallest tables compressed with zstd.

macro_rules! assets {
    (always: $($always:literal,)+ optional: $($optional:literal,)+) => {
        pub(crate) const NAMES: &[&str] = &[$($always,)+ $($optional,)+];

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
    always:
    "nine.network", "nine-3-3.table.zst", "nine-3-4.table.zst", "nine-4-3.table.zst", "three-3-3.table.zst",

    optional:
    "lasker.network", "noflying.network",
    "twelve.network", "twelve-3-3.table.zst", "twelve-3-4.table.zst", "twelve-4-3.table.zst",
    "six.opening.zst",
    "six-3-3.table.zst", "six-3-4.table.zst", "six-3-5.table.zst", "six-3-6.table.zst",
    "six-4-3.table.zst", "six-4-4.table.zst", "six-4-5.table.zst", "six-4-6.table.zst",
    "six-5-3.table.zst", "six-5-4.table.zst", "six-5-5.table.zst", "six-5-6.table.zst",
    "six-6-3.table.zst", "six-6-4.table.zst", "six-6-5.table.zst", "six-6-6.table.zst",
}
