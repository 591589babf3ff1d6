//! Which methods take turns at each question about a cover.
//!
//! Every question starts with the presolve, and then takes the independent parts one by one.
//!
//! | Question | File | Methods |
//! |---|---|---|
//! | Some solution | [`find`] | The depth-first sweep, and branching |
//! | The least cost, which for a packing is the fewest uncovered cells | [`find`] | Rising cost, the diagram, and the methods of [`pack`] |
//! | The smallest labels | [`smallest`] | Label queries, and the diagram. Windows, a search, the relaxation or the label solver answer a query |
//! | The number of solutions | [`count`] | The frontier count, and under a bound, listing up to it |
//! | All solutions | [`list`] | The search that finds the first one, or the paths of the diagram |

mod count;
mod find;
mod list;
mod pack;
mod smallest;

pub(crate) use count::{Counting, Question};
