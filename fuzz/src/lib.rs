//! What the fuzz targets share. Their properties are in the engine's `src/fuzzing/`.

use std::fs;
use std::path::Path;

/// Puts well-formed inputs into the corpus of `target`, before libFuzzer reads it.
pub fn plant_seeds(target: &str) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).expect("the corpus folder is writable");
    for (index, seed) in gridsolve::fuzzing::seeds(target).iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed)
            .expect("the corpus folder is writable");
    }
}
