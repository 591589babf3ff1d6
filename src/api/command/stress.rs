//! Starts a stress test. It runs a program, so it needs the feature `process`.

use std::ffi::OsString;
use std::time::Duration;

use super::cases::WantedSize;
use crate::api::Options;
use crate::base::error::Result;
use crate::grid::Dimensions;
use crate::rules::Rules;
use crate::tools::stress::StressTest;

impl Rules {
    /// Has generated boards be at most of `size`, which is returned in full.
    pub(crate) fn generate_up_to(&mut self, size: WantedSize) -> Result<Dimensions> {
        self.bounds = self.bounds.up_to(size.under(self)?);
        Ok(self.bounds.largest)
    }

    /// A test of `program`, which has a time limit for each file. `say` takes a label and a message.
    pub(crate) fn stress_test<'a>(
        &'a self,
        program: (&'a [OsString], Duration),
        seed: u64,
        options: &Options,
        say: &'a dyn Fn(&str, &str),
    ) -> Result<StressTest<'a>> {
        Ok(StressTest::new(options.checker(self), program, seed, options.meter()?, say))
    }
}
