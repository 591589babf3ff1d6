//! Keys and the search against brute force, on random graphs.

use std::collections::HashMap;

use super::key::Keys;
use super::{GameGraph, Player, Search, Territory};
use crate::base::random::Random;
use crate::base::work::Meter;

/// A position apart from petgraph: whether each node is the first player's, and the edges.
#[derive(Clone, Debug)]
struct Position {
    firsts: Vec<bool>,
    edges: Vec<(usize, usize)>,
}

impl Position {
    /// A tree, and up to `extra` more edges.
    fn random(random: &mut Random, nodes: usize, extra: usize) -> Self {
        let (mut firsts, mut edges) = (vec![random.percent(50)], Vec::new());
        for node in 1..nodes {
            let parent = random.below(node);
            firsts.push(!firsts[parent]);
            edges.push((parent, node));
        }
        for _ in 0..extra {
            let (one, other) = (random.below(nodes), random.below(nodes));
            let edge = (one.min(other), one.max(other));
            if firsts[one] != firsts[other] && !edges.contains(&edge) {
                edges.push(edge);
            }
        }
        Self { firsts, edges }
    }

    fn shuffled(&self, random: &mut Random) -> Self {
        let mut places: Vec<usize> = (0..self.firsts.len()).collect();
        random.shuffle(&mut places);
        let mut firsts = self.firsts.clone();
        places.iter().zip(&self.firsts).for_each(|(&place, &first)| firsts[place] = first);
        let mut edges: Vec<_> = self.edges.iter().map(|&(a, b)| (places[a], places[b])).collect();
        random.shuffle(&mut edges);
        Self { firsts, edges }
    }

    fn graph(&self) -> GameGraph {
        let mut graph = GameGraph::default();
        for (&first, label) in self.firsts.iter().zip(0..) {
            graph.add_node(Territory { owner: player(first), label });
        }
        self.edges.iter().for_each(|&(a, b)| {
            graph.add_edge((a as u32).into(), (b as u32).into(), ());
        });
        graph
    }

    /// Hands over `node`, and all that is joined to it through nodes of its owner.
    fn after(&self, node: usize) -> Self {
        let (mut next, owner) = (self.clone(), self.firsts[node]);
        let mut waiting = vec![node];
        while let Some(node) = waiting.pop() {
            if std::mem::replace(&mut next.firsts[node], !owner) == owner {
                let touching = self.edges.iter().filter(|&&(a, b)| a == node || b == node);
                waiting.extend(touching.map(|&(a, b)| a + b - node));
            }
        }
        next
    }

    fn is_over(&self) -> bool {
        self.firsts.iter().all(|&first| first == self.firsts[0])
    }

    /// Whether the first player wins, by trying every game.
    fn first_wins(&self, first_moves: bool) -> bool {
        if self.is_over() {
            return self.firsts[0];
        }
        let mut moves = (0..self.firsts.len()).filter(|&node| self.firsts[node] != first_moves);
        moves.any(|node| self.after(node).first_wins(!first_moves) == first_moves) == first_moves
    }

    /// Whether the nodes of `other` can be given to ours so that owners and edges agree. `images`
    /// has those given so far.
    fn is_like(&self, other: &Self, images: &mut Vec<usize>) -> bool {
        let joins = |of: &Self, a, b| of.edges.contains(&(a, b)) || of.edges.contains(&(b, a));
        let node = images.len();
        if node == self.firsts.len() {
            return node == other.firsts.len();
        }
        (0..other.firsts.len()).any(|image| {
            let fits = !images.contains(&image)
                && self.firsts[node] == other.firsts[image]
                && (0..node).all(|old| joins(self, old, node) == joins(other, images[old], image));
            images.push(image);
            let found = fits && self.is_like(other, images);
            images.pop();
            found
        })
    }
}

fn player(is_first: bool) -> Player {
    if is_first { Player::First } else { Player::Second }
}

#[test]
fn positions_with_one_key_are_the_same_game() {
    let (mut random, mut keys, mut seen) = (Random::new(1), Keys::default(), HashMap::new());
    for _ in 0..4000 {
        let (nodes, extra) = (random.between(1, 8), random.below(20));
        let mut position = Position::random(&mut random, nodes, extra).shuffled(&mut random);
        let first_moves = random.percent(50);
        let key = keys.of(&position.graph(), player(first_moves)).to_vec();
        // A key knows the mover and the enemy, and not who began.
        position.firsts.iter_mut().for_each(|first| *first = *first == first_moves);
        let earlier = seen.entry(key).or_insert_with(|| position.clone());
        assert!(position.is_like(earlier, &mut Vec::new()), "{position:?} {earlier:?}");
    }
    assert!((200..1000).contains(&seen.len()), "{}", seen.len());
}

#[test]
fn a_tree_has_one_key_however_it_is_numbered() {
    let (mut random, mut keys) = (Random::new(2), Keys::default());
    for _ in 0..300 {
        let nodes = random.between(1, 200);
        let tree = Position::random(&mut random, nodes, 0);
        let key = keys.of(&tree.graph(), Player::First).to_vec();
        assert_eq!(keys.of(&tree.shuffled(&mut random).graph(), Player::First), key, "{tree:?}");
    }
}

#[test]
fn the_search_finds_the_winner_and_a_game_that_he_wins() {
    let (mut random, meter) = (Random::new(3), &mut Meter::default());
    for round in 0..600 {
        let (nodes, extra) = (random.between(1, 9), random.below(3) * random.below(8));
        let mut position = Position::random(&mut random, nodes, extra).shuffled(&mut random);
        let (graph, first_wins) = (position.graph(), position.first_wins(true));
        let mut search = [Search::to_the_end, Search::down_to_trees][round % 2]();
        assert_eq!(search.winner(&graph, meter).unwrap(), player(first_wins), "{position:?}");
        for (turn, taken) in
            search.line(&graph, Player::First, meter).unwrap().into_iter().enumerate()
        {
            assert_eq!(position.firsts[taken as usize], turn % 2 == 1);
            position = position.after(taken as usize);
        }
        assert!(position.is_over() && position.firsts[0] == first_wins, "{position:?}");
    }
}
