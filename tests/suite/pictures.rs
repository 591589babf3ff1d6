//! Pictures of tilings, and whether every SVG fits its page and its viewer.

use std::process::Command;

use roxmltree::{Document, Node};

use crate::support::{Scratch, edited, feed, gridsolve, read, root};

fn number(node: Node, name: &str) -> Option<f64> {
    node.attribute(name)?.parse().ok()
}

fn description(svg: &str) -> String {
    let picture = Document::parse(svg).unwrap();
    let description = picture.descendants().find(|node| node.has_tag_name("desc")).unwrap();
    description.text().unwrap_or_default().to_owned()
}

#[test]
fn a_long_row_is_folded_into_lines_that_keep_their_numbers_and_outlines() {
    let row = "X".repeat(20) + &"O".repeat(21) + &"X".repeat(59);
    let svg = gridsolve(&["explain", "triviador", "--format=svg"], &row).ok();
    let picture = Document::parse(&svg).unwrap();
    assert!(number(picture.root_element(), "width").unwrap() < 1200.0);
    let [ruler, cells] = ["10", "15"].map(|size| {
        picture.descendants().find(|node| node.attribute("font-size") == Some(size)).unwrap()
    });
    let numbers = ruler.children().filter(Node::is_element).filter_map(|node| node.text());
    assert!(numbers.take(100).eq((1..=100).map(|col| col.to_string())));
    let squares = cells.children().filter(|node| node.has_tag_name("rect"));
    let corners = squares.map(|node| ["x", "y"].map(|axis| number(node, axis).unwrap() as usize));
    assert!(corners.eq((0..100).map(|col| [col % 20 * 32, col / 20 * 64])));
    // The first territory ends with its line, so that side is drawn twice. The second goes on in the next line.
    let outline = cells.children().find_map(|node| node.attribute("d")).unwrap();
    let upright = Vec::from_iter(outline.split('M').filter_map(|side| side.strip_suffix("v32")));
    assert_eq!(upright, ["0 0", "640 0", "0 64", "32 128", "640 256"]);
}

#[test]
fn solve_draws_where_the_tiles_lie() {
    let solve =
        |flags: &[&str], text| gridsolve(&[&["solve", "plain-dominoes"], flags].concat(), text);
    let expected = "\
Plain Dominoes, case 1

    1   2   3
  ┌───────┬───┐
1 │ D   D │ D │
  └───────┤   │
2   #   # │ D │
          └───┘

Plain Dominoes, case 2
There is no tiling.

   1
1  .

";
    let text = "...\n##.\n\n.\n";
    assert_eq!(solve(&["--format=outline"], text).ok(), expected);
    assert!(solve(&["--format=outline", "--color=always"], text).ok().contains('\x1b'));

    let svg = solve(&["--format=svg", "--case=1"], text).ok();
    let picture = Document::parse(&svg).unwrap();
    let outline = picture.descendants().find(|node| node.attribute("fill") == Some("none"));
    // Each domino has six sides, and the two share one.
    assert_eq!(outline.unwrap().attribute("d").unwrap().matches('M').count(), 11);
    assert_eq!(
        description(&solve(&["--format=svg", "--case=2"], text).ok()),
        "There is no tiling."
    );
    assert_eq!(solve(&["--format=svg"], text).ends(2, &["--case N"]).out, "");
    gridsolve(&["solve", "trail", "--size=2", "--format=svg"], "")
        .ends(2, &["is for tiling puzzles"]);
}

/// The fullest sheets of small, of tall and of large boards, each asked for one tiling too many.
fn full_sheets() -> impl Iterator<Item = String> {
    [("2x10", 5000), ("100x2", 500), ("100", 10)].into_iter().map(|(size, room)| {
        let limit = format!("--limit={}", room + 1);
        let run = gridsolve(&["enumerate", "dominoes", "--size", size, "--format=svg", &limit], "");
        let svg = run.ends(3, &["limit of 100,000 cells", &format!("first {room} tilings")]).out;
        assert_eq!(description(&svg), format!("The first {room} tilings."));
        svg
    })
}

