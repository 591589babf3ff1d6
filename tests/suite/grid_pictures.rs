//! Pictures of hexagons, triangles and cubes.

use crate::support::{Scratch, edited, gridsolve};

/// The number of corners of each filled path.
fn polygons(svg: &str) -> Vec<usize> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let filled = document
        .descendants()
        .filter(|node| node.attribute("fill").is_some_and(|fill| fill != "none"));
    let paths = filled.filter_map(|node| node.attribute("d"));
    paths.filter(|path| path.contains('L')).map(|path| path.matches('L').count() + 1).collect()
}

#[test]
fn each_cell_of_the_board_and_of_the_legend_is_a_polygon() {
    for (puzzle, size, cells, corners) in
        [("tetrahexes", "4x7", 28, 6), ("hexiamonds", "4x9", 72, 3)]
    {
        let svg = gridsolve(&["solve", puzzle, "--size", size, "--format=svg"], "").ok();
        assert_eq!(polygons(&svg), vec![corners; 2 * cells]);
    }
}

#[test]
fn text_outlines_hexagons_and_triangles() {
    let outline = |puzzle, pieces, board| {
        gridsolve(&["solve", puzzle, "--pieces", pieces, "--format=outline"], board).ok()
    };
    let hexagons = "
    1 2 3 4
   ╱ ╲ ╱ ╲
1 │ O   O │
   ╲       ╲
2   │ O   O │
     ╲ ╱ ╲ ╱
";
    assert!(outline("tetrahexes", "O", ". .\n . .").contains(hexagons));
    let triangles = "
     1  2  3
     ·─────·
1   ╱   O   ╲
   ╱ O     O ╲
  ·           ·
2  ╲ O     O ╱
    ╲   O   ╱
     ·─────·
";
    assert!(outline("hexiamonds", "O", "...\n...").contains(triangles));
}

#[test]
fn cubes_are_shown_by_layers_and_piece_by_piece() {
    let text = gridsolve(&["explain", "soma", "--pieces=V"], ".. #.").ok();
    assert!(
        text.contains("layer 2") && text.contains("│ V   V↑│") && text.contains("the next layer"),
        "{text}"
    );
    assert!(gridsolve(&["explain", "soma", "--size=3"], "").ok().contains(" P P │ P ."));
    let svg = gridsolve(&["solve", "soma", "--size=3", "--format=svg"], "").ok();
    assert!(
        (1..=7).all(|step| svg.contains(&format!(">Step {step}: "))) && svg.contains(">layer 3<")
    );
    assert!(polygons(&svg).iter().all(|&corners| corners == 4) && polygons(&svg).len() > 27);
}

#[test]
fn a_fill_is_the_color_of_its_tile_and_its_text_stays_readable() {
    let (scratch, rules) =
        (Scratch::new(), edited("tetrahexes", "name = \"I\",", "name = '<', fill = '#102030',"));
    let show = |flag| {
        gridsolve(
            &[
                "solve",
                &scratch.file("rules.toml", &rules),
                "--pieces=<",
                "--size=1x4",
                "--color=always",
                flag,
            ],
            "",
        )
        .ok()
    };
    let svg = show("--format=svg");
    assert_eq!(
        [svg.matches("fill=\"#102030\"").count(), svg.matches("fill=\"#fff\">&lt;<").count()],
        [8, 8]
    );
    assert!(show("--format=outline").contains("\x1b[38;5;231m\x1b[48;5;17m"));
}
