//! What the engine asks of JavaScript. `lib/host.js` and `lib/node/terminal.js` answer.

use std::io;
use std::time::Duration;

use merels::protocol::{self, Terminal};
use merels::tables::FileBytes;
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

    /// Whether an asset has been asked for that is yet to come.
    #[wasm_bindgen(method, js_name = lacksAssets)]
    pub fn lacks_assets(this: &Host) -> bool;

    /// Hands over a result that comes before the answer, or lines of the protocol.
    #[wasm_bindgen(method)]
    pub fn emit(this: &Host, text: &str);

    #[wasm_bindgen(method)]
    pub fn warn(this: &Host, text: &str);

    #[wasm_bindgen(method, js_name = hasInput)]
    fn input_is_ready(this: &Host) -> bool;

    #[wasm_bindgen(method, js_name = receive)]
    fn input(this: &Host) -> Option<String>;

    #[wasm_bindgen(method, catch, js_name = open)]
    fn open_file(this: &Host, path: &str) -> Result<OpenFile, Failure>;

    /// As `lib/files.js` describes it.
    #[derive(Debug)]
    type OpenFile;

    #[wasm_bindgen(method, getter)]
    fn size(this: &OpenFile) -> f64;

    #[wasm_bindgen(method, catch)]
    fn read(this: &OpenFile, offset: f64, bytes: &mut [u8]) -> Result<(), Failure>;

    #[wasm_bindgen(method)]
    fn close(this: &OpenFile);

    /// An `Error` that was thrown.
    type Failure;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> String;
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

    fn open(&self, path: &str) -> io::Result<Box<dyn FileBytes>> {
        Ok(Box::new(Pack(self.open_file(path).map_err(io_error)?)))
    }
}

#[derive(Debug)]
struct Pack(OpenFile);

impl FileBytes for Pack {
    fn size(&self) -> io::Result<u64> {
        Ok(self.0.size() as u64)
    }

    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        if offset + bytes.len() as u64 > self.size()? {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.0.read(offset as f64, bytes).map_err(io_error)
    }
}

impl Drop for Pack {
    fn drop(&mut self) {
        self.0.close();
    }
}

fn io_error(failure: Failure) -> io::Error {
    io::Error::other(failure.message())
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
