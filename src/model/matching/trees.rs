//! Which nodes each alternating tree has, so that it can be felled.
//!
//! Lists are chains of chunks. A chain through the nodes themselves would cost a cache miss at
//! every step, one after the other. Adding and felling take O(1) for each node.

use super::{NONE, Node};

/// A tree's number, in the order of planting.
pub(super) type Tree = u32;

/// With its link, a chunk is half a cache line.
const CHUNK: usize = 7;

#[derive(Clone)]
struct Chunk {
    nodes: [Node; CHUNK],
    next: u32,
}

#[derive(Clone)]
struct Head {
    root: Node,
    /// The chunk being filled, or `NONE`.
    chunk: u32,
    /// The nodes in that chunk. It is `CHUNK` if there is none.
    filled: u32,
}

#[derive(Clone, Default)]
pub(super) struct Trees {
    heads: Vec<Head>,
    chunks: Vec<Chunk>,
    spare: Vec<u32>,
}

impl Trees {
    pub(super) fn clear(&mut self) {
        self.heads.clear();
        self.chunks.clear();
        self.spare.clear();
    }

    pub(super) fn plant(&mut self, root: Node) -> Tree {
        self.heads.push(Head { root, chunk: NONE, filled: CHUNK as u32 });
        self.heads.len() as Tree - 1
    }

    #[inline]
    pub(super) fn add(&mut self, tree: Tree, node: Node) {
        let head = &mut self.heads[tree as usize];
        if head.filled as usize == CHUNK {
            let fresh = self.spare.pop().unwrap_or_else(|| {
                self.chunks.push(Chunk { nodes: [NONE; CHUNK], next: NONE });
                self.chunks.len() as u32 - 1
            });
            self.chunks[fresh as usize].next = head.chunk;
            (head.chunk, head.filled) = (fresh, 0);
        }
        self.chunks[head.chunk as usize].nodes[head.filled as usize] = node;
        head.filled += 1;
    }

    /// Moves the nodes that were added to `tree` into `nodes`, and returns its root.
    pub(super) fn fell(&mut self, tree: Tree, nodes: &mut Vec<Node>) -> Node {
        let Head { root, mut chunk, mut filled } = self.heads[tree as usize];
        while chunk != NONE {
            self.spare.push(chunk);
            nodes.extend_from_slice(&self.chunks[chunk as usize].nodes[..filled as usize]);
            (chunk, filled) = (self.chunks[chunk as usize].next, CHUNK as u32);
        }
        root
    }
}
