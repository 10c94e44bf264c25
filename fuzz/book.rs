//! Any bytes with right checksums are refused, or are a book that can be asked and listed.

#![no_main]

use fourfold::connect4::sized::Book;

/// As docs/internals/book.md has it, for a book of one block.
fn seal(bytes: &mut [u8]) -> Option<()> {
    let header_end = 16 + u32::from_le_bytes(*bytes.get(12..)?.first_chunk()?) as usize;
    let (header, rest) = bytes.split_at_mut_checked(header_end)?;
    let (checksums, data) = rest.split_first_chunk_mut::<8>()?;
    checksums[..4].copy_from_slice(&crc32fast::hash(header).to_le_bytes());
    checksums[4..].copy_from_slice(&crc32fast::hash(data).to_le_bytes());
    Some(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    seal(&mut bytes);
    let Ok(book) = Book::from_bytes("fuzzed", bytes) else { return };
    assert!(!book.to_string().is_empty() && book.depth() <= book.rules().longest_game());
    let root = book.root().position();
    for position in root.children().map(|(_, child)| child).chain([root]) {
        assert!(
            book.score(position).into_iter().flatten().all(|score| book.rules().score(score.get()).is_some())
        );
    }
    let _ = book.verify_checksums();
    for ply in 0..=book.depth() {
        assert!(book.entries(ply).into_iter().flatten().take(100).all(|(position, _)| position.ply() == ply));
    }
});
