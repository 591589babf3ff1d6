//! The names of the methods. `docs/models.md` says when each runs.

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
    Weights = "weights",
    Sat = "SAT",
    Branching = "branching",
    Diagram = "diagram",
    Listing = "listing",
}
