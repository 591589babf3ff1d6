//! The names of the methods. `docs/methods.md` says when each runs.

macro_rules! methods {
    ($($method:ident = $name:literal,)*) => {
        /// A way to answer a question about a board, or to make another way quicker.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Method {
            $(#[doc = $name] $method,)*
        }

        impl Method {
            /// All methods, about in the order in which a board meets them.
            pub const ALL: &[Self] = &[$(Self::$method,)*];

            /// What `--stats` calls it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$method => $name,)*
                }
            }
        }
    };
}

methods! {
    KeptMatrix = "kept matrix",
    ForcedTiles = "forced tiles",
    SmallColoring = "small coloring",
    Recoloring = "recoloring",
    TabuSearch = "tabu search",
    StockCount = "stock count",
    GroupCount = "group count",
    Matching = "matching",
    Relabeling = "relabeling",
    ColorByColor = "color by color",
    Presolve = "presolve",
    Weights = "weights",
    AnyTiling = "any tiling",
    Joints = "joints",
    SatWindows = "SAT windows",
    Sat = "SAT",
    TilesFirst = "tiles first",
    ExactCover = "exact cover",
    DepthFirst = "depth-first sweep",
    Branching = "branching",
    RisingCost = "rising cost",
    Diagram = "diagram",
    Packing = "packing",
    Dominance = "dominance",
    Relaxation = "relaxation",
    Cores = "cores",
    RoundedCores = "rounded cores",
    Refilling = "refilling",
    LabelQueries = "label queries",
    LabelWindows = "label windows",
    LabelSolver = "label solver",
    Capacities = "capacities",
    FrontierCount = "frontier count",
    SymmetryBreaking = "symmetry breaking",
    CaseAnalysis = "case analysis",
    DeadEnds = "dead ends",
    FastLevels = "fast levels",
    BoundedListing = "bounded listing",
    GameSearch = "game search",
}
