//! `gridsolve count`

use clap::Args;

use super::{Console, Ending};
use crate::base::error::{Error, Result};

#[derive(Args)]
pub(super) struct Count {}

impl Count {
    pub(super) fn run(self, _: &Console) -> Result<Ending> {
        Err(Error::input("this command is not built yet"))
    }
}
