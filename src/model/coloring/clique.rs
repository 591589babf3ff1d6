//! Cliques, the sets of mutual neighbors, by greedy growth from each edge.
//!
//! A SAT solver cannot count: that 16 mutual neighbors do not fit 15 colors takes it hours to see.
//! So cliques are found here, and it is told what they imply.
//!
//! Invariant: the candidates are the nodes that are neighbors of all members so far. The next member
//! is the candidate with the most neighbors among them. No choice is undone, so a clique can be
//! missed, but what is found is one.
//!
//! O(size * degree^2) for each node, where the degree counts at most 128 neighbors.

use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

/// A bit for each later neighbor of the node that a clique starts with.
type Near = u128;

const FAR: u8 = u8::MAX;

/// `colors + 1` mutual neighbors, in order, which show that there is no coloring. `None` proves
/// nothing.
pub(crate) fn oversized_clique(
    graph: &Lists,
    colors: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>> {
    Ok(cliques(graph, colors + 1, 1, meter)?.iter().next().map(<[u32]>::to_vec))
}

/// Different cliques of `size` nodes, each in order. The search ends once it has `enough`.
pub(super) fn cliques(
    graph: &Lists,
    size: usize,
    enough: usize,
    meter: &mut Meter,
) -> Result<Lists> {
    let mut found = Lists::default();
    let mut places = vec![FAR; graph.len()];
    let (mut near, mut adjacent, mut grown) = (Vec::new(), Vec::new(), Vec::new());
    for (neighbors, first) in graph.iter().zip(0..) {
        meter.tick(1 + neighbors.len())?;
        near.clear();
        near.extend(neighbors.iter().filter(|&&other| other > first));
        if near.len() + 1 < size {
            continue;
        }
        near.sort_unstable();
        near.truncate(Near::BITS as usize);
        near.iter().zip(0..).for_each(|(&node, place): (&u32, _)| places[node as usize] = place);
        adjacent.clear();
        for &node in &near {
            meter.tick(graph[node as usize].len() + size * near.len() / 4)?;
            let bit = |&other: &u32| Near::unbounded_shl(1, places[other as usize].into());
            adjacent.push(graph[node as usize].iter().map(bit).fold(0, |all, bit| all | bit));
        }
        near.iter().for_each(|&node| places[node as usize] = FAR);

        grown.clear();
        grown.extend((0..near.len()).filter_map(|second| grow(&adjacent, second, size - 1)));
        grown.sort_unstable();
        grown.dedup();
        for &members in &grown {
            found.push([first].into_iter().chain(ones(members).map(|place| near[place])));
        }
        if found.len() >= enough {
            break;
        }
    }
    Ok(found)
}

/// A clique of `size` that has `start`, if the greedy choices reach that size.
fn grow(adjacent: &[Near], start: usize, size: usize) -> Option<Near> {
    let (mut members, mut candidates) = (1 << start, adjacent[start]);
    for missing in (1..size).rev() {
        let ranked =
            ones(candidates).map(|node| ((adjacent[node] & candidates).count_ones(), node));
        let (_, best) = ranked.max().filter(|&(degree, _)| degree as usize + 1 >= missing)?;
        members |= 1 << best;
        candidates &= adjacent[best];
    }
    (size > 0).then_some(members)
}

fn ones(set: Near) -> impl Iterator<Item = usize> {
    Ones(set as u64).chain(Ones((set >> 64) as u64).map(|place| place + 64))
}