#[test]
fn a_sheet_that_is_cut_says_so_and_none_is_too_large_to_render() {
    for svg in full_sheets() {
        let picture = Document::parse(&svg).unwrap();
        let sides = ["width", "height"].map(|side| number(picture.root_element(), side).unwrap());
        assert!(sides.iter().all(|&side| side < 20_000.0), "{sides:?}");
    }
    let sheet = |flags: [&str; 2]| {
        gridsolve(&[&["enumerate", "plain-dominoes", "--format=svg"], &flags[..]].concat(), "")
    };
    sheet(["--size=100", "--jobs=1"]).ends(3, &["first 10 tilings"]);
    assert_eq!(
        description(&sheet(["--size=2", "--limit=999999"]).ok()),
        "The board has 2 tilings."
    );
}

#[test]
#[ignore = "needs rsvg-convert"]
fn librsvg_renders_the_fullest_sheets() {
    let scratch = Scratch::new();
    for svg in full_sheets() {
        let run = feed(Command::new("rsvg-convert").args(["-o", &scratch.path("sheet.png")]), svg);
        assert_eq!((run.code, run.err.as_str()), (0, ""));
    }
}

/// The left, right, top and bottom of each text outside the boards, and of each sign of the legend.
fn boxes(picture: &Document, fonts: &[ttf_parser::Face; 2]) -> Vec<([f64; 4], String)> {
    let measure = |node: Node| {
        if let Some(text) = node.text().filter(|_| node.has_tag_name("text")) {
            let font = &fonts[usize::from(node.attribute("font-weight") == Some("bold"))];
            let advance = |letter| font.glyph_hor_advance(font.glyph_index(letter)?);
            let units: f64 = text.chars().map(|letter| f64::from(advance(letter).unwrap())).sum();
            let [x, y, size] = ["x", "y", "font-size"].map(|name| number(node, name).unwrap());
            let right = x + units * size / f64::from(font.units_per_em());
            return Some(([x, right, y - 0.8 * size, y + 0.2 * size], text.to_owned()));
        }
        let words = node.attribute("transform")?.split(['(', ' ', ')']);
        let [x, y, scale] = Vec::from_iter(words.filter_map(|word| word.parse::<f64>().ok()))[..]
        else {
            panic!("{node:?}");
        };
        let far = |name| {
            node.children()
                .filter(|child| child.has_tag_name("rect"))
                .filter_map(|rect| number(rect, name))
                .reduce(f64::max)
        };
        let [width, height] = [far("x")?, far("y")?].map(|corner| (corner + 20.0) * scale);
        Some(([x, x + width, y, y + height], "squares".into()))
    };
    picture.root_element().children().filter_map(measure).collect()
}

#[test]
#[ignore = "needs the fonts of Debian's fonts-dejavu-core"]
fn text_fits_in_the_widest_common_font() {
    let files = ["DejaVuSans", "DejaVuSans-Bold"]
        .map(|name| std::fs::read(format!("/usr/share/fonts/truetype/dejavu/{name}.ttf")).unwrap());
    let fonts = [0, 1].map(|weight| ttf_parser::Face::parse(&files[weight], 0).unwrap());
    let (scratch, printable) = (Scratch::new(), String::from_iter('('..='~'));
    let titles = [
        "WM".repeat(90),
        "Ünï ЖШЩ ".repeat(30),
        printable.chars().flat_map(|one| [one; 50]).collect(),
    ];
    let titled = titles.map(|title| {
        let rules = scratch
            .file("rules.toml", edited("trail", "\"Racing Car Trail\"", &format!("'{title}'")));
        gridsolve(&["explain", &rules, "--size=3", "--at=1,1", "--format=svg"], "").ok()
    });
    let pieces =
        gridsolve(&["explain", "pentominoes", "--size=3x20", "--at=2,9", "--format=svg"], "").ok();
    let ours =
        root().join("docs/pictures").read_dir().unwrap().map(|file| read(file.unwrap().path()));
    for svg in ours.chain(titled).chain([pieces]) {
        let picture = Document::parse(&svg).unwrap();
        let (boxes, width) =
            (boxes(&picture, &fonts), number(picture.root_element(), "width").unwrap());
        assert!(boxes.len() > 3);
        for (index, ([left, right, top, bottom], text)) in boxes.iter().enumerate() {
            assert!(*right < width - 10.0, "`{text}` runs off the page");
            for (other, its_text) in &boxes[..index] {
                let is_apart = other[1] <= *left
                    || *right <= other[0]
                    || other[3] <= *top
                    || *bottom <= other[2];
                assert!(is_apart, "`{text}` overlaps `{its_text}`");
            }
        }
    }
}
