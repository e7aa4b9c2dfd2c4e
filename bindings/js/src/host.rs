//! What the engine asks of JavaScript. `lib/host.js` and `lib/node/terminal.js` answer.

use std::time::Duration;

use merels::protocol::{self, Terminal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;

    #[wasm_bindgen(js_namespace = Math, js_name = random)]
    fn math_random() -> f64;

    #[wasm_bindgen(method, js_name = isStopped)]
    fn is_stopped(this: &Host) -> bool;

    #[wasm_bindgen(method, js_name = asset)]
    fn load_asset(this: &Host, name: &str) -> Option<Vec<u8>>;

    /// Hands over a result that comes before the answer, or lines of the protocol.
    #[wasm_bindgen(method)]
    pub fn emit(this: &Host, text: &str);

    #[wasm_bindgen(method)]
    pub fn warn(this: &Host, text: &str);

    #[wasm_bindgen(method, js_name = hasInput)]
    fn input_is_ready(this: &Host) -> bool;

    #[wasm_bindgen(method, js_name = receive)]
    fn input(this: &Host) -> Option<String>;
}

pub fn random_seed() -> u64 {
    math_random().to_bits()
}

impl merels::engine::Host for Host {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(performance_now() / 1000.0)
    }

    fn should_stop(&self) -> bool {
        self.is_stopped()
    }

    fn asset(&self, name: &str) -> Option<Vec<u8>> {
        self.load_asset(name)
    }
}

impl Terminal for Host {
    fn has_input(&self) -> bool {
        self.input_is_ready()
    }

    fn receive(&self) -> Option<String> {
        self.input()
    }

    fn send(&self, lines: &str) {
        self.emit(lines);
    }
}

/// Speaks the protocol until `quit` or the end of the input.
#[wasm_bindgen]
pub fn serve(host: Host) {
    protocol::serve(host);
}
