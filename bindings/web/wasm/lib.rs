//! The engine's one function, for the page's worker.

use std::ops::ControlFlow;

use gridsolve::Options;
use wasm_bindgen::prelude::*;

// The worker defines these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(fraction: f64);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// Answers a request in JSON, which may be about two files.
#[wasm_bindgen]
pub fn answer(request: &str, first: &[u8], second: &[u8]) -> String {
    // A panic and a lack of memory both end in a trap. This tells them apart.
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
    let options = Options::default().on_progress(|progress| {
        progress.fraction().into_iter().for_each(report_progress);
        ControlFlow::Continue(())
    });
    gridsolve::answer_page(request, [first, second], options)
}
