//! The core's side of the npm package. Whatever has parts crosses over as the JSON of `merels::api`,
//! and `lib/` puts it in JavaScript's terms.

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("RUSTFLAGS replaces the flags of .cargo/config.toml, and the engine needs their simd128");

mod board;
mod engine;
mod host;
mod record;

/// Its error is thrown as an `Error` with the same message.
type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
