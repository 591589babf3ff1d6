//! Every threshold by which a method is chosen or given work. No answer depends on them.
//!
//! Methods that take turns get work in proportion to their *tickets*, of which one is the default. The
//! *size* of a model is the sum of the lengths of its options.

use super::method::Method;

/// An amount of work that grows with the size of a model.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Linear {
    base: u64,
    per_unit: u64,
}

impl Linear {
    pub(crate) fn of(self, size: usize) -> u64 {
        self.base + self.per_unit * size as u64
    }
}

const fn linear(base: u64, per_unit: u64) -> Linear {
    Linear { base, per_unit }
}

/// Declares each field with its standard value and its tiny one.
macro_rules! tuning {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $standard:expr, $tiny:expr;)*) => {
        /// The thresholds and tickets of all methods.
        #[derive(Clone, Debug)]
        pub struct Tuning {
            /// A bit for each method that is switched off.
            off: u64,
            $($(#[$doc])* pub(crate) $field: $type,)*
        }

        impl Tuning {
            /// What every command uses.
            pub const STANDARD: Self = Self { off: 0, $($field: $standard,)* };
            /// For tests. With it, a board of a few dozen cells takes the paths of a large one.
            pub const TINY: Self = Self { off: 0, $($field: $tiny,)* };
        }
    };
}

// name: type = standard, tiny;
tuning! {
    /// The steps of one turn. Shorter turns would cost each method its place in the caches.
    turn: u64 = 1 << 16, 16;
    /// The steps between two checks of the time limit: some dozens of microseconds.
    steps_per_check: u64 = 1 << 14, 1 << 10;
    /// The work for which one SAT solver may at first keep another waiting.
    second_solver_work: u64 = 1 << 24, 1 << 8;

    // A board

    /// For rules with groups: the most cells of a board whose matrix is kept, the most work of a search in it, by its size, and
    /// the most tilings that such a search lists.
    largest_kept_board: usize = 1024, 1024;
    kept_matrix_work: Linear = linear(1 << 20, 64), linear(100, 1);
    few_tilings: u64 = 16, 2;
    /// The work after which a board is hard, so that further methods join in: a few times that of
    /// building its model.
    hard_board: Linear = linear(50 << 14, 320), linear(0, 4);
    /// The work after which weights join in. They are about as quick as building the model.
    weights_delay: Linear = linear(50 << 14, 32), linear(0, 4);
    /// For rules without conflicts: the size of the largest model at which SAT joins exact cover.
    largest_for_sat: usize = 1 << 16, 1 << 16;
    /// The work after which SAT joins exact cover, by the size of the model.
    sat_delay: Linear = linear(1 << 22, 320), linear(2000, 4);
    /// The tickets of SAT beside exact cover, which has the square of the largest tile's area.
    sat_tickets: u64 = 12, 4;
    /// Exact cover gets so many times its tickets if there are counts or groups, at which SAT is poor.
    counts_favor: u64 = 4, 4;
    /// The tickets of exact cover on a packing, beside SAT and beside the approximation.
    exact_packing_tickets: u64 = 8, 1;
    /// The tickets of the approximation that keeps the best packing so far.
    approximation_tickets: u64 = 2, 1;
    /// A packing that takes more work than this is not easy.
    easy_packing: u64 = 1 << 26, 100;
    /// The approximation's tickets on such a board, for as long as it improves the packing.
    gaining_tickets: u64 = 64, 2;
    /// The work of tiling the cells of one color, by their number.
    one_color_work: Linear = linear(1 << 24, 1600), linear(1 << 12, 0);
    /// The work after which a count or a listing is joined by a search for any tiling, and a count by tiles first.
    any_tiling_delay: u64 = 1 << 22, 0;
    /// The work that this search has left once the count or the listing has met a size limit.
    any_tiling_alone: u64 = 1 << 28, 1 << 28;
    /// The most work of tiles first where it can only refute, by the number of cells.
    tiles_first_work: Linear = linear(5 << 24, 1 << 14), linear(1 << 12, 0);

    // Explanations

    /// The work that one part of an explanation may take: about two seconds.
    explain_work: u64 = 20 << 24, 20 << 24;
    /// The same for a part that could be left out, since a sufficient reason is known.
    optional_work: u64 = 5 << 24, 5 << 24;
    /// The work after which no further round of grading a formula begins, if there is no time limit.
    grading_work: u64 = 80 << 24, 80 << 24;
    /// The work of testing whether one demand can be dropped from a reason.
    drop_test_work: u64 = 1 << 24, 1 << 24;

    // Colors

    /// The most tiles that get the small coloring. It is at most 64.
    few_tiles: usize = 64, 12;
    /// How often its search may backtrack before it tries to refute the graph. Backtracking soon finds a coloring that
    /// exists, but is slow to show that there is none.
    first_retries: u32 = 2, 0;
    /// The same after that.
    later_retries: u32 = 256, 1;
    /// The nodes in the first window around a node that is to be recolored.
    first_color_window: usize = 16, 1;
    /// Windows of up to so many nodes get inference, and larger ones a formula. It is at most 64.
    inference_nodes: usize = 64, 4;
    /// With more colors, inference is slow on all but the first window, so tabu search comes before it too.
    colors_for_inference: usize = 3, 3;
    /// For each node of a window, the moves of the tabu search before it. Both then take about as long.
    tabu_moves_per_node: usize = 50, 1;
    /// The first window of a formula reaches so many cells back, and as many ahead.
    first_sat_window: usize = 32, 2;

    // Some solution of a cover

    /// About the work of setting up a search. The first one runs alone for so long.
    search_set_up: Linear = linear(2 << 14, 4), linear(0, 0);
    /// The tickets of the depth-first sweep and of branching.
    depth_first_tickets: u64 = 3, 1;
    branching_tickets: u64 = 6, 2;
    /// A frontier is narrow if it has at most so many primary items, on average.
    narrow_frontier: u64 = 24, 3;
    /// A sweep meets narrow frontiers again and again. So it then gets this many times the work.
    narrow_favor: u64 = 4, 2;
    /// The work of those searches after which the methods for a packing join them, if the cover has gaps.
    soft_packing_delay: Linear = linear(1 << 21, 128), linear(200, 0);
    /// The visits to a level that pay for its lookup tables. It is a power of two.
    busy_level: u64 = 128, 1;

    // The least cost

    /// The memory at which a diagram gives up.
    diagram_bytes: usize = 256 << 20, 4 << 10;
    /// The tickets of rising cost, of the diagram if the frontier is narrow, and of the methods for a packing.
    rising_cost_tickets: u64 = 6, 1;
    cost_diagram_tickets: u64 = 6, 1;
    packing_tickets: u64 = 24, 4;
    /// The most work of dominance, by the number of sets.
    dominance_work: Linear = linear(1 << 20, 1500), linear(200, 100);
    /// The same for the best so far: the work to begin with, and that for each set that it drops.
    quick_dominance_work: (u64, u64) = (1 << 20, 1 << 13), (200, 100);
    /// Beside refilling: the tickets of the cores, and of the rounding of their prices.
    cores_tickets: u64 = 4, 2;
    rounding_tickets: u64 = 2, 1;

    // The smallest labels

    /// The primary items in the first window around a query.
    first_label_window: usize = 16, 2;
    /// From a window of so many on, the band of labeled items before the query is tried too. While the band is
    /// the last region to have refuted a query, it is tried from the first window on.
    label_band_window: usize = 64, 4;
    /// The most in a window of a packing. A wider one seldom tells, since it must keep the least cost.
    widest_packing_window: usize = 64, 8;
    /// The work that a window may take, by its primary items.
    label_window_work: Linear = linear(2 << 14, 2048), linear(400, 100);
    /// The work after which the queries are slow, so that the diagram joins in.
    slow_labels: Linear = linear(768 << 14, 256), linear(1000, 40);
    /// The diagram stays out if the frontier has more primary items, on average. It would only take memory.
    widest_diagram: u64 = 48, 48;
    /// The tickets of the methods for a packing, beside the search that answers a query.
    label_packing_tickets: u64 = 8, 4;
    /// Without costs, those of the label solver, and of the relaxation, which can only refute a query.
    label_solver_tickets: u64 = 8, 64;
    label_relaxation_tickets: u64 = 2, 64;
    /// The work after which these two join the search.
    label_solver_delay: Linear = linear(16 << 14, 64), linear(0, 0);
    /// The diagram starts over once the queries have left only this percentage of the primary items open.
    percent_for_new_diagram: usize = 75, 75;
    /// The tickets of the queries beside the diagram.
    label_queries_tickets: u64 = 6, 2;

    // Counting

    /// The work of listing up to a bound before the full count joins it.
    bounded_listing_alone: Linear = linear(1 << 20, 64), linear(0, 0);
    /// The tickets of the full count beside that listing. With 16, listing has 1 until it has found a
    /// sixteenth of the bound, and then 16 too.
    bounded_count_tickets: u64 = 16, 2;
    /// Listing cannot reach a larger bound in good time, so it then ends when the full count does.
    listable_bound: u64 = 1 << 32, 1 << 32;
    /// With a frontier of more bits, on average, a count or a list of packings first finds the least
    /// cost, and drops the options that it rules out.
    frontier_for_optimum: u64 = 14, 0;
    /// The most work of finding that least cost, by the size of the model.
    optimum_for_count: Linear = linear(1 << 27, 1 << 10), linear(1 << 16, 0);
    /// The most ways to lay the tiles whose colorings are counted one by one.
    most_ways_to_color: u64 = 1 << 16, 1 << 8;
    /// The tickets of that. Its steps are quicker than those of a frontier count that colors have made wide.
    tiles_first_tickets: u64 = 3, 64;
    /// The most cases that a count is split into.
    most_cases: usize = 64, 8;
    /// The fewest options of a cover that is split.
    options_for_cases: usize = 1000, 0;
    /// It is split only if its frontier has, on average, at least this percentage of all primary items.
    percent_for_cases: u64 = 40, 20;
    /// The bytes of a layer. There are two, with as much again for their growth, and the shards.
    layer_bytes: usize = crate::base::limits::COUNT_BYTES / 5, 1 << 24;
    /// The words of a shard that fits a core's cache.
    shard_words: usize = 4096, 16;
    /// A layer of so many frontiers is worth the tables of a fast level.
    frontiers_for_fast_level: usize = 48, 2;
    /// So many frontiers for each share make the shares about even.
    frontiers_per_share: usize = 2048, 1;

    // Listing

    /// The work for which the depth-first sweep runs alone, since it lists much faster than branching.
    listing_head_start: u64 = 1 << 22, 0;
    /// The nodes after which a listing is worth threads.
    nodes_before_threads: u64 = 1 << 15, 32;
    /// The memory for classes of symmetric solutions that have been listed.
    listed_classes_bytes: usize = 16 << 20, 400;
}

impl Tuning {
    /// This tuning with `method` switched off. One that has no substitute runs all the same.
    #[must_use]
    pub const fn without(mut self, method: Method) -> Self {
        self.off |= 1 << method as u32;
        self
    }

    /// This tuning with the limits checked every so many `steps`.
    #[must_use]
    pub const fn checking_every(self, steps: u64) -> Self {
        Self { steps_per_check: steps, ..self }
    }

    #[inline]
    pub(crate) fn uses(&self, method: Method) -> bool {
        self.off >> method as u32 & 1 == 0
    }
}
