//! Writes a cover as the input of Knuth's DLX programs.
//!
//! Lines that begin with `|` are comments. The first other line names the items: those that must be
//! covered or have a multiplicity, then `|`, then the optional ones. Each further line is an option.

use std::io::{self, Write};
use std::mem::replace;

use super::matrix::{Bounds, Cover};
use crate::base::error::{Error, Result, one_line};
use crate::base::work::Meter;

/// Characters of a name that the programs can keep.
const NAME: usize = 8;

impl Cover {
    /// Writes a matrix whose solutions are the cheapest ones of this cover. If there are costs, it
    /// takes a search to find the least, which an item named `cost` then demands.
    ///
    /// `name` must tell the items apart. One that the format cannot hold is replaced by `_` and the
    /// item's number in hexadecimal.
    pub(crate) fn write_dlx(
        &self,
        comments: &[String],
        name: &dyn Fn(u32) -> String,
        output: &mut impl Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let priced = if self.has_costs() {
            let cost =
                meter.run(async |meter| self.any(meter).await)?.map_or(0, |best| self.cost(&best));
            Some(self.costing(cost, cost))
        } else {
            None
        };
        let cover = priced.as_ref().unwrap_or(self);
        let names = (0..cover.items() as u32).map(|item| {
            meter.tick(16)?;
            if item as usize == self.items() {
                return Ok("cost".to_owned());
            }
            let name = name(item);
            let is_plain =
                name.bytes().all(|byte| byte.is_ascii_graphic() && !b":|_".contains(&byte));
            let fits = is_plain && (1..=NAME).contains(&name.len()) && name != "cost";
            Ok(if fits { name } else { format!("_{item:x}") })
        });
        let names: Vec<String> = names.collect::<Result<_>>()?;
        cover.write_matrix(comments, &names, output).map_err(Error::writing)
    }

    fn write_matrix(
        &self,
        comments: &[String],
        names: &[String],
        output: &mut impl Write,
    ) -> io::Result<()> {
        for comment in comments {
            writeln!(output, "| {}", one_line(comment))?;
        }
        // An item whose bounds no choice of options can break is left out, since only DLX3 reads bounds.
        let mut holders = vec![0; self.items()];
        self.options.iter().flatten().for_each(|&item| holders[item as usize] += 1);
        let binds = |item: u32| {
            let Bounds { least, most } = self.bounds_of(item);
            least > 0 || most < holders[item as usize]
        };
        let (mut gap, mut secondary) = ("", Vec::new());
        for (name, item) in names.iter().zip(0..).filter(|&(_, item)| binds(item)) {
            let Bounds { least, most } = self.bounds_of(item);
            match (least, most.min(self.primaries as u32).max(least)) {
                // The format has no such item, so its options are left out instead.
                (0, 0) => {}
                (0, 1) => secondary.push(&**name),
                (1, 1) => write!(output, "{}{name}", replace(&mut gap, " "))?,
                (least, most) => write!(output, "{}{least}:{most}|{name}", replace(&mut gap, " "))?,
            }
        }
        // The programs need an item and an option.
        let filler = if self.primaries == 0 { format!("{gap}_") } else { String::new() };
        let bar = if secondary.is_empty() { "" } else { " | " };
        writeln!(output, "{filler}{bar}{}", secondary.join(" "))?;
        let is_usable = |&item: &u32| self.bounds_of(item).most > 0;
        for items in self.options.iter().filter(|items| items.iter().all(is_usable)) {
            let items = items.iter().filter(|&&item| binds(item));
            let names: Vec<&str> = items.map(|&item| &*names[item as usize]).collect();
            writeln!(output, "{}", names.join(" "))?;
        }
        if self.primaries == 0 { writeln!(output, "_") } else { Ok(()) }
    }
}
