use std::fs;

use fourfold::connect4::book::Draft;
use fourfold::connect4::{Moves, Score, Solver};
use serde_json::Value;

use crate::{Folder, SMALL};

#[test]
fn export_and_info_agree_with_the_search() {
    let folder = Folder::new();
    folder.run(0, &format!("build {SMALL} --out a.book"));
    assert!(folder.run(0, "verify a.book --sample 30").contains("30 of the deepest"));

    let solver = Solver::builder().build().unwrap();
    let mut won_at_ply_21 = 0;
    for line in folder.run(0, "export a.book").lines() {
        let (moves, score) = line.split_once(' ').unwrap();
        let position = moves.parse::<Moves>().unwrap().position();
        assert_eq!(solver.score(position).unwrap().to_string(), score);
        won_at_ply_21 += u64::from(position.ply() == 21 && score.starts_with('-'));
    }
    let info: Value = serde_json::from_str(&folder.run(0, "info a.book --json")).unwrap();
    assert_eq!((&info["root"], &info["plies"][4]["ply"]), (&"55466554422442623".into(), &21.into()));
    // No position here is its own mirror image.
    assert!(won_at_ply_21 > 0 && info["plies"][4]["won"] == 2 * won_at_ply_21);
}

#[test]
fn verify_finds_damage_and_wrong_scores_behind_right_checksums() {
    let folder = Folder::new();
    let draft = Draft::new("55466554422442623".parse().unwrap(), 18);
    let draws = vec![Score::DRAW; draft.count(18)];
    let mut bytes = Vec::new();
    draft.write(draws, &mut bytes).unwrap();
    fs::write(folder.path("a.book"), &bytes).unwrap();
    folder.fails("verify a.book --sample 7", "but a search gives");

    // The data is one block of eight entries, the root's first, after that block's checksum.
    let data = bytes.len() - 8 * 8;
    bytes[data] += 1;
    let checksum = crc32fast::hash(&bytes[data..]);
    bytes[data - 4..data].copy_from_slice(&checksum.to_le_bytes());
    fs::write(folder.path("a.book"), &bytes).unwrap();
    folder.fails("verify a.book", "the score 1, but its children give 0");

    folder.flip_a_byte("a.book");
    for command in ["verify", "info", "export"] {
        folder.fails(&format!("{command} a.book"), "book a.book is damaged");
    }
}
