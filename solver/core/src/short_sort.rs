//! Sorting a handful of items, such as the columns of a board.

pub(crate) trait ShortSort<T> {
    /// As `sort_by_key`, by insertion. Each use of the standard sort adds 3 KB to what a browser downloads.
    fn sort_few_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> ShortSort<T> for [T] {
    fn sort_few_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        for mut place in 1..self.len() {
            let own = key(&self[place]);
            while place > 0 && key(&self[place - 1]) > own {
                self.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut dice = Dice::new(1);
        for length in 0..100 {
            let mut items: Vec<_> = (0..length % 14).map(|place| (dice.below(4), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            items.sort_few_by_key(|&(key, _)| key);
            assert_eq!(items, expected);
        }
    }
}
